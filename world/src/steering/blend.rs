//! Mixing velocities, and limiting their length.

use glam::Vec3;

/// The sum of velocities, each times its weight, cut down to `max_speed`. One that isn't finite is left out.
pub fn blend(weighted: impl IntoIterator<Item = (Vec3, f32)>, max_speed: f32) -> Vec3 {
    let parts = weighted.into_iter().map(|(velocity, weight)| velocity * weight).filter(|part| part.is_finite());
    limit(parts.sum(), max_speed)
}

/// `vector`, shortened to `length` if it is longer.
pub(super) fn limit(vector: Vec3, length: f32) -> Vec3 {
    if vector.length() <= length { vector } else { along(vector, length) }
}

/// A vector of `length` in the direction of `direction`, or zero when either is unusable.
pub(super) fn along(direction: Vec3, length: f32) -> Vec3 {
    if length > 0.0 && length.is_finite() { direction.normalize_or_zero() * length } else { Vec3::ZERO }
}
