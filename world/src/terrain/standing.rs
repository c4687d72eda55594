//! Where someone can stand who is off the mesh, as when an obstacle has been dropped on them.

use super::state::Terrain;
use crate::navmesh::NavPoint;
use crate::obstacle::Obstacle;
use crate::ray::Ray;
use glam::{Vec3, Vec3Swizzles};

/// How far from the mesh someone may be who is under no obstacle. Metres.
const REACH: f32 = 2.0;
/// How far someone is moved at most, to get out from under an obstacle or out of a new wall. Metres.
const MAX_REACH: f32 = 162.0;
/// The heights above the ground at which the way out must be free of walls. Metres.
const KNEE: f32 = 0.5;
const CHEST: f32 = 1.3;
/// Ground that is higher or lower than this, and isn't far off, belongs to another storey. Metres.
const STOREY: f32 = 1.5;
/// A metre up or down counts as this many sideways.
const CLIMB_COST: f32 = 3.0;

impl Terrain {
    /// The nearest place on the navmesh for someone of this radius whose feet are at `from`, on their own side of any
    /// wall.
    ///
    /// It is within 2 m, or as far as it takes to get out from under an obstacle. `None` if there is no such place.
    pub fn standing_place(&self, from: Vec3, radius: f32) -> Option<NavPoint> {
        self.standing_place_after(self, from, radius)
    }

    /// As [`standing_place`](Self::standing_place), for someone who stood there in the `old` terrain. If they have been
    /// walled in since, they may leave through the walls that are new.
    pub fn standing_place_after(&self, old: &Self, from: Vec3, radius: f32) -> Option<NavPoint> {
        let mesh = self.navmesh_for(radius);
        let nearest = mesh.nearest(from, REACH);
        let is_straight_under = |place: &NavPoint| place.position().xz().distance(from.xz()) < 1e-3;
        if nearest.is_some_and(|place| is_straight_under(&place) && (place.position().y - from.y).abs() < KNEE) {
            return nearest;
        }
        let cover = self.cover_at(from, mesh.agent_radius(), mesh.headroom());
        // Under an obstacle, the place straight above or below is on another storey.
        let is_usable = |place: &NavPoint| {
            if is_straight_under(place) { cover.is_none() } else { self.is_way_free(from, place.position()) }
        };
        if nearest.as_ref().is_some_and(is_usable) {
            return nearest;
        }

        let is_walled_in = self.encloses(from);
        let farthest =
            cover.map_or(if is_walled_in { 3.0 * REACH } else { REACH }, |width| width + REACH).min(MAX_REACH);
        let cost = |place: &NavPoint| {
            place.position().xz().distance(from.xz()) + CLIMB_COST * (place.position().y - from.y).abs()
        };
        let mut places = Vec::new();
        for reach in std::iter::successors(Some(REACH), |reach| (*reach < farthest).then_some(reach * 3.0)) {
            places = mesh.places_around(from, reach, STOREY.max(reach / 4.0));
            places.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
            if let Some(place) = places.iter().copied().find(is_usable) {
                return Some(place);
            }
        }
        if !is_walled_in {
            // Someone who is under a table has no side of their own. Someone over a hole has.
            let has_floor = self.data().scenery.cast(Ray::new(from + Vec3::Y * KNEE, Vec3::NEG_Y), KNEE + REACH);
            nearest.filter(|_| cover.is_none() && has_floor.is_some())
        } else if self.cells().is_some() {
            places.into_iter().find(|place| old.is_way_free(from, place.position()))
        } else {
            // Nor has someone who is inside a baked level's wall.
            places.first().copied().or(nearest)
        }
    }

    /// The width of the widest obstacle that takes the ground from under an agent of this size, if any does.
    fn cover_at(&self, feet: Vec3, radius: f32, height: f32) -> Option<f32> {
        let near = self.data().obstacles.within([feet.xz() - 1.1 * radius, feet.xz() + 1.1 * radius]);
        let covers = |obstacle: &&Obstacle| {
            let outline = obstacle.footprint(radius);
            obstacle.blocks_movement
                && (obstacle.position.y - height..obstacle.position.y + obstacle.height() + KNEE).contains(&feet.y)
                && outline
                    .iter()
                    .zip(outline.iter().cycle().skip(1))
                    .all(|(a, b)| (b - a).perp_dot(feet.xz() - a) >= 0.0)
        };
        near.filter(covers).map(|it| it.footprint_bounds(radius)).map(|[min, max]| min.distance(max)).reduce(f32::max)
    }

    /// Whether the straight way from one place to another meets no wall, and no obstacle but those that it starts in.
    fn is_way_free(&self, from: Vec3, to: Vec3) -> bool {
        // A place that a game gives may be a little above the ground, or a little below it.
        let from = if (0.0..STOREY).contains(&(to.y - from.y)) { from.with_y(to.y) } else { from };
        [KNEE, CHEST].into_iter().all(|height| {
            let [start, end] = [from, to].map(|feet| feet + Vec3::Y * height);
            let back = Ray::new(end, (start - end).normalize_or_zero());
            // The cell that they stand in may be what has become a wall.
            let is_own_cell = |distance: f32| {
                let point = back.origin + back.direction * (distance + 0.01);
                self.cells().is_some_and(|cells| cells.cell_at(point) == cells.cell_at(start))
            };
            self.data().scenery.cast(back, start.distance(end)).is_none_or(is_own_cell)
                && self.hits(start, end, |obstacle| obstacle.blocks_movement).all(|distance| distance == 0.0)
        })
    }
}
