//! Where commands are checked and wait for the next frame, and where ids and names are given out.

mod acquaintances;
mod entities;
mod named_things;
mod queue;
mod validate;
mod zone_ids;

pub(crate) use entities::EntityAllocator;
pub(crate) use named_things::NamedThings;
pub(crate) use queue::{CommandQueue, CommandQueueState, QueuedCommand, StepInput};
