//! The binary format of a snapshot, which is one locale's dialogue as FlatBuffers. `gamescript.fbs` is its schema.

mod dump;
// planus writes tables and indexes vectors through unsafe functions. No code of our own is unsafe.
#[allow(unsafe_code, dead_code, clippy::all)]
mod generated;
mod layout;
mod read;
pub(crate) mod reserved;
mod validate;

pub use dump::dump;
pub(crate) use generated::*;
pub(crate) use layout::{NO_INDEX, write};
pub(crate) use read::{Valid, items};
pub(crate) use validate::validate;
