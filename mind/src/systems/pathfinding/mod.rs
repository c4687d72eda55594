//! The planner, which does the path searches that are too long for an NPC to do in its own tick.

mod planner;
mod search;

pub use planner::{PathQueue, Planner};
