//! The system sets that order the plugin's systems.

use bevy_ecs::prelude::*;

/// When the plugin's systems run. From `Send` until the next `Receive` a frame is in flight, so the stage can't be saved.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GreenroomSystems {
    /// In `PreUpdate`: takes the frame, moves the transforms and writes the messages.
    Receive,
    /// In `PostUpdate`, after the transforms have propagated: tells the stage what changed, and begins a frame.
    Send,
}

/// The places within the public sets for the systems that a game adds through [`GreenroomApp`](crate::GreenroomApp).
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum InternalSystems {
    /// After the frame's events have been written as messages.
    ReadEvents,
    /// After new entities have got their ids, and before the next frame begins.
    Report,
}
