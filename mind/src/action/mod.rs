//! What NPCs do, and who gets to say.

mod context;
mod controller;

pub use context::Context;
pub(crate) use context::Timing;
pub(crate) use controller::{Controller, SavedController};

use crate::{Behaviour, Payload, PayloadError};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// Something that an NPC does over time. Orders, tactics and brains all run these.
///
/// The fields are both its arguments and its state: content and orders fill them in through
/// serde, and a save keeps them. Every action that starts gets exactly one [`stop`](Self::stop).
/// A panic in any method restarts the NPC's mind and harms nothing else.
///
/// ```
/// use greenroom_mind::{Action, Context, Registry, Status};
///
/// #[derive(serde::Serialize, serde::Deserialize)]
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
pub trait Action: Serialize + DeserializeOwned + Send + 'static {
    /// The name that content, traces and saves know it by. Keep it stable.
    const NAME: &'static str;

    /// Checks the arguments when content is loaded or an order is given.
    ///
    /// # Errors
    /// Says what is wrong with them.
    fn check(&self, _content: &Behaviour) -> Result<(), String> {
        Ok(())
    }

    /// Runs once, before the first tick.
    fn start(&mut self, _npc: &mut Context) {}

    /// Runs in every frame, unless the action [sleeps](Context::sleep) or a reflex has paused it.
    fn tick(&mut self, npc: &mut Context) -> Status;

    /// Runs once, however the action ends. The NPC then stops walking.
    fn stop(&mut self, _npc: &mut Context, _outcome: Outcome) {}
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
    /// Code in the NPC panicked.
    Panicked,
    /// The NPC was despawned or killed, or the stage was dropped.
    Despawned,
}

/// Who controls an NPC, strongest first.
///
/// A reflex pauses the running action, which then resumes. Any other takeover cancels it, and the
/// loser chooses afresh when control comes back.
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
    /// The archetype's own routine.
    Brain,
}

/// [`Action`] as a trait object.
pub(crate) trait DynAction: Send {
    fn check(&self, content: &Behaviour) -> Result<(), String>;
    fn start(&mut self, npc: &mut Context);
    fn tick(&mut self, npc: &mut Context) -> Status;
    fn stop(&mut self, npc: &mut Context, outcome: Outcome);
    fn save(&self) -> Result<Payload, PayloadError>;
}

impl<A: Action> DynAction for A {
    fn check(&self, content: &Behaviour) -> Result<(), String> {
        Action::check(self, content)
    }

    fn start(&mut self, npc: &mut Context) {
        Action::start(self, npc);
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        Action::tick(self, npc)
    }

    fn stop(&mut self, npc: &mut Context, outcome: Outcome) {
        Action::stop(self, npc, outcome);
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        // State that can't be read back, such as a NaN, must fail the save and not the load.
        Payload::new(A::NAME, self).and_then(|payload| payload.decode::<A>().map(|_| payload))
    }
}
