//! The trait that a game implements to add an actor of its own.

use crate::api::{Notice, Topic};
use crate::stage::Handle;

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
    /// The plug-in's name in the trace.
    fn name(&self) -> &str;

    /// The kinds of notice that the plug-in wants. Only events by default.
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
