//! What is known of a running action from the outside.

use crate::base::{Target, TraceId};
use crate::protocol::{Control, Outcome};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// Where an action is in its life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ActionState {
    /// The action has started, and hasn't had a tick yet.
    Queued,
    /// The action is under way.
    Running,
    /// A reflex is holding the action up.
    Paused,
    /// The action is done.
    Succeeded,
    /// The action couldn't be done, ran out of time or panicked.
    Failed,
    /// Something else ended the action.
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
    /// The action's name.
    pub action: Name,
    /// Whether the action is queued, running or paused. The other states follow from the [`Outcome`] that it ends with.
    pub state: ActionState,
    /// The target that the action was chosen for.
    pub target: Option<Target>,
    /// When the action started.
    pub started_at: f64,
    /// When the action last ticked.
    pub ticked_at: f64,
    /// When the earliest time-out that encloses the action runs out.
    pub times_out_at: Option<f64>,
    /// The trace record of the action's start, whose causes lead back to why it was chosen.
    pub record: Option<TraceId>,
}

/// What a task was started for, which it hands down to the tasks that it starts.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub(crate) control: Control,
    pub(crate) target: Option<Target>,
    /// Whether the NPC knows of the target only what it has perceived or been told.
    pub(crate) is_believed: bool,
    /// The smart object that offered the action.
    pub(crate) object: Option<EntityId>,
    /// Before a task starts, this is the trace record that led to it. Afterwards it is the task's own record, if it has one.
    pub(crate) cause: Option<TraceId>,
    /// When the earliest time-out that encloses the task runs out.
    pub(crate) deadline: f64,
}

impl Scope {
    /// The same scope with another target, which is what the name `target` stands for in the tasks that run in it.
    #[must_use]
    pub fn with_target(self, target: impl Into<Target>) -> Self {
        Self { target: Some(target.into()), is_believed: false, ..self }
    }

    pub(crate) fn new(control: Control, cause: Option<TraceId>) -> Self {
        Self { control, target: None, is_believed: false, object: None, cause, deadline: f64::INFINITY }
    }
}

/// A task's bookkeeping. Times are on the [actions' clock](super::TaskState::now).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    /// The number that tells this task from the NPC's others. A message handler has 0.
    pub serial: u32,
    pub scope: Scope,
    pub started_at: f64,
    pub ticked_at: f64,
    pub wake_at: f64,
    pub has_ticked: bool,
    /// Whether the task, or one under it, forbids interruption.
    pub forbids_interruption: bool,
}

impl Progress {
    pub fn new(serial: u32, scope: Scope, now: f64) -> Self {
        Self {
            serial,
            scope,
            started_at: now,
            ticked_at: now,
            wake_at: now,
            has_ticked: false,
            forbids_interruption: false,
        }
    }

    /// The task as a game sees it. Adding `lag` turns times on the actions' clock into simulated time.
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
