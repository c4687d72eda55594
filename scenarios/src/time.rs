//! The fixed time step of all scenarios.

/// The length of a scenario's frame. Seconds.
pub const DT: f32 = 1.0 / 60.0;

/// Converts a duration to the nearest whole number of frames.
pub(crate) fn frames(seconds: f32) -> u64 {
    (seconds / DT).round() as u64
}
