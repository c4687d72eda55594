//! What makes a call from C safe: checked pointers, handles that can't dangle, and a guard against panics.

mod call;
mod handles;
mod pointers;

pub(crate) use call::{call, last_error, produce};
pub(crate) use handles::Handles;
pub(crate) use pointers::{Text, slice};
