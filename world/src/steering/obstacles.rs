//! Swerving round things.

use super::blend::along;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A round obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Sphere {
    /// Its middle.
    pub centre: Vec3,
    /// Its own radius plus the agent's. Metres.
    pub radius: f32,
}

impl Sphere {
    /// A sphere from its middle and radius.
    pub fn new(centre: impl Into<Vec3>, radius: f32) -> Self {
        Self { centre: centre.into(), radius }
    }
}

/// Steers sideways from the first obstacle that the agent would hit within `range` metres: 0 at that range, 1 on
/// touching.
///
/// An obstacle that is dead ahead is passed on the right. From inside an obstacle, the result points the way out.
pub fn avoid_obstacles(
    position: impl Into<Vec3>,
    velocity: impl Into<Vec3>,
    obstacles: impl IntoIterator<Item = Sphere>,
    range: f32,
) -> Vec3 {
    let position = position.into();
    let heading = along(velocity.into(), 1.0);
    let right = heading.cross(Vec3::Y).normalize_or(Vec3::X);
    let hits = obstacles.into_iter().filter_map(|Sphere { centre, radius }| {
        let offset = centre - position;
        if offset.length() < radius {
            return Some((offset.length() - radius, (-offset).normalize_or(right)));
        }
        let ahead = offset.dot(heading);
        let aside = heading * ahead - offset;
        // The distance is NaN when the line misses the sphere, which fails the comparison below.
        let distance = ahead - (radius * radius - aside.length_squared()).sqrt();
        let side = if aside.length() > radius * 1e-3 { aside } else { right };
        (ahead > 0.0 && distance < range).then(|| (distance, along(side, 1.0 - distance / range)))
    });
    hits.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::ZERO, |(_, push)| push)
}
