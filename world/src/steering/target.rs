//! Going to or from one thing.

use super::blend::along;
use glam::Vec3;

/// Steers straight at `target`, at full speed.
pub fn seek(position: impl Into<Vec3>, target: impl Into<Vec3>, max_speed: f32) -> Vec3 {
    along(target.into() - position.into(), max_speed)
}

/// Steers straight away from `threat`, at full speed.
pub fn flee(position: impl Into<Vec3>, threat: impl Into<Vec3>, max_speed: f32) -> Vec3 {
    along(position.into() - threat.into(), max_speed)
}

/// Like [`seek`], but within `slow_radius` metres the speed falls in proportion to the distance.
pub fn arrive(position: impl Into<Vec3>, target: impl Into<Vec3>, max_speed: f32, slow_radius: f32) -> Vec3 {
    let offset = target.into() - position.into();
    along(offset, if offset.length() < slow_radius { max_speed * offset.length() / slow_radius } else { max_speed })
}

/// Steers at the place where a target that keeps its velocity can first be met.
///
/// A target that can't be caught is led by the time that the agent would take to reach where the target is now.
pub fn pursue(
    position: impl Into<Vec3>,
    target: impl Into<Vec3>,
    target_velocity: impl Into<Vec3>,
    max_speed: f32,
) -> Vec3 {
    let offset = target.into() - position.into();
    let velocity = target_velocity.into();
    // The first root of |offset + velocity × t| = max_speed × t, in the form that holds for equal speeds too.
    let parting = offset.dot(velocity);
    let squared = offset.length_squared();
    let meeting = squared
        / ((parting * parting + (max_speed * max_speed - velocity.length_squared()) * squared).sqrt() - parting);
    let lead = if meeting.is_finite() && meeting >= 0.0 { meeting } else { offset.length() / max_speed };
    along(offset + velocity * lead, max_speed)
}

/// Steers away from where a threat will be after the time that the two would take to meet head on.
///
/// That place is never past `position`, so a fast threat isn't answered by running into it.
pub fn evade(
    position: impl Into<Vec3>,
    threat: impl Into<Vec3>,
    threat_velocity: impl Into<Vec3>,
    max_speed: f32,
) -> Vec3 {
    let away = position.into() - threat.into();
    let velocity = threat_velocity.into();
    along(away - velocity * (away.length() / (max_speed + velocity.length())), max_speed)
}
