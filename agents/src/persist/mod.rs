//! Saves, checkpoints and recordings.
//!
//! All three go through `state`, which takes the simulation's state out and puts it back, so a new part of that state
//! is added in one place. `format` turns records into bytes and back.

mod checkpoint;
mod forget;
mod format;
mod load;
mod pending_save;
mod recorder;
mod refit;
mod save;
mod state;

pub use checkpoint::Checkpoint;
pub(crate) use checkpoint::Checkpointer;
pub(crate) use forget::free_unreferenced_ids;
pub use format::{Recording, Save, seal, unseal};
pub(crate) use load::{Loaded, load_into};
pub use pending_save::PendingSave;
pub(crate) use recorder::{Recorder, replay_threats};
pub(crate) use save::{make_save, state_hash};
