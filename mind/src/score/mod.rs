//! Reading the situation: conditions, and considerations with their curves. Trees, utility, queries, tactics
//! and suspicion all share them.

mod condition;
mod consideration;
mod curve;
mod inputs;
mod reading;
mod situation;

pub(crate) use condition::Condition;
pub(crate) use consideration::{Consideration, ConsiderationDef, adjust, product, score};
pub(crate) use inputs::{PRIVATE_INPUTS, register_inputs};
pub(crate) use reading::Reading;
pub use situation::Situation;
pub(crate) use situation::{Inside, Spot};
