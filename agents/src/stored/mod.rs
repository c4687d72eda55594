//! What games keep on disk.

mod envelope;
mod misfit;
mod npc;
mod recording;
mod save;
mod witness;

pub use misfit::Misfit;
pub(crate) use npc::Luggage;
pub use npc::SavedNpc;
pub use recording::Recording;
pub use save::Save;
pub(crate) use witness::{Checkpoint, Witness};
