//! What is known of a running action from the outside.

use super::{Control, Outcome};
use crate::{Target, trace::TraceId};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// Where an action is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ActionState {
    /// It has started, and hasn't had a tick yet.
    Queued,
    /// It is under way.
    Running,
    /// A reflex holds it up.
    Paused,
    /// It is done.
    Succeeded,
    /// It couldn't be done, ran out of time or panicked.
    Failed,
    /// Something else ended it.
    Cancelled,
}

impl From<Outcome> for ActionState {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Succeeded => Self::Succeeded,
            Outcome::Failed | Outcome::TimedOut | Outcome::Panicked => Self::Failed,
            Outcome::Cancelled | Outcome::Reloaded | Outcome::Despawned => Self::Cancelled,
        }
    }
}

/// A running action, as a [`View`](crate::View) shows it. Times are simulated seconds, moved on by any pauses since.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Tracker {
    /// Its name.
    pub action: Name,
    /// Queued, running or paused. The others follow from the [`Outcome`] that it ends with.
    pub state: ActionState,
    /// What it was chosen for.
    pub target: Option<Target>,
    /// When it started.
    pub started_at: f64,
    /// When it last ticked.
    pub ticked_at: f64,
    /// When the nearest time-out round it runs out.
    pub times_out_at: Option<f64>,
    /// The record of its start, from which the trace's causes lead back to why.
    pub record: Option<TraceId>,
}

/// What a task hands down to those that it starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scope {
    pub control: Control,
    pub target: Option<Target>,
    /// The smart object that offered the action.
    pub object: Option<EntityId>,
    /// Before a task starts, what led to it. Afterwards, its own record if it has one.
    pub cause: Option<TraceId>,
    pub deadline: f64,
}

impl Scope {
    pub fn new(control: Control, cause: Option<TraceId>) -> Self {
        Self { control, target: None, object: None, cause, deadline: f64::INFINITY }
    }
}

/// A task's bookkeeping. Times are on the [agenda's clock](super::Agenda::now).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// Tells it from the NPC's other tasks. A message handler has 0.
    pub serial: u32,
    pub scope: Scope,
    pub started_at: f64,
    pub ticked_at: f64,
    pub wake_at: f64,
    pub has_ticked: bool,
    /// It, or something under it, forbids interruption.
    pub shielded: bool,
}

impl Progress {
    pub fn new(serial: u32, scope: Scope, now: f64) -> Self {
        Self { serial, scope, started_at: now, ticked_at: now, wake_at: now, has_ticked: false, shielded: false }
    }

    pub fn tracker(&self, action: Name, lag: f64, paused: bool) -> Tracker {
        Tracker {
            action,
            state: match (self.has_ticked, paused) {
                (false, _) => ActionState::Queued,
                (true, true) => ActionState::Paused,
                (true, false) => ActionState::Running,
            },
            target: self.scope.target,
            started_at: self.started_at + lag,
            ticked_at: self.ticked_at + lag,
            record: self.scope.cause,
            times_out_at: Some(self.scope.deadline + lag).filter(|time| time.is_finite()),
        }
    }
}
