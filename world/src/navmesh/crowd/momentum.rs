//! An agent's place and velocity, and how one step changes them.

use super::agent::Mover;
use super::course::is_in_range;
use super::jitter::{JitterFilter, Reversals, SLOW};
use super::walls::{along_touched_wall, next_velocity};
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::point::NavPoint;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// What an agent carries from step to step besides its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Momentum {
    /// The velocity in the last step, with the rise of the ground.
    pub velocity: Vec3,
    /// The movement that rounding has kept out of the place so far. Far from the origin that can be a whole step.
    remainder: Vec2,
    jitter: JitterFilter,
    pub reversals: Reversals,
}

impl Momentum {
    pub fn is_valid(&self) -> bool {
        is_in_range(self.velocity)
            && is_in_range(self.remainder.extend(0.0))
            && self.jitter.is_valid()
            && self.reversals.is_valid()
    }

    /// The way from an agent that is `at` a place to a point, without rounding.
    pub fn offset(&self, at: NavPoint, point: Vec2) -> Vec2 {
        point - at.position.xz() - self.remainder
    }

    /// Changes the velocity towards `wanted` as far as the mover's agility and the walls allow, and returns where that
    /// takes it from `at`.
    pub fn drive(&mut self, mesh: &NavMesh, at: NavPoint, mover: &Mover, wanted: Vec2, dt: f32) -> NavPoint {
        let old = self.velocity.xz();
        let is_slow = old.length_squared() <= SLOW * SLOW;
        let wanted = if is_slow { along_touched_wall(mesh, at, mover, wanted, dt) } else { wanted };
        let wanted = self.jitter.steady(old, wanted, dt);
        let mut velocity = next_velocity(mesh, at, mover, old, wanted, dt);
        if !self.reversals.allows(velocity) {
            velocity = old.move_towards(Vec2::ZERO, mover.agility.braking * dt);
        }
        let (target, remainder) = self.step_from(at, velocity * dt);
        self.remainder = remainder;
        let reached = mesh.slide_flat(at, target, mover.areas);
        if let Some(towards_wall) = (target - reached.position.xz()).try_normalize() {
            let lost = target.distance(reached.position.xz()) / dt;
            velocity -= towards_wall * velocity.dot(towards_wall).clamp(0.0, lost);
        }
        self.reversals.note(velocity, dt);
        let rise = if velocity == Vec2::ZERO { 0.0 } else { (reached.position.y - at.position.y) / dt };
        self.velocity = Vec3::new(velocity.x, rise, velocity.y);
        reached
    }

    /// Where an unchanged velocity takes an agent from `at`. `None` if that is outside its polygon, and nothing has changed then.
    #[inline]
    pub fn coast(&mut self, mesh: &NavMesh, at: NavPoint, dt: f32) -> Option<NavPoint> {
        let (target, remainder) = self.step_from(at, self.velocity.xz() * dt);
        let reached = mesh.tile_of(at).filter(|tile| tile.covers(at.polygon, target))?.on_surface(at.polygon, target);
        self.remainder = remainder;
        self.velocity.y = (reached.position.y - at.position.y) / dt;
        Some(reached)
    }

    /// Where a step leads, and how much of it rounding keeps out of that place.
    #[inline]
    fn step_from(&self, at: NavPoint, step: Vec2) -> (Vec2, Vec2) {
        let stride = step + self.remainder;
        let target = at.position.xz() + stride;
        (target, stride - (target - at.position.xz()))
    }

    /// Whether an agent can cover `offset` in this step, and stand still in the next.
    pub fn can_land(&self, offset: Vec2, mover: &Mover, dt: f32) -> bool {
        let most = mover.agility.braking * dt;
        let needed = offset / dt;
        let velocity = self.velocity.xz();
        velocity.length() <= most && needed.length() <= most.min(mover.max_speed) && needed.distance(velocity) <= most
    }
}
