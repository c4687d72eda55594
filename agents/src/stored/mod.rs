//! What games keep on disk.

mod envelope;
mod misfit;
mod npc;
mod recording;
mod save;
mod v1;
mod witness;

pub use misfit::Misfit;
pub use npc::SavedNpc;
pub use recording::Recording;
pub use save::Save;
pub(crate) use witness::Witness;
