//! Where commands are checked and wait for the next frame, and where ids and names are given out.

mod acquaintances;
mod declared_names;
mod entities;
mod queue;
mod validate;

pub(crate) use declared_names::DeclaredNames;
pub(crate) use entities::EntityAllocator;
pub(crate) use queue::{CommandQueue, CommandQueueState, QueuedCommand, StepInput};
