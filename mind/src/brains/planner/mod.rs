//! Goal-oriented action planning: the best goal is chosen by utility, and a search finds the cheapest steps that meet it.
//!
//! `grounding` turns the content's steps and what the NPC believes into a `problem` over numbers, which `search` solves in
//! slices. `explain` says why one has no plan, and `run` is the brain that carries a plan out.

mod brain;
mod choice;
mod definition;
mod explain;
mod goals;
mod grounding;
mod problem;
mod run;
mod search;
mod why_not;

pub(crate) use brain::PlannerBrain;
pub(crate) use definition::Planner;
#[cfg(feature = "schema")]
pub(crate) use definition::PlannerDef;
pub use problem::{Effect, Need, Problem, Step, Test};
pub use search::{Progress, Search};
