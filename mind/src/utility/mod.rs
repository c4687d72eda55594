//! Utility: every action in some sets is scored for every target that its fetcher finds, and the best one runs.

mod contest;
mod fetch;
mod run;
mod set;

pub(crate) use contest::has_no_choice;
pub use fetch::Targets;
pub(crate) use fetch::{Fetch, PRIVATE_FETCHERS, register_fetchers};
pub(crate) use run::{Chooser, UtilityRun};
pub(crate) use set::{ActionSet, check_nesting};
