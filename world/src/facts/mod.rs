//! The game's own data, as NPCs read it, and the keys of the standard facts.

mod key;
mod map;
mod standard;
mod value;

pub use key::{FactKey, Subject};
pub use map::Facts;
pub use standard::*;
pub use value::{Value, ValueKind};
