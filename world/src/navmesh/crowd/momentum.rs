//! An agent's place and velocity, and how one step changes them.

use super::agent::Mover;
use super::course::is_in_range;
use super::walls::{along_touched_wall, next_velocity};
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::point::NavPoint;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A slow agent keeps to about one direction for this long, so that it never jitters. Seconds.
const COMMITMENT: f32 = 0.55;
/// Below this speed it is slow. Metres a second.
const SLOW: f32 = 0.3;
/// The cosine and the sine of the angle by which it may still veer meanwhile.
const VEER: Vec2 = Vec2::new(0.73, 0.6834);

/// What an agent carries from step to step besides its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Momentum {
    /// The velocity in the last step, with the rise of the ground.
    pub velocity: Vec3,
    /// The movement that rounding has kept out of the place so far. Far from the origin that can be a whole step.
    remainder: Vec2,
    /// The unit vector that it keeps to while it is slow.
    direction: Vec2,
    /// The time until it may choose another. Seconds.
    committed_for: f32,
}

impl Momentum {
    pub fn is_valid(&self) -> bool {
        let rest = [self.remainder.extend(self.committed_for), self.direction.extend(0.0)];
        is_in_range(self.velocity) && rest.into_iter().all(is_in_range)
    }

    /// The way from an agent that is `at` a place to a point, without rounding.
    pub fn offset(&self, at: NavPoint, point: Vec2) -> Vec2 {
        point - at.position.xz() - self.remainder
    }

    /// Changes the velocity towards `wanted` as far as the mover's agility and the walls allow, and returns where that
    /// takes it from `at`.
    pub fn drive(&mut self, mesh: &NavMesh, at: NavPoint, mover: &Mover, wanted: Vec2, dt: f32) -> NavPoint {
        let is_slow = self.velocity.xz().length_squared() <= SLOW * SLOW;
        let wanted = if is_slow { along_touched_wall(mesh, at, mover, wanted, dt) } else { wanted };
        let wanted = self.steady(wanted, dt);
        let mut velocity = next_velocity(mesh, at, mover, self.velocity.xz(), wanted, dt);
        let stride = velocity * dt + self.remainder;
        let target = at.position.xz() + stride;
        self.remainder = stride - (target - at.position.xz());
        let reached = mesh.slide_flat(at, target, mover.areas);
        if let Some(towards_wall) = (target - reached.position.xz()).try_normalize() {
            let lost = target.distance(reached.position.xz()) / dt;
            velocity -= towards_wall * velocity.dot(towards_wall).clamp(0.0, lost);
        }
        let rise = if velocity == Vec2::ZERO { 0.0 } else { (reached.position.y - at.position.y) / dt };
        self.velocity = Vec3::new(velocity.x, rise, velocity.y);
        reached
    }

    /// The part of `wanted` that an agent may go for without jittering.
    fn steady(&mut self, wanted: Vec2, dt: f32) -> Vec2 {
        self.committed_for = (self.committed_for - dt).max(0.0);
        let (heading, speed) = self.velocity.xz().normalize_and_length();
        let is_fast = speed > SLOW;
        if is_fast && heading.dot(self.direction) > 0.0 {
            self.direction = heading;
        }
        let Some(new) = wanted.try_normalize() else { return wanted };
        if new.dot(self.direction) >= if is_fast { 0.0 } else { VEER.x } {
            return wanted;
        }
        if self.committed_for == 0.0 {
            self.committed_for = if self.direction == Vec2::ZERO { 0.0 } else { COMMITMENT };
            self.direction = new;
            return wanted;
        }
        let edge = self.direction.rotate(VEER.with_y(VEER.y.copysign(self.direction.perp_dot(new))));
        edge * wanted.dot(edge).max(0.0)
    }

    /// Whether an agent can cover `offset` in this step, and stand still in the next.
    pub fn can_land(&self, offset: Vec2, mover: &Mover, dt: f32) -> bool {
        let most = mover.agility.braking * dt;
        let needed = offset / dt;
        let velocity = self.velocity.xz();
        velocity.length() <= most && needed.length() <= most.min(mover.max_speed) && needed.distance(velocity) <= most
    }
}
