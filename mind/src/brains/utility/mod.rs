//! Utility: every action in some sets is scored for every target that its fetcher finds, and the best one runs.

mod contest;
mod first_only;
mod run;
mod scoring;
mod set;
mod settings;
mod why_not;

pub(crate) use set::ActionSet;
#[cfg(feature = "schema")]
pub(crate) use set::TemplateDef;
pub(crate) use settings::UtilityBrain;
