//! The files that games keep: saves, single NPCs and recordings, in every version of their format.

mod embedded;
mod recording;
mod save;
mod saved_npc;
mod stored;
mod v1;

pub use recording::Recording;
pub use save::Save;
pub use stored::{seal, unseal};
