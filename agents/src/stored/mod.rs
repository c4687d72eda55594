//! What games keep on disk.

mod envelope;
mod recording;
mod save;

pub use recording::Recording;
pub use save::Save;
