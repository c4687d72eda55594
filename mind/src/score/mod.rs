//! Considerations: an input, put through a range and a curve. Tactics and suspicion share them.

mod consideration;
mod curve;
mod situation;

pub(crate) use consideration::{Consideration, ConsiderationDef, product, score};
pub use situation::Situation;
pub(crate) use situation::register_inputs;
