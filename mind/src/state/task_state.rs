//! What all of an NPC's tasks share, and what outlasts any one of them.

use super::engagement::Engagement;
use super::tickets::OpenTicket;
use crate::base::{AgentState, TIME_EPSILON, Target, TraceId};
use crate::objects::Claims;
use crate::protocol::{ActivePurpose, Control, NpcMessage, Outcome, Travel, Turn};
use greenroom_world::internal::{WorldInternals, clone_in_place};
use greenroom_world::{EntityId, FactKey, Name};
use thin_vec::ThinVec;

/// The state that an NPC's tasks share. Tasks are identified here by their serial numbers.
///
/// Here and in a mind's other parts, a list that is mostly empty is a `ThinVec`, which then takes a third of the room.
#[derive(Debug, Default)]
pub(crate) struct TaskState {
    /// How long reflexes have paused the NPC's actions in all. Seconds.
    pub lag: f64,
    /// The serial number of the last task to start.
    pub serial: u32,
    /// Whether something has happened that a sleeping action may be waiting for. It sets `woken` in the next tick.
    pub must_wake: bool,
    /// Whether the NPC has raised an occurrence since it last claimed an action that only the first may do.
    pub has_raised: bool,
    /// Whether every sleeping action is woken in this tick.
    pub woken: bool,
    /// The task that last moved the NPC.
    pub mover: u32,
    /// The task that last turned the NPC.
    pub facer: u32,
    /// The task whose move ended last, and how it ended. Another task may start a move before that one has looked.
    pub last_move: Option<(u32, Travel)>,
    /// What tasks say that the NPC is doing.
    pub declared_states: ThinVec<(u32, AgentState)>,
    pub tickets: ThinVec<OpenTicket>,
    pub claims: Claims,
    pub talk: Option<Box<Engagement>>,
    pub assignment: Option<Box<Assignment>>,
    /// The purpose that the NPC is serving. Its cause is the message that brought it.
    pub purpose: Option<Box<ActivePurpose>>,
    /// For each task that gave assignments, the NPCs that have ended theirs, and whether each succeeded.
    pub reports: ThinVec<(u32, Vec<(EntityId, bool)>)>,
    pub(crate) cooldowns: ThinVec<Cooldown>,
}

clone_in_place!(TaskState {
    lag,
    serial,
    must_wake,
    has_raised,
    woken,
    mover,
    facer,
    last_move,
    declared_states,
    tickets,
    claims,
    talk,
    assignment,
    purpose,
    reports,
    cooldowns
});

/// A tree that another NPC has told this one to run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    pub from: EntityId,
    /// The serial number of the sender's task.
    pub serial: u32,
    pub tree: Name,
    pub target: Option<Target>,
    pub cause: Option<TraceId>,
    /// Whether the NPC has brought it from another zone.
    pub has_crossed: bool,
}

/// A time during which one node or action may not run again, for one target or for none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cooldown {
    pub key: FactKey,
    pub target: Option<Target>,
    /// When the cooldown ends, on the actions' clock.
    pub until: f64,
}

impl TaskState {
    /// The actions' clock, which stands still during a reflex.
    #[inline]
    pub fn now(&self, turn: &Turn) -> f64 {
        turn.now() - self.lag
    }

    #[inline]
    pub fn is_past(&self, turn: &Turn, time: f64) -> bool {
        self.now(turn) + TIME_EPSILON >= time
    }

    /// Ends the assignment, the purpose or a conversation's action, if `control` is for one, and tells whoever gave it.
    pub fn report(&mut self, control: Control, turn: &mut Turn, outcome: Outcome) {
        if control == Control::Conversation {
            self.end_act(turn);
        }
        if control == Control::Assignment
            && let Some(assignment) = self.assignment.take()
            && (turn.world.body(assignment.from).is_some() || turn.world.is_away(assignment.from))
        {
            let succeeded = outcome == Outcome::Succeeded;
            turn.send(
                assignment.from.into(),
                NpcMessage::Report { serial: assignment.serial, succeeded },
                assignment.cause,
            );
        }
        if control == Control::Purpose
            && let Some(purpose) = self.purpose.take()
        {
            purpose.report(turn, outcome);
        }
    }

    /// Prepares for the NPC's return after `away` seconds out of the stage. All that its actions held was given up when
    /// it left.
    pub fn come_back(&mut self, away: f64) {
        self.declared_states = ThinVec::new();
        self.tickets = ThinVec::new();
        self.claims = Claims::default();
        self.reports = ThinVec::new();
        self.lag += away;
        self.must_wake = true;
    }

    /// A serial number for a new task. It is never 0, which stands for a message handler.
    pub fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1).max(1);
        self.serial
    }

    /// When a cooldown ends, on the actions' clock, or negative infinity if there is none.
    pub fn cooldown_end(&self, key: FactKey, target: Option<Target>) -> f64 {
        let cooldown = self.cooldowns.iter().find(|cooldown| cooldown.key == key && cooldown.target == target);
        cooldown.map_or(f64::NEG_INFINITY, |cooldown| cooldown.until)
    }

    /// Drops the cooldowns that have no end yet. A cooldown has none while its node runs, so with no task left, any
    /// such cooldown is from content that is gone.
    pub fn drop_open_cooldowns(&mut self) {
        self.cooldowns.retain(|cooldown| cooldown.until.is_finite());
    }

    /// Starts or restarts a cooldown, or ends it if `seconds` is 0. Cooldowns that have run out are dropped.
    pub fn start_cooldown(&mut self, turn: &Turn, key: FactKey, target: Option<Target>, seconds: f32) {
        let now = self.now(turn);
        self.cooldowns.retain(|other| other.until > now && (other.key, other.target) != (key, target));
        if seconds > 0.0 {
            self.cooldowns.push(Cooldown { key, target, until: now + f64::from(seconds) });
        }
    }
}
