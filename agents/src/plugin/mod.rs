//! Actors that run beside the simulation, on the stage's own tokio runtime.

mod host;
mod plugins;

pub(crate) use plugins::Plugins;

use crate::{Event, Handle, LinesWanted, NudgeWanted, ReplyWanted};
use std::sync::Arc;

/// An actor of the game's own. It gets what it subscribes to, and acts only through commands.
///
/// A frame never waits for it, and it isn't saved. It handles one notice at a time. When 256 are
/// waiting, further ones are dead letters. If it panics, it starts again from a clone of the value
/// that was plugged in, up to five times in five seconds. All plug-ins share one thread, so none may block.
///
/// ```
/// use greenroom_agents::{Event, Handle, Notice, Plugin, Topic};
///
/// /// Clears away NPCs that keep panicking.
/// #[derive(Clone)]
/// struct Janitor;
///
/// impl Plugin for Janitor {
///     fn name(&self) -> &str {
///         "janitor"
///     }
///
///     async fn notice(&mut self, notice: Notice, stage: &Handle) {
///         let Notice::Events(events) = notice else { return };
///         for event in events.iter() {
///             if let Event::Fault { npc, parked: true, .. } = event {
///                 let _ = stage.despawn(*npc);
///             }
///         }
///     }
/// }
/// ```
pub trait Plugin: Clone + Send + Sync + 'static {
    /// Its name in the trace.
    fn name(&self) -> &str;

    /// What it wants to hear of. Events by default.
    fn topics(&self) -> &[Topic] {
        &[Topic::Events]
    }

    /// Runs before the first notice, and again after each restart.
    fn start(&mut self, _stage: &Handle) -> impl Future<Output = ()> + Send {
        async {}
    }

    /// Handles one notice. The future is dropped, wherever it has got to, when the stage is.
    fn notice(&mut self, notice: Notice, stage: &Handle) -> impl Future<Output = ()> + Send;
}

/// A kind of [`Notice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// [`Notice::Events`].
    Events,
    /// [`Notice::LinesWanted`].
    LinesWanted,
    /// [`Notice::NudgeWanted`].
    NudgeWanted,
    /// [`Notice::ReplyWanted`].
    ReplyWanted,
}

/// A message from the stage to a [`Plugin`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// All the events of a frame that had any.
    Events(Arc<[Event]>),
    /// A pool of generated lines is low.
    LinesWanted(LinesWanted),
    /// An NPC could learn from what has just happened to it.
    NudgeWanted(NudgeWanted),
    /// A player is waiting for an NPC's answer.
    ReplyWanted(ReplyWanted),
}
