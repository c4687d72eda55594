//! Drifting about.

use super::blend::along;
use crate::rng::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

/// A point that drifts round a circle held out in front of an agent. Keep one for each agent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Wander {
    /// The circle's radius. A larger one turns more sharply. Metres, 0 or more.
    pub radius: f32,
    /// How far ahead its centre is. Metres, 0 or more.
    pub distance: f32,
    /// How far the point drifts in one second, as a standard deviation. Degrees, 0 or more.
    pub jitter: f32,
    /// Where the point is now. Degrees to the right of straight ahead.
    pub angle: f32,
}

impl Wander {
    /// A wander whose point starts straight ahead.
    pub const fn new(radius: f32, distance: f32, jitter: f32) -> Self {
        Self { radius, distance, jitter, angle: 0.0 }
    }
}

impl Default for Wander {
    fn default() -> Self {
        Self::new(1.0, 3.0, 90.0)
    }
}

/// Lets the point drift for `dt` seconds, and gives the horizontal unit vector towards it.
///
/// An agent that stands is taken to face +Z. Ease the velocity towards the result, or it turns that far each frame.
pub fn wander(state: &mut Wander, velocity: impl Into<Vec3>, dt: f32, rng: &mut Rng) -> Vec3 {
    // A random walk spreads with the root of time, and an even draw from ±√3 has a deviation of 1.
    let drift = rng.between(-1.0, 1.0) * state.jitter * (3.0 * dt).sqrt();
    if drift.is_finite() {
        state.angle = (state.angle + drift) % 360.0;
    }
    let point = Vec2::X * state.distance + Vec2::from_angle(state.angle * (TAU / 360.0)) * state.radius;
    let flat = velocity.into().xz().normalize_or(Vec2::Y).rotate(point);
    along(Vec3::new(flat.x, 0.0, flat.y), 1.0)
}
