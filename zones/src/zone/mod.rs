//! A zone on the game's thread. `sync.rs` is what it does after each frame, and each other file adds the methods for one part of that.

mod builder;
mod claims;
mod hand_over;
mod handle;
mod saving;
mod sync;
mod updates;

pub use builder::ZoneBuilder;
pub use handle::Zone;
