//! Path search: exact wherever costs are uniform, and resumable.
//!
//! `finder` first asks `reach` whether the goal can be reached. It then runs the exact search (`interval`), which
//! `bounds` guides. If that path crosses a costly area, `corridor` chooses the areas instead.

mod bounds;
mod corridor;
mod finder;
mod funnel;
mod interval;
mod measure;
mod options;
mod queue;
mod reach;
mod status;
#[cfg(test)]
mod tests;

pub use finder::PathFinder;
pub(super) use measure::compute_landmarks;
pub use options::PathOptions;
