//! A mind in format 1.

use greenroom_mind::internal::records::*;
use greenroom_mind::{AgentState, Entry, Outcome, Payload, Tactic, Travel, Weights, trace::TraceId};
use greenroom_world::{EntityId, Name, PathOptions, Rng, glam::Vec3};
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Mind {
    archetype: Name,
    has_body: bool,
    pub me: Me,
    state: State,
    controller: Controller,
}

#[derive(Deserialize)]
pub(super) struct Me {
    pub id: EntityId,
    pub name: Name,
    frame: u64,
    sequence: u32,
    letters: u32,
}

#[derive(Deserialize)]
struct State {
    senses: PerceptionRecord,
    reflexes: ReflexesRecord,
    tactics: Tactics,
    voice: SpeechRecord,
    legs: Legs,
    agenda: Agenda,
    board: Vec<(Name, Entry)>,
    home: Vec3,
    next_drift: f64,
    reported_at: f64,
    rng: Rng,
    faults: FaultsRecord,
}

#[derive(Deserialize)]
struct Tactics {
    alarm: Option<AlarmRecord>,
    aim: AimRecord,
    weights: Weights,
    choice: Option<(Tactic, TraceId)>,
    cover: Cover,
    next_refresh: f64,
    left_out_at: [f64; 4],
    hurt_at: f64,
    warned_at: f64,
    mercy: (f32, f64),
    awaiting_mercy: bool,
    leanings: Option<([f32; 4], f64)>,
    rng: Rng,
}

#[derive(Deserialize)]
struct Cover {
    hidden: bool,
    spot: Option<Vec3>,
}

#[derive(Deserialize)]
struct Legs {
    travel: Travel,
    journey: Option<MoveRecord>,
    passage: Option<LinkTraversalRecord>,
    options: PathOptions,
    focus: Option<Vec3>,
}

#[derive(Deserialize)]
struct Agenda {
    lag: f64,
    serial: u32,
    stirred: bool,
    mover: u32,
    facer: u32,
    last_move: Option<(u32, Travel)>,
    stances: Vec<(u32, AgentState)>,
    tickets: Vec<TicketRecord>,
    claims: Vec<ClaimRecord>,
    talk: Option<EngagementRecord>,
    assignment: Option<AssignmentRecord>,
    duty: Option<PurposeRecord>,
    reports: Vec<(u32, Vec<(EntityId, bool)>)>,
    cooldowns: Vec<CooldownRecord>,
}

#[derive(Deserialize)]
struct Controller {
    task: Option<TaskRecord>,
    standing: Standing,
}

#[derive(Deserialize)]
struct Standing {
    master: Option<HolderRecord>,
    order: Option<Payload>,
    assigned: Option<Name>,
    resting: Option<(HolderRecord, f64)>,
    tactic: Option<Tactic>,
    settled: bool,
    outdated: Option<Outcome>,
}

impl Me {
    pub fn counters(&self) -> CountersRecord {
        CountersRecord { frame: self.frame, sequence: self.sequence, letters: self.letters }
    }
}

impl From<Mind> for MindRecord {
    fn from(Mind { archetype, has_body, me, state, controller }: Mind) -> Self {
        let Legs { travel, journey, passage, options, focus } = state.legs;
        let options = Some(options).filter(|options| *options != PathOptions::default());
        let Standing { master, order, assigned, resting, tactic, settled, outdated } = controller.standing;
        Self {
            archetype,
            has_body,
            home: state.home,
            counters: me.counters(),
            perception: state.senses,
            reflexes: state.reflexes,
            tactics: state.tactics.into(),
            speech: state.voice,
            locomotion: LocomotionRecord {
                travel,
                request: journey,
                link: passage,
                post: None,
                options,
                focus,
                barred: Vec::new(),
                dangers: Vec::new(),
            },
            blackboard: state.board,
            believed_entries: Vec::new(),
            activity: state.agenda.into(),
            control: ControlRecord {
                holder: master,
                task: controller.task,
                order,
                plan: assigned,
                resting,
                tactic,
                settled,
                outdated,
                attention: AttentionRecord::default(),
            },
            next_drift: state.next_drift,
            reported_at: state.reported_at,
            rng: state.rng,
            faults: state.faults,
        }
    }
}

impl From<Tactics> for TacticsRecord {
    fn from(old: Tactics) -> Self {
        Self {
            alarm: old.alarm,
            aim: old.aim,
            weights: [Tactic::Comply, Tactic::Flee, Tactic::Peek, Tactic::SeekCover].map(|it| old.weights.get(it)),
            choice: old.choice,
            is_hidden: old.cover.hidden,
            cover: old.cover.spot,
            next_refresh: old.next_refresh,
            left_out_at: old.left_out_at,
            own_left_out_at: Vec::new(),
            hurt_at: old.hurt_at,
            warned_at: old.warned_at,
            mercy: old.mercy,
            awaiting_mercy: old.awaiting_mercy,
            nudges: old.leanings,
            rng: old.rng,
        }
    }
}

impl From<Agenda> for ActivityRecord {
    fn from(old: Agenda) -> Self {
        Self {
            lag: old.lag,
            serial: old.serial,
            must_wake: old.stirred,
            has_raised: false,
            mover: old.mover,
            facer: old.facer,
            last_move: old.last_move,
            declared: old.stances,
            tickets: old.tickets,
            claims: old.claims,
            claim_sets: Vec::new(),
            talk: old.talk,
            assignment: old.assignment,
            purpose: old.duty,
            reports: old.reports,
            cooldowns: old.cooldowns,
        }
    }
}
