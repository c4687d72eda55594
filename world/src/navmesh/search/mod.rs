//! Path search: exact wherever costs are uniform, and resumable.
//!
//! `finder` first asks `reach` whether the goal can be reached. It then runs the exact search (`interval`), which
//! `estimate` and `bounds` guide. If that path crosses a costly area or a `jam`, `corridor` chooses the way instead. `group`
//! runs the exact search backwards, once for many starts, and `nearest` chooses between several goals.

mod bounds;
mod corridor;
mod estimate;
mod finder;
mod funnel;
mod group;
mod interval;
mod jam;
mod marks;
mod measure;
mod nearest;
mod node;
mod options;
mod queue;
mod reach;
mod starts;
mod status;
#[cfg(test)]
mod tests;
mod tile_cache;

pub use finder::PathFinder;
pub use jam::Jam;
pub(super) use measure::compute_landmarks;
pub use nearest::PathGoal;
pub use options::{LinkCosts, PathOptions};
