//! The trait for something that an NPC does over time.

use super::context::Context;
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::Blocker;
use crate::protocol::{Outcome, Status};
use serde::Serialize;
use serde::de::DeserializeOwned;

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
    /// The name by which content, traces and saves know the action. Keep it stable.
    const NAME: &'static str;

    /// The fields that are only state, and that content therefore may not set. Give them serde defaults.
    const STATE: &'static [&'static str] = &[];

    /// Checks the arguments when content is loaded or an order is given.
    ///
    /// # Errors
    /// Returns a message that says what is wrong with the arguments.
    fn check(&self, _content: &Behaviour) -> Result<(), String> {
        Ok(())
    }

    /// Whether the action is worth starting now. If not, a tree or a utility choice skips it and interrupts nothing.
    /// Orders and tactics start it regardless.
    fn can_start(&self, _situation: &Situation) -> bool {
        true
    }

    /// What would keep the action from starting now, or would make it fail. Only why-not and the trace ask, so this may
    /// be slow, and it must change nothing.
    fn why_not(&self, _situation: &Situation) -> Option<Blocker> {
        None
    }

    /// Runs once, before the first tick.
    fn start(&mut self, _npc: &mut Context) {}

    /// Runs in every frame, unless the action [sleeps](Context::sleep) or a reflex has paused it.
    fn tick(&mut self, npc: &mut Context) -> Status;

    /// Runs in place of [`tick`](Self::tick) while the NPC is [dormant](Context::is_dormant), when its timer has run out or about once a second. By default
    /// it calls `tick`, which suits any action that keeps time by [`dt`](Context::dt) or [`elapsed`](Context::elapsed).
    fn tick_dormant(&mut self, npc: &mut Context) -> Status {
        self.tick(npc)
    }

    /// Runs once, however the action ends. Its move, its facing and its claims end with it.
    fn stop(&mut self, _npc: &mut Context, _outcome: Outcome) {}

    /// Whether a brain may interrupt the action, which is asked after `start` and after each tick. While this is `false`, only an
    /// order, a time-out, a reload or death ends the action early.
    fn is_interruptible(&self) -> bool {
        true
    }
}
