//! The game's own data, as NPCs read it, and the keys of the standard facts.

mod key;
mod key_filter;
mod map;
mod standard;
mod value;

pub use key::{FactKey, Subject};
pub(crate) use key_filter::KeyFilter;
pub use map::Facts;
pub use standard::*;
pub use value::{Value, ValueKind};
