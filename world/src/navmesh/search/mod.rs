//! Path search: exact wherever costs are uniform, and resumable.

mod corridor;
mod finder;
mod funnel;
mod interval;
mod landmarks;
mod options;
mod queue;
mod reach;
#[cfg(test)]
mod tests;

pub use finder::PathFinder;
pub(super) use landmarks::Landmarks;
pub use options::PathOptions;

/// How a stretch of searching ended.
enum Progress<T> {
    Found(T),
    /// There is nowhere left to look.
    Exhausted,
    /// The budget ran out.
    Paused,
}
