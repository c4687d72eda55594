//! Braking for walls, so that none ever stops a walker dead.

use super::agent::Mover;
use super::agility::speed_to_stop;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::point::NavPoint;
use glam::{Vec2, Vec3Swizzles};

/// The share of its braking that a walker counts on before a wall. It is more than it plans a stop with, so a goal by a
/// wall is reached as any other is.
const WALL_BRAKING: f32 = 0.6;
/// The share of one step's braking by which a walker may press on a wall. Without it, one that stood exactly on a corner
/// could take the corner for a wall across its way.
const PRESSING: f32 = 0.02;
/// A walker that is this near to a wall touches it. Metres.
const TOUCHING: f32 = 0.01;

/// The walls that a velocity leads to: the first, and the one that gliding along that leads to.
#[derive(Clone, Copy, Default)]
struct WallsAhead([Option<SpeedLimit>; 2]);

/// The highest speed that a walker may have towards a wall.
#[derive(Clone, Copy)]
struct SpeedLimit {
    towards: Vec2,
    speed: f32,
}

impl SpeedLimit {
    fn new(towards: Vec2, distance: f32, mover: &Mover, dt: f32) -> Self {
        let braking = mover.agility.braking;
        Self { towards, speed: speed_to_stop(distance, WALL_BRAKING * braking, dt).max(PRESSING * braking * dt) }
    }
}

impl WallsAhead {
    fn find(mesh: &NavMesh, at: NavPoint, mover: &Mover, velocity: Vec2, dt: f32) -> Self {
        let braking = WALL_BRAKING * mover.agility.braking;
        let here = at.position.xz();
        let (heading, speed) = velocity.normalize_and_length();
        let range = speed * (dt + speed / (2.0 * braking));
        if speed == 0.0 || mesh.tile(at.tile).covers(at.polygon, here + heading * range) {
            return Self::default();
        }
        let limit = |towards, distance| SpeedLimit::new(towards, distance, mover, dt);
        let Some(first) = mesh.wall_along(at, heading, range, mover.areas) else { return Self::default() };
        // The second look leans a little off the first wall, or it would meet that one again.
        let along =
            (heading.reject_from_normalized(first.towards).normalize_or_zero() - 0.02 * first.towards).normalize();
        let second = mesh.wall_along(at, along, range, mover.areas);
        Self([
            Some(limit(first.towards, first.distance * heading.dot(first.towards))),
            second.map(|second| limit(second.towards, second.distance * along.dot(second.towards))),
        ])
    }

    /// The velocity without its excess towards each wall.
    fn trim(&self, mut velocity: Vec2) -> Vec2 {
        for limit in self.0.iter().flatten() {
            velocity -= limit.towards * (velocity.dot(limit.towards) - limit.speed).max(0.0);
        }
        // In a sharp corner, gliding along the second wall leads into the first again.
        let share = |limit: &SpeedLimit| limit.speed / velocity.dot(limit.towards).max(limit.speed);
        velocity * self.0.iter().flatten().map(share).fold(1.0, f32::min)
    }
}

/// What is left of `wanted` if it leads into a wall that the walker touches.
pub(super) fn along_touched_wall(mesh: &NavMesh, at: NavPoint, mover: &Mover, wanted: Vec2, dt: f32) -> Vec2 {
    let ahead = wanted.normalize_or_zero();
    if ahead == Vec2::ZERO || mesh.tile(at.tile).covers(at.polygon, at.position.xz() + ahead * TOUCHING) {
        return wanted;
    }
    let Some(wall) = mesh.wall_along(at, ahead, TOUCHING, mover.areas) else { return wanted };
    let limit = SpeedLimit::new(wall.towards, wall.distance * ahead.dot(wall.towards), mover, dt);
    WallsAhead([Some(limit), None]).trim(wanted)
}

/// The velocity that follows `old` on the way to `wanted`, within the mover's agility, and from which it can still brake
/// for every wall.
pub(super) fn next_velocity(mesh: &NavMesh, at: NavPoint, mover: &Mover, old: Vec2, wanted: Vec2, dt: f32) -> Vec2 {
    let new = mover.agility.approach(old, wanted, dt);
    let walls = WallsAhead::find(mesh, at, mover, new, dt);
    if walls.trim(new) == new {
        return new;
    }
    let most = mover.agility.braking * dt;
    // Pressing on a wall would waste acceleration that can go along it.
    let gliding = walls.trim(mover.agility.approach(old, walls.trim(wanted), dt));
    let is_safe = |velocity: Vec2| {
        let trimmed = WallsAhead::find(mesh, at, mover, velocity, dt).trim(velocity);
        trimmed.distance(velocity) <= PRESSING * most
    };
    if gliding.distance(old) <= most && is_safe(gliding) {
        return gliding;
    }
    // The walker would turn in too early at a corner, so it goes straight on for now, and slows.
    let slower = old.move_towards(Vec2::ZERO, 0.5 * most);
    let straight_on = WallsAhead::find(mesh, at, mover, old, dt).trim(slower);
    old.move_towards(straight_on, most)
}
