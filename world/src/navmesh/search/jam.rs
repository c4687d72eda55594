//! Places that are slow to get through for now, which a search goes round if that is quicker.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A way that passes this far above or below a jam is on another storey. Metres.
const STOREY: f32 = 2.0;

/// A circle of ground that costs extra to cross, such as a crowd at a door.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Jam {
    /// Its middle, on the ground.
    pub centre: Vec3,
    /// Its radius. Metres.
    pub radius: f32,
    /// What each metre inside it adds to a path's cost. Metres, 0 or more.
    pub cost: f32,
}

impl Jam {
    /// A jam from its parts.
    pub const fn new(centre: Vec3, radius: f32, cost: f32) -> Self {
        Self { centre, radius, cost }
    }

    /// What some jams add to a line through `points`.
    pub(crate) fn cost_along(jams: &[Self], points: impl Iterator<Item = Vec3> + Clone) -> f32 {
        points.clone().zip(points.skip(1)).map(|(from, to)| Self::cost_between(jams, from, to)).sum()
    }

    /// What some jams add to a straight way.
    pub(super) fn cost_between(jams: &[Self], from: Vec3, to: Vec3) -> f32 {
        if jams.is_empty() {
            return 0.0;
        }
        let (along, length) = (to - from).xz().normalize_and_length();
        let heights = from.y.min(to.y) - STOREY..from.y.max(to.y) + STOREY;
        let cost = |jam: &Self| {
            let offset = (jam.centre - from).xz();
            let beside = along.perp_dot(offset);
            let half_chord = (jam.radius * jam.radius - beside * beside).max(0.0).sqrt();
            let middle = along.dot(offset);
            let inside = (middle + half_chord).min(length) - (middle - half_chord).max(0.0);
            (inside.max(0.0) * jam.cost).clamp(0.0, 1e9)
        };
        jams.iter().filter(|jam| heights.contains(&jam.centre.y)).map(cost).filter(|cost| !cost.is_nan()).sum()
    }
}
