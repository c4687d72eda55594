//! What NPCs do, and who gets to say.

mod agenda;
mod context;
mod controller;
mod erased;
mod game;
mod lost;
mod plan;
mod save;
mod spares;
mod task;
mod tracker;

pub(crate) use agenda::{Agenda, Assignment};
pub use context::Context;
pub(crate) use controller::Controller;
pub(crate) use erased::{DynAction, Verb, erase};
pub(crate) use game::Errand;
pub use game::{GameAction, Ticket};
pub(crate) use plan::{Plan, PlanBody};
pub(crate) use spares::Spares;
pub(crate) use task::{Task, stop_all};
pub use tracker::{ActionState, Tracker};
pub(crate) use tracker::{Progress, Scope};

use crate::{Behaviour, Situation};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Something that an NPC does over time. Trees, utility choices, tactics and orders all run these.
///
/// The fields are both its arguments and its state: content and orders fill them in through
/// serde, each run starts from a clone, and a save keeps them. Every action that starts gets exactly one
/// [`stop`](Self::stop). A panic in any method restarts the NPC's mind and harms nothing else.
///
/// ```
/// use greenroom_mind::{Action, Context, Registry, Status};
///
/// #[derive(Clone, serde::Serialize, serde::Deserialize)]
/// struct Nap {
///     seconds: f32,
/// }
///
/// impl Action for Nap {
///     const NAME: &str = "nap";
///
///     fn tick(&mut self, npc: &mut Context) -> Status {
///         if npc.elapsed() < self.seconds { Status::Running } else { Status::Succeeded }
///     }
/// }
///
/// Registry::standard().action::<Nap>();
/// ```
pub trait Action: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The name that content, traces and saves know it by. Keep it stable.
    const NAME: &'static str;

    /// The fields that are only state, and that content therefore may not set. Give them serde defaults.
    const STATE: &'static [&'static str] = &[];

    /// Checks the arguments when content is loaded or an order is given.
    ///
    /// # Errors
    /// Says what is wrong with them.
    fn check(&self, _content: &Behaviour) -> Result<(), String> {
        Ok(())
    }

    /// Whether it is worth starting now. If not, a tree or a utility choice passes it over and interrupts nothing.
    /// Orders and tactics start it regardless.
    fn can_start(&self, _situation: &Situation) -> bool {
        true
    }

    /// Runs once, before the first tick.
    fn start(&mut self, _npc: &mut Context) {}

    /// Runs in every frame, unless the action [sleeps](Context::sleep) or a reflex has paused it.
    fn tick(&mut self, npc: &mut Context) -> Status;

    /// Runs once, however the action ends. Its move, its facing and its claims end with it.
    fn stop(&mut self, _npc: &mut Context, _outcome: Outcome) {}

    /// Asked after each tick. While it is `false`, only an order, a time-out, a reload or death ends the action early.
    fn is_interruptible(&self) -> bool {
        true
    }
}

/// What a tick says of its action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It goes on.
    Running,
    /// It is done.
    Succeeded,
    /// It can't be done.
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
    /// It said that it was done.
    Succeeded,
    /// It said that it couldn't be done.
    Failed,
    /// Something else took control, or the game took its order back.
    Cancelled,
    /// It ran past its time-out.
    TimedOut,
    /// The content that it came from was changed.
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
