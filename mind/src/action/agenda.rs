//! What all of an NPC's tasks share, and what outlasts any one of them.

use super::game::OpenTicket;
use crate::objects::Claims;
use crate::talk::Engagement;
use crate::trace::TraceId;
use crate::turn::{SLACK, Turn};
use crate::{AgentState, Control, Duty, Mail, Outcome, Target, Travel};
use greenroom_world::{EntityId, FactKey, Name};

#[derive(Debug, Default)]
pub(crate) struct Agenda {
    /// How long reflexes have paused the NPC's actions in all. Seconds.
    pub lag: f64,
    /// That of the last task to start.
    pub serial: u32,
    /// Something has happened that a sleeping action may be waiting for, so in the next tick all are `woken`.
    pub stirred: bool,
    pub woken: bool,
    /// The tasks that last moved the NPC and last turned it.
    pub mover: u32,
    pub facer: u32,
    /// Whose move ended last, and how. Another task may take the legs before that one has looked.
    pub last_move: Option<(u32, Travel)>,
    /// What tasks say that the NPC is doing.
    pub stances: Vec<(u32, AgentState)>,
    pub tickets: Vec<OpenTicket>,
    pub claims: Claims,
    pub talk: Option<Box<Engagement>>,
    pub assignment: Option<Box<Assignment>>,
    /// Its cause is the message that brought it.
    pub duty: Option<Duty>,
    /// For each task of this NPC's that gave assignments, who has ended theirs, and whether well.
    pub reports: Vec<(u32, Vec<(EntityId, bool)>)>,
    pub(super) cooldowns: Vec<Cooldown>,
}

greenroom_world::clone_in_place!(Agenda {
    lag,
    serial,
    stirred,
    woken,
    mover,
    facer,
    last_move,
    stances,
    tickets,
    claims,
    talk,
    assignment,
    duty,
    reports,
    cooldowns
});

/// A tree that another NPC has told this one to run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    pub from: EntityId,
    /// The sender's task.
    pub serial: u32,
    pub tree: Name,
    pub target: Option<Target>,
    pub cause: Option<TraceId>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cooldown {
    pub key: FactKey,
    pub target: Option<Target>,
    pub until: f64,
}

impl Agenda {
    /// The actions' clock, which stands still during a reflex.
    #[inline]
    pub fn now(&self, turn: &Turn) -> f64 {
        turn.now() - self.lag
    }

    #[inline]
    pub fn is_past(&self, turn: &Turn, time: f64) -> bool {
        self.now(turn) + SLACK >= time
    }

    /// Ends the assignment, the duty or a conversation's action, if `control` is for one, and tells whoever gave it.
    pub fn report(&mut self, control: Control, turn: &mut Turn, outcome: Outcome) {
        if control == Control::Conversation {
            self.end_act(turn);
        }
        if let Some(it) = self.assignment.take_if(|_| control == Control::Assignment)
            && turn.world.body(it.from).is_some()
        {
            let succeeded = outcome == Outcome::Succeeded;
            turn.send(it.from.into(), Mail::Report { serial: it.serial, succeeded }, it.cause);
        }
        if let Some(duty) = self.duty.take_if(|_| control == Control::Purpose) {
            duty.report(turn, outcome);
        }
    }

    /// All that its actions held was given up when it left.
    pub fn come_back(&mut self, away: f64) {
        (self.stances, self.tickets, self.claims, self.reports) = Default::default();
        (self.lag, self.stirred) = (self.lag + away, true);
    }

    pub fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1).max(1);
        self.serial
    }

    /// When a cooldown ends. One that has none has ended.
    pub fn cools_until(&self, key: FactKey, target: Option<Target>) -> f64 {
        let cooldown = self.cooldowns.iter().find(|cooldown| cooldown.key == key && cooldown.target == target);
        cooldown.map_or(f64::NEG_INFINITY, |cooldown| cooldown.until)
    }

    /// A cooldown has no end while its node runs. With no task left, any such is from content that is gone.
    pub fn drop_open_cooldowns(&mut self) {
        self.cooldowns.retain(|cooldown| cooldown.until.is_finite());
    }

    pub fn cool(&mut self, turn: &Turn, key: FactKey, target: Option<Target>, seconds: f32) {
        let now = self.now(turn);
        self.cooldowns.retain(|other| other.until > now && (other.key, other.target) != (key, target));
        if seconds > 0.0 {
            self.cooldowns.push(Cooldown { key, target, until: now + f64::from(seconds) });
        }
    }
}
