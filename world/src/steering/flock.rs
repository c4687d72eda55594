//! Moving with others.

use super::blend::{along, limit};
use glam::Vec3;

/// Steers away from the neighbours within `radius` metres. Each pushes with 1 when it is on top of the agent, and 0 at
/// the radius.
///
/// A neighbour at exactly `position` is taken to be the agent itself.
pub fn separation(position: impl Into<Vec3>, neighbours: impl IntoIterator<Item: Into<Vec3>>, radius: f32) -> Vec3 {
    let position = position.into();
    let offsets = neighbours.into_iter().map(|neighbour| position - neighbour.into());
    limit(
        offsets.filter(|away| away.length() < radius).map(|away| along(away, 1.0 - away.length() / radius)).sum(),
        1.0,
    )
}

/// Steers from the agent's own heading towards its neighbours' mean heading: 0 when they agree, 1 when they are
/// opposite.
pub fn alignment(velocity: impl Into<Vec3>, neighbour_velocities: impl IntoIterator<Item: Into<Vec3>>) -> Vec3 {
    let headings = neighbour_velocities.into_iter().map(|velocity| along(velocity.into(), 1.0));
    let mean = headings.sum::<Vec3>().try_normalize();
    mean.map_or(Vec3::ZERO, |mean| (mean - along(velocity.into(), 1.0)) / 2.0)
}

/// The unit vector towards the neighbours' centre.
pub fn cohesion(position: impl Into<Vec3>, neighbours: impl IntoIterator<Item: Into<Vec3>>) -> Vec3 {
    let position = position.into();
    along(neighbours.into_iter().map(|neighbour| neighbour.into() - position).sum(), 1.0)
}
