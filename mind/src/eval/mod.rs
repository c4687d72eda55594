//! Reading the situation: conditions, and considerations with their curves. Trees, utility, queries, tactics
//! and suspicion all share them.

mod condition;
mod consideration;
mod cursor;
mod curve;
mod fetch;
mod functions;
mod inputs;
mod reading;
mod situation;
mod standard_entries;

pub use condition::Condition;
pub(crate) use consideration::{Consideration, adjust, product, score};
#[cfg(feature = "schema")]
pub(crate) use curve::{FORMULAS, Tuned};
pub use fetch::Targets;
pub(crate) use fetch::{Fetch, register_fetchers};
pub(crate) use functions::Functions;
pub(crate) use inputs::{hour, register_inputs};
pub(crate) use reading::Reading;
pub(crate) use situation::MindAccess;
pub use situation::Situation;
