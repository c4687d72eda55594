//! How a walker takes one turn of its path: how wide, and how fast.

use super::agent::Mover;
use super::agility::{Agility, PIVOT_SPEED};
use crate::navmesh::mesh::NavMesh;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The room that a walker leaves between itself and a corner, where the passage is twice as wide. Metres.
const ROOM: f32 = 0.3;
/// How far outside a turn a walker looks for free ground to swing out on. Metres.
const LOOK_OUT: f32 = 1.0;
/// A swing of this much is always allowed for, because the walls brake what doesn't fit. Metres.
const LEAST_SWING: f32 = 0.15;
/// Turns within this distance of each other count as one. Metres.
const ONE_TURN: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Corner {
    /// The point to make for, a little outside the turn.
    pub aim: Vec2,
    /// The radius of the widest arc that fits the turn. Metres.
    radius: f32,
}

impl Corner {
    /// Works out the turn at the second of `points`, which has at least one more after it.
    pub fn new(mesh: &NavMesh, points: &[Vec3], mover: &Mover) -> Self {
        let turn = points[1].xz();
        let inwards = (turn - points[0].xz()).normalize_or_zero();
        let outside = (inwards - (points[2].xz() - turn).normalize_or_zero()).normalize_or_zero();
        let free = mesh.nearest(points[1], 0.05).map_or(0.0, |place| {
            let reached = mesh.slide_flat(place, turn + outside * LOOK_OUT, mover.areas);
            (reached.position.xz() - turn).dot(outside).max(0.0)
        });
        let later = points[2..].iter().find(|point| point.xz().distance(turn) > ONE_TURN).or(points.last());
        let onwards = later.map_or(inwards, |point| (point.xz() - turn).normalize_or(inwards));
        // An arc that starts at the turn swings out by its radius times this.
        let swing_per_metre = (1.0 - inwards.dot(onwards)).clamp(1e-3, 1.0);
        let room = ROOM.max(0.3 * mover.agility.turning_radius);
        Self { aim: turn + outside * room.min(free / 2.0), radius: (LEAST_SWING + free) / swing_per_metre }
    }

    /// The highest speed at this distance before the turn.
    pub fn speed_before(&self, distance: f32, agility: &Agility) -> f32 {
        let braking = agility.planned_braking();
        let is_too_tight = self.radius + 1.0 < 0.5 * agility.turning_radius;
        let in_turn = if is_too_tight { PIVOT_SPEED * PIVOT_SPEED } else { braking * self.radius };
        (in_turn + 2.0 * braking * distance).sqrt()
    }
}
