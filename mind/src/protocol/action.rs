//! How an action is going, how it ended, and on whose behalf it ran.

use serde::{Deserialize, Serialize};

/// How an action stands after a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// The action goes on.
    Running,
    /// The action is done.
    Succeeded,
    /// The action can't be done.
    Failed,
}

impl Status {
    /// How an action with this status has ended, if it has.
    pub(crate) fn outcome(self) -> Option<Outcome> {
        match self {
            Self::Running => None,
            Self::Succeeded => Some(Outcome::Succeeded),
            Self::Failed => Some(Outcome::Failed),
        }
    }
}

/// `true` succeeds and `false` fails.
impl From<bool> for Status {
    fn from(succeeded: bool) -> Self {
        if succeeded { Self::Succeeded } else { Self::Failed }
    }
}

/// Why an action was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The action said that it was done.
    Succeeded,
    /// The action said that it couldn't be done.
    Failed,
    /// Something else took control, or the game took its order back.
    Cancelled,
    /// The action ran past its time-out.
    TimedOut,
    /// The content that the action came from was changed.
    Reloaded,
    /// Code in the NPC panicked.
    Panicked,
    /// The NPC was despawned or killed, or the stage was dropped.
    Despawned,
}

/// Who controls an NPC, strongest first.
///
/// A reflex pauses the running action, which then resumes. Any other takeover cancels it, and the
/// loser starts afresh when control comes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Control {
    /// A reflex's pose.
    Reflex,
    /// The game's order.
    Order,
    /// A tactic under threat.
    Tactics,
    /// A conversation.
    Conversation,
    /// What another NPC, such as a squad's controller, has told it to do.
    Assignment,
    /// The behaviour that a purpose has chosen for it.
    Purpose,
    /// The archetype's own routine.
    Brain,
}
