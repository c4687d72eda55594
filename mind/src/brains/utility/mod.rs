//! Utility: every action in some sets is scored for every target that its fetcher finds, and the best one runs.

mod first_only;
mod run;
mod scoring;
mod set;
mod settings;

#[cfg(feature = "schema")]
pub(crate) use set::TemplateDef;
pub(crate) use set::{ActionSet, check_nesting};
pub(crate) use settings::UtilityBrain;
