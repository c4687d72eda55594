//! The alarm of a frightened NPC, and what it remembers of harm and mercy.

use super::cover::Cover;
use super::nudges::Nudges;
use super::settings::ResponseSettings;
use crate::base::{LazilyBuilt, NEVER, TraceId};
use crate::perception::Perception;
use crate::protocol::trace::Detail;
use crate::protocol::{Address, Event, Mail, Tactic, ThreatEvent, Turn, Weights};
use crate::reflex::Aim;
use crate::speech::Speech;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::clone_in_place;
use greenroom_world::{BodyKind, EntityId, Rng};
use std::sync::LazyLock;

/// An NPC's alarm, its chosen tactic, and the feelings that weigh on that choice.
#[derive(Debug)]
pub(crate) struct ThreatResponse {
    pub alarm: Option<Alarm>,
    pub aim: Aim,
    /// How each tactic scored at the last weighing.
    pub weights: Weights,
    /// The current tactic, and the trace record of its being chosen.
    pub choice: Option<(Tactic, TraceId)>,
    pub cover: Cover,
    pub(super) next_refresh: f64,
    /// When each tactic last failed or, for a peek, ended. It isn't chosen again for a short while.
    pub(super) left_out_at: [f64; 4],
    pub(super) own_left_out_at: Vec<f64>,
    pub(super) hurt_at: f64,
    pub(super) warned_at: f64,
    /// How much mercy the NPC remembered at `mercy_at`, from 0 to 1. It fades from then on.
    pub(super) mercy: f32,
    pub(super) mercy_at: f64,
    /// Whether the NPC will count itself as spared if the aim is lowered before it is hurt.
    pub(super) awaiting_mercy: bool,
    pub nudges: Option<Box<Nudges>>,
    pub(super) rng: Rng,
}

clone_in_place!(ThreatResponse {
    alarm,
    aim,
    weights,
    choice,
    cover,
    next_refresh,
    left_out_at,
    own_left_out_at,
    hurt_at,
    warned_at,
    mercy,
    mercy_at,
    awaiting_mercy,
    nudges,
    rng
});

/// What a frightened NPC is afraid of.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Alarm {
    pub of: Option<EntityId>,
    pub position: Vec3,
    pub(super) renewed_at: f64,
    pub cause: Option<TraceId>,
    /// Whether the NPC perceived the threat itself. Hearsay isn't passed on, so one warning can't sweep a town.
    pub(super) first_hand: bool,
    /// Whether the game has been sent [`Event::Alarmed`].
    pub(super) announced: bool,
}

/// The standard inputs that come from inside the NPC, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ThreatInputs {
    pub aimed_at: f32,
    pub danger: f32,
    pub hurt: f32,
    pub spared: f32,
    pub cover: f32,
    pub hidden: f32,
}

impl LazilyBuilt for ThreatResponse {
    fn new(rng: Rng) -> Self {
        Self {
            alarm: None,
            aim: Aim::default(),
            weights: Weights::default(),
            choice: None,
            cover: Cover::default(),
            next_refresh: NEVER,
            left_out_at: [NEVER; 4],
            own_left_out_at: Vec::new(),
            hurt_at: NEVER,
            warned_at: NEVER,
            mercy: 0.0,
            mercy_at: 0.0,
            awaiting_mercy: false,
            nudges: None,
            rng,
        }
    }

    #[inline]
    fn unused() -> &'static Self {
        static UNUSED: LazyLock<ThreatResponse> = LazyLock::new(|| ThreatResponse::new(Rng::new(0, "", "")));
        &UNUSED
    }
}

impl ThreatResponse {
    pub fn forget_all(&mut self) {
        *self = Self::new(self.rng.clone());
    }

    /// Starts or renews the alarm.
    pub fn raise(&mut self, turn: &Turn, threat: &ThreatEvent, first_hand: bool) {
        let of = threat.by;
        let position = threat.position;
        let cause = threat.cause;
        match &mut self.alarm {
            // Hearsay doesn't renew what the NPC has seen for itself, or two witnesses would keep each other frightened.
            Some(alarm) if alarm.first_hand && !first_hand => {}
            alarm => {
                let announced = alarm.is_some_and(|alarm| alarm.announced);
                *alarm = Some(Alarm { of, position, renewed_at: turn.now(), cause, first_hand, announced });
            }
        }
        if first_hand {
            self.next_refresh = NEVER;
        }
    }

    /// Keeps the NPC from warning others for `delay` seconds, unless it is frightened already.
    pub fn delay_warning(&mut self, turn: &Turn, settings: &ResponseSettings, delay: f32) {
        if self.alarm.is_none() {
            self.warned_at = self.warned_at.max(turn.now() + f64::from(delay - settings.tactics.warn_every));
        }
    }

    /// Notes that someone beside the NPC has just given the warning. Repeating it would reach hardly anyone new, and a
    /// crowd in which everyone did would send each other warnings by the hundred thousand.
    pub fn leave_warning_to_neighbour(&mut self, turn: &Turn) {
        self.warned_at = turn.now();
    }

    pub fn nudge(&mut self, turn: &Turn, settings: &ResponseSettings, towards: Tactic) {
        self.nudges.get_or_insert_default().nudge(towards, &settings.tactics, turn.now());
    }

    pub fn expect_mercy(&mut self) {
        self.awaiting_mercy = true;
    }

    /// Notes that the NPC was hurt, which wipes out any mercy that it remembered.
    pub fn hurt(&mut self, now: f64) {
        self.hurt_at = now;
        self.mercy = 0.0;
        self.mercy_at = now;
        self.awaiting_mercy = false;
    }

    /// Whether the NPC has been hurt in this turn.
    pub fn is_just_hurt(&self, turn: &Turn) -> bool {
        self.hurt_at == turn.now()
    }

    /// Notes that a tactic's action has ended by itself. After a failure or a peek, the NPC chooses again without it.
    pub fn finished(&mut self, tactic: Tactic, succeeded: bool, now: f64) {
        if !succeeded || tactic == Tactic::Peek {
            if let Tactic::Own(number) = tactic {
                let count = self.own_left_out_at.len().max(usize::from(number) + 1);
                self.own_left_out_at.resize(count, NEVER);
                self.own_left_out_at[usize::from(number)] = now;
            } else if let Some(index) = tactic.index() {
                self.left_out_at[index] = now;
            }
            self.next_refresh = NEVER;
        }
    }

    /// When a tactic was last left out.
    pub fn left_out_at(&self, tactic: Tactic) -> f64 {
        match tactic {
            Tactic::Own(number) => self.own_left_out_at.get(usize::from(number)).copied().unwrap_or(NEVER),
            _ => tactic.index().map_or(NEVER, |index| self.left_out_at[index]),
        }
    }

    pub fn threat_inputs(&self, turn: &Turn, settings: &ResponseSettings) -> ThreatInputs {
        let def = &settings.tactics;
        let fading = |since: f64, span: f32| (1.0 - (turn.now() - since) as f32 / span).max(0.0);
        ThreatInputs {
            aimed_at: f32::from(u8::from(self.aim.is_held(turn))),
            danger: self.alarm.map_or(0.0, |alarm| fading(alarm.renewed_at, def.calm_after)),
            hurt: fading(self.hurt_at, def.hurt_fades),
            spared: self.mercy * fading(self.mercy_at, def.spared_fades),
            cover: self.cover.proximity(turn, settings),
            // An NPC that peeks still counts as hidden, or coming out would end the peek. Being aimed at ends that.
            hidden: f32::from(u8::from(self.cover.hidden || (self.is_peeking() && !self.aim.is_held(turn)))),
        }
    }

    /// Brings the alarm up to date, if that is due, and returns it unless it is over.
    pub fn refresh(
        &mut self,
        turn: &mut Turn,
        settings: &ResponseSettings,
        perception: &Perception,
        speech: &mut Speech,
    ) -> Option<Alarm> {
        let mut alarm = self.alarm?;
        if !turn.is_past(self.next_refresh) {
            return None;
        }
        let def = &settings.tactics;
        self.next_refresh = turn.now() + f64::from(self.rng.between(def.refresh[0], def.refresh[1]));
        if let Some(position) = alarm.of.and_then(|threat| perception.sees_threat(threat)) {
            alarm.position = position;
            alarm.renewed_at = turn.now();
        }
        if !alarm.announced {
            alarm.announced = true;
            turn.emit(Event::Alarmed { npc: turn.me.id, of: alarm.of });
        }
        self.alarm = Some(alarm);
        self.notice_mercy(turn, settings, &alarm, speech);
        if turn.has_been(def.calm_after, alarm.renewed_at) {
            self.calm_down(turn, &alarm);
            return None;
        }
        if alarm.first_hand && def.warn_radius > 0.0 && turn.has_been(def.warn_every, self.warned_at) {
            self.warned_at = turn.now();
            let warning = Mail::Warning { threat: alarm.of, position: alarm.position };
            turn.send(Address::within(turn.body.position, def.warn_radius), warning, alarm.cause);
        }
        Some(alarm)
    }

    pub fn wake_at(&self) -> f64 {
        if self.alarm.is_some() { self.next_refresh } else { f64::INFINITY }
    }

    fn is_peeking(&self) -> bool {
        matches!(self.choice, Some((Tactic::Peek, _)))
    }

    /// Counts the NPC as spared once an aim has been lowered for long enough.
    fn notice_mercy(&mut self, turn: &mut Turn, settings: &ResponseSettings, alarm: &Alarm, speech: &mut Speech) {
        let def = &settings.tactics;
        // An aim that ends with the death of whoever held it is no mercy.
        if alarm.of.and_then(|threat| turn.world.body(threat)).is_some_and(|body| body.kind == BodyKind::Corpse) {
            self.awaiting_mercy = false;
        }
        if self.awaiting_mercy && turn.has_been(def.spared_after, self.aim.felt_at) {
            self.awaiting_mercy = false;
            self.mercy = (self.threat_inputs(turn, settings).spared + def.spared_step).min(1.0);
            self.mercy_at = turn.now();
            let spared = turn.trace(alarm.cause, alarm.of, |names| Detail::Spared { npc: names.me() });
            turn.emit(Event::Spared { npc: turn.me.id });
            speech.say(turn, "spared", Some(spared));
        }
    }

    fn calm_down(&mut self, turn: &mut Turn, alarm: &Alarm) {
        self.alarm = None;
        self.choice = None;
        self.awaiting_mercy = false;
        self.cover = Cover::default();
        self.weights = Weights::default();
        self.next_refresh = NEVER;
        let weights = self.weights;
        let left_out = Vec::new();
        turn.trace(alarm.cause, alarm.of, |names| Detail::Tactic {
            npc: names.me(),
            tactic: None,
            weights,
            left_out,
            own: None,
        });
        turn.emit(Event::Calmed { npc: turn.me.id });
    }
}
