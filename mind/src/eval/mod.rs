//! Reading the situation: expressions, conditions, and considerations with their curves. Trees, utility, queries, tactics
//! and suspicion all share them.

mod amount;
mod assignment;
mod belief;
mod condition;
mod consideration;
mod cursor;
mod curve;
mod deed_reading;
mod explain;
mod expression;
mod fetch;
mod functions;
mod inputs;
mod knowledge_inputs;
mod offers;
mod reading;
mod situation;
mod standard_entries;

pub use amount::Amount;
pub(crate) use amount::Formula;
pub(crate) use assignment::Assignment;
pub use condition::Condition;
pub(crate) use consideration::{Consideration, adjust, product, score};
#[cfg(feature = "schema")]
pub(crate) use curve::{FORMULAS, Tuned};
pub(crate) use explain::{Evidence, describe_factors};
pub(crate) use expression::{Expression, Function, Operator, is_true};
pub use fetch::Targets;
pub(crate) use fetch::{Fetch, register_fetchers};
pub(crate) use functions::Functions;
pub(crate) use inputs::{hour, register_inputs};
pub(crate) use knowledge_inputs::{INFORMED, register_knowledge_inputs};
pub(crate) use reading::Reading;
pub use situation::Situation;
pub(crate) use situation::{Knowledge, MindAccess};
