//! Finds a way that keeps out of someone's sight, by A* over a lattice that is laid on the navmesh as the search goes.

use crate::protocol::Turn;
use greenroom_world::NavPoint;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

/// The distance between two points of the lattice. Metres.
const SPACING: f32 = 1.0;
/// A metre in sight counts as this many out of it.
const EXPOSURE_COST: f32 = 12.0;
/// The most points that one search tries.
const MAX_POINTS: usize = 4000;
const DIRECTIONS: [[f32; 2]; 8] =
    [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];

struct Point {
    place: NavPoint,
    parent: Option<usize>,
    cost: f32,
    /// What a metre here costs.
    rate: f32,
}

/// The corners of the way to `goal` that is least in sight of `eye`, with the first last. `None` if it is too long to find.
pub(crate) fn hidden_route(turn: &Turn, goal: Vec3, eye: Vec3) -> Option<Vec<Vec3>> {
    let mesh = turn.navmesh();
    let origin = turn.standing_place()?;
    let goal = turn.world.terrain().standing_place(goal, turn.body.size.radius)?.position();
    let cell_of = |place: Vec3| ((place - origin.position()) / SPACING).round().as_ivec3().to_array();
    let rate_at = |place: Vec3| {
        if turn.world.terrain().is_clear(eye, place + Vec3::Y * turn.body.size.eye_height) {
            EXPOSURE_COST
        } else {
            1.0
        }
    };
    let mut points = vec![Point { place: origin, parent: None, cost: 0.0, rate: 1.0 }];
    let mut numbers = BTreeMap::from([(cell_of(origin.position()), 0)]);
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((_, number))) = open.pop().filter(|_| points.len() < MAX_POINTS) {
        let Point { place: from, cost, .. } = points[number];
        let here = from.position();
        if here.distance(goal) < 1.5 * SPACING && mesh.walk(from, goal).position().distance(goal) < 0.1 {
            return Some(corners(&points, number));
        }
        let [x, _, z] = cell_of(here).map(|cell| cell as f32);
        for [east, south] in DIRECTIONS {
            let wanted = (origin.position() + Vec3::new(x + east, 0.0, z + south) * SPACING).with_y(here.y);
            let place = mesh.walk(from, wanted);
            let there = place.position();
            // A point that a wall has pushed aside still counts, so that the lattice gets through a doorway.
            if there.xz().distance(wanted.xz()) > 0.49 * SPACING {
                continue;
            }
            let next = *numbers.entry(cell_of(there)).or_insert_with(|| {
                points.push(Point { place, parent: None, cost: f32::INFINITY, rate: rate_at(there) });
                points.len() - 1
            });
            let cost = cost + here.distance(there) * points[next].rate;
            if cost < points[next].cost {
                points[next] = Point { place, parent: Some(number), cost, ..points[next] };
                open.push(Reverse(((cost + there.distance(goal)).to_bits(), next)));
            }
        }
    }
    None
}

/// The points at which the way back from `last` turns.
fn corners(points: &[Point], last: usize) -> Vec<Vec3> {
    let way: Vec<Vec3> =
        std::iter::successors(Some(last), |at| points[*at].parent).map(|at| points[at].place.position()).collect();
    let turns = |leg: &&[Vec3]| (leg[1] - leg[0]).normalize_or_zero().dot((leg[2] - leg[1]).normalize_or_zero()) < 0.95;
    way.windows(3).filter(turns).map(|leg| leg[1]).collect()
}
