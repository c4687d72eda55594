//! Simulated time, in seconds since the stage began.

use greenroom_world::EntityId;

/// The time of something that has never happened.
pub(crate) const NEVER: f64 = f64::NEG_INFINITY;

/// The tolerance in comparing times. A sum of `dt`s falls just short of a round figure, and without this a wait would
/// last a frame too long. Seconds.
pub(crate) const TIME_EPSILON: f64 = 1e-4;

/// How many periods have passed for an entity. Each is out of step with the next by the golden ratio, which spreads
/// any run of ids evenly over the period, so that no one frame gets all the work.
#[inline]
pub(crate) fn periods_passed(time: f64, every: f64, id: EntityId) -> f64 {
    time / every + id.index() as f64 * 0.618_033_988_749_895
}
