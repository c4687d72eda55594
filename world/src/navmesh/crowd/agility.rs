//! How quickly an agent can change its velocity.

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// By default an agent reaches its full speed in this time, and can stop in it. Seconds.
const USUAL_TIME: f32 = 0.5;
/// The least default acceleration and braking. Metres a second squared.
const LEAST_ACCELERATION: f32 = 4.0;
const LEAST_BRAKING: f32 = 8.0;
/// A person's turning radius. Metres.
const USUAL_TURNING_RADIUS: f32 = 0.3;
/// The share of its braking that an agent plans with. The rest is kept for surprises.
const PLANNED_BRAKING: f32 = 0.5;
/// Below this speed an agent turns on the spot, whatever its turning radius. Metres a second.
pub(super) const PIVOT_SPEED: f32 = 0.5;

/// The limits on how an agent's velocity changes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Agility {
    /// How fast it gains speed. Metres a second squared, above 0.
    pub acceleration: f32,
    /// How fast it can lose speed or swerve. It plans its stops with half of this. Metres a second squared, above 0.
    pub braking: f32,
    /// The tightest circle that it follows. To turn more sharply it slows to 0.5 m/s. Metres, 0 or more.
    pub turning_radius: f32,
}

impl Default for Agility {
    /// A running person's.
    fn default() -> Self {
        Self::for_speed(4.0)
    }
}

impl Agility {
    /// Limits from their parts.
    pub const fn new(acceleration: f32, braking: f32, turning_radius: f32) -> Self {
        Self { acceleration, braking, turning_radius }
    }

    /// The limits of a person who goes at this speed, in metres a second. The acceleration is twice the speed and at
    /// least 4, and the braking is the same and at least 8.
    pub const fn for_speed(speed: f32) -> Self {
        let rate = speed / USUAL_TIME;
        Self::new(rate.max(LEAST_ACCELERATION), rate.max(LEAST_BRAKING), USUAL_TURNING_RADIUS)
    }

    /// The highest speed for a step of `dt` seconds, after which the agent can still stop calmly within `distance`
    /// metres.
    pub fn speed_to_stop_in(&self, distance: f32, dt: f32) -> f32 {
        speed_to_stop(distance, self.planned_braking(), dt)
    }

    /// The velocity nearest to `wanted` that `velocity` can become in `dt` seconds. All are horizontal, as x and z.
    pub fn approach(&self, velocity: Vec2, wanted: Vec2, dt: f32) -> Vec2 {
        let change = wanted - velocity;
        if change == Vec2::ZERO {
            return wanted;
        }
        let (forward, speed) = velocity.normalize_and_length();
        if speed == 0.0 {
            return wanted.clamp_length_max(self.acceleration * dt);
        }
        let along = change.dot(forward);
        let across = forward.perp_dot(change);
        let along_limit = if along > 0.0 { self.acceleration } else { self.braking };
        // Swerving out of a slow walk gains speed too.
        let across_limit = if speed > PIVOT_SPEED { self.braking } else { self.braking.min(self.acceleration) };
        let effort = Vec2::new(along / along_limit, across / across_limit).length() / dt;
        let most_across = if speed > PIVOT_SPEED { speed * speed * dt / self.turning_radius } else { f32::INFINITY };
        if effort <= 1.0 && across.abs() <= most_across {
            return wanted;
        }
        let step = Vec2::new(along, across) / effort.max(1.0);
        let new = velocity + forward.rotate(step.with_y(step.y.min(most_across).max(-most_across)));
        new.clamp_length_max((speed + self.acceleration * dt).min(speed.max(wanted.length())))
    }

    /// How much longer a move at this top speed takes for speeding up and braking than one at an even speed. Seconds.
    pub fn time_to_start_and_stop(&self, speed: f32) -> f32 {
        0.5 * speed * (self.acceleration.recip() + self.planned_braking().recip())
    }

    pub(super) fn planned_braking(&self) -> f32 {
        PLANNED_BRAKING * self.braking
    }

    /// Whether the numbers are fit to move with.
    pub(super) fn is_valid(&self) -> bool {
        self.acceleration > 0.0 && self.braking > 0.0 && self.braking < 1e9 && self.turning_radius >= 0.0
    }
}

/// The highest speed for a step of `dt` seconds, after which `braking` still stops an agent within `distance`.
pub(super) fn speed_to_stop(distance: f32, braking: f32, dt: f32) -> f32 {
    let per_step = braking * dt;
    let room = 2.0 * braking * distance.clamp(0.0, 1e9);
    // This is the root of a quadratic, in the form that keeps its digits for a short distance.
    room / (per_step + (per_step * per_step + room).sqrt()).max(f32::MIN_POSITIVE)
}
