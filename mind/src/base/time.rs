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

/// How many dormant NPCs with neighbouring ids have their ticks at the same times.
pub const IDS_IN_STEP: usize = 64;

/// The first time from `time` on at which a period of `every` seconds begins for a dormant NPC. Runs of ids are in step, so
/// that the scheduler, which keeps them together, visits each run once in a period and not once for each of its NPCs. The
/// beats of a longer period are among those of 1 s.
#[inline]
pub(crate) fn next_shared_beat(time: f64, every: u32, id: EntityId) -> f64 {
    let run = (id.index() / IDS_IN_STEP) as u32;
    let offset = periods_passed(0.0, 1.0, EntityId::new(run, 0)).fract() + f64::from(run % every);
    let every = f64::from(every);
    ((time - TIME_EPSILON + offset) / every).ceil() * every - offset
}
