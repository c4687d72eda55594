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
const LEAST_SWING: f32 = 0.1;
/// The share of the ground beside a turn that is left for swinging out, after the room that is kept from the corner.
const USABLE: f32 = 0.7;
/// Turns within this distance of each other count as one. Metres.
const ONE_TURN: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Corner {
    /// The point to make for, a little outside the turn.
    pub aim: Vec2,
    /// The unit vector of the way on that turns farthest from the way in.
    onwards: Vec2,
    /// How far a walker can swing out beside that. Metres.
    swing: f32,
}

impl Corner {
    /// Works out the turn at the second of `points`, which has at least one more after it.
    pub fn new(mesh: &NavMesh, points: &[Vec3], mover: &Mover) -> Self {
        let turn = points[1].xz();
        let inwards = (turn - points[0].xz()).normalize_or_zero();
        let outside = (inwards - (points[2].xz() - turn).normalize_or_zero()).normalize_or_zero();
        let direction = |leg: &[Vec3]| (leg[1] - leg[0]).xz().normalize_or(inwards);
        let legs = points[1..].windows(2).take_while(|leg| leg[0].xz().distance(turn) < ONE_TURN);
        let sharpest = legs.min_by(|a, b| direction(a).dot(inwards).total_cmp(&direction(b).dot(inwards)));
        let leg = sharpest.unwrap_or(&points[1..3]);
        let onwards = direction(leg);
        let Some(place) = mesh.nearest(points[1], 0.05) else { return Self { aim: turn, onwards, swing: LEAST_SWING } };

        let reached = mesh.slide_flat(place, turn + outside * LOOK_OUT, mover.areas);
        let free = (reached.position.xz() - turn).dot(outside).max(0.0);
        let room = ROOM.max(0.3 * mover.agility.turning_radius);
        // The way on may be a door, which is narrow though the ground before it is open.
        let entered = mesh.slide_flat(place, leg[0].xz().move_towards(leg[1].xz(), ROOM), mover.areas);
        let outwards = -onwards.perp() * inwards.perp_dot(onwards).signum();
        let straight_on = mesh.clearance(entered, inwards, LOOK_OUT, mover.areas);
        let mut beside = mesh.clearance(entered, outwards, LOOK_OUT, mover.areas).min(free);
        if straight_on < LOOK_OUT {
            beside = beside.min(straight_on * inwards.dot(outwards));
        }
        Self { aim: turn + outside * room.min(beside / 2.0), onwards, swing: LEAST_SWING + USABLE * beside }
    }

    /// The highest speed for a walker that has the turn at this offset.
    pub fn speed_before(&self, offset: Vec2, agility: &Agility) -> f32 {
        let (forward, distance) = offset.normalize_and_length();
        // This is the widest arc that fits. One that starts at the turn swings out by its radius times the divisor.
        let radius = self.swing / (1.0 - forward.dot(self.onwards)).clamp(1e-3, 1.0);
        let braking = agility.planned_braking();
        let is_too_tight = radius + 1.0 < 0.5 * agility.turning_radius;
        let in_turn = if is_too_tight { PIVOT_SPEED * PIVOT_SPEED } else { braking * radius };
        (in_turn + 2.0 * braking * distance).sqrt()
    }
}
