//! The one rule for goals: where someone has to stand for a goal to be in reach.

use super::state::Terrain;
use crate::body::Size;
use crate::navmesh::{NavPoint, PathGoal};
use crate::ray::Ray;
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

/// How far off the navmesh a goal may be, and still be reached from the nearest place. Metres.
const MAX_OFF_MESH: f32 = 2.0;
/// A goal that is farther off than that, by up to this, is still walked towards. Metres.
const MAX_APPROACHED: f32 = 15.0;
/// A goal that can't be stood on is in reach from this far beyond one's own body. Metres.
const ARM: f32 = 1.0;
/// A goal is in reach up to this far below the feet, or as far above them if one is no taller. Metres.
const STOREY: f32 = 2.0;
/// The height at which a fence is in the way, and within which a goal is on the ground. Metres.
const KNEE: f32 = 0.5;
/// Up to this reach, a goal on the navmesh is only ever approached over its own ground. Metres.
const SHORT_REACH: f32 = 1.5;
/// The most places that are tried for a line to the goal, and the most that paths are compared for.
const MAX_TRIED: usize = 48;
const MAX_PLACES: usize = 4;

/// Something to get to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Destination {
    /// The place, or the feet of a body.
    pub position: Vec3,
    /// How near is near enough, from centre to centre as seen from above. Metres.
    pub reach: f32,
    /// The height of the body, or 0 for a place. Metres.
    pub height: f32,
}

impl Destination {
    /// A place, to be come within `reach` metres of.
    pub const fn new(position: Vec3, reach: f32) -> Self {
        Self { position, reach, height: 0.0 }
    }
}

/// The places to choose between for a destination.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Approach {
    /// One place on each side from which it can be come at. There is at least one.
    pub places: SmallVec<[PathGoal; MAX_PLACES]>,
    /// Whether to stand there is to have reached it. If not, they are only as near as anyone can get.
    pub is_in_reach: bool,
}

impl Terrain {
    /// Whether a destination is in reach for someone of this size, whose feet are here.
    ///
    /// It has to be near enough, on their storey, and behind no wall or obstacle but the one that it is in. A low fence
    /// is reached over only if there is no way round it.
    pub fn is_in_reach(&self, feet: Vec3, size: Size, destination: &Destination) -> bool {
        if feet.xz().distance(destination.position.xz()) > destination.reach {
            return false;
        }
        self.has_line_to(feet, size, destination)
            || self.lifted(destination, size).is_some_and(|lifted| self.has_line_to(feet, size, &lifted))
    }

    /// The places from which someone who is at `from` may reach a destination. `None` if no ground is near it.
    pub fn approach(&self, from: Vec3, size: Size, destination: &Destination) -> Option<Approach> {
        let mesh = self.navmesh_for(size.radius);
        let Destination { position, reach, .. } = *destination;
        let with_slack =
            |place: NavPoint| PathGoal::new(place, (reach - place.position().xz().distance(position.xz())).max(0.0));
        let only = |place: NavPoint, is_in_reach: bool| Approach { places: smallvec![with_slack(place)], is_in_reach };
        let ground = mesh.project(position, 0.01, KNEE);
        if let Some(ground) = ground {
            let start = mesh.nearest(from, MAX_OFF_MESH);
            let is_plain = |start| {
                if reach <= SHORT_REACH { mesh.connects(start, ground) } else { mesh.is_straight_walk(start, ground) }
            };
            if start.is_none_or(is_plain) {
                return Some(only(ground, true));
            }
        }

        // Ground that is cut off, such as the top of a table, is come at from beside it.
        let range = if ground.is_some() && reach == 0.0 { 0.0 } else { reach.max(MAX_OFF_MESH) };
        let mut around = mesh.places_around(position, range, highest_reach(size));
        let distance = |place: &NavPoint| place.position().xz().distance(position.xz());
        // The bits of floats that aren't negative sort as the floats do.
        let rank = |place: &NavPoint| (distance(place) + 0.5 * place.position().distance(from)).to_bits();
        around.sort_by_cached_key(rank);
        around.truncate(MAX_TRIED);
        let mut places: SmallVec<[PathGoal; MAX_PLACES]> = SmallVec::new();
        for limit in [reach.max(size.radius + ARM), range] {
            for &place in around.iter().filter(|place| distance(place) <= limit) {
                let is_new = || places.iter().all(|kept| !mesh.is_straight_walk(kept.place, place));
                if places.len() < MAX_PLACES && is_new() && self.has_line_to(place.position(), size, destination) {
                    places.push(with_slack(place));
                }
            }
            if !places.is_empty() {
                return Some(Approach { places, is_in_reach: true });
            }
        }
        // A goal that is given a little too high or too low means the ground there.
        let near = mesh.nearest(position, reach.max(MAX_OFF_MESH));
        if let Some(ground) = near.filter(|place| distance(place) <= size.radius) {
            return Some(only(ground, true));
        }
        // A goal in an unloaded chunk has ground of its own, however far the loaded ground ends from it.
        let farthest = reach + MAX_APPROACHED + if self.is_unloaded(position) { from.distance(position) } else { 0.0 };
        let nearest = near.or_else(|| mesh.nearest(position, farthest))?;
        let sides = mesh.places_around(position, distance(&nearest) + size.radius, highest_reach(size));
        Some(only(sides.into_iter().min_by_key(rank).unwrap_or(nearest), false))
    }

    /// Whether nothing but distance keeps a destination out of reach.
    fn has_line_to(&self, feet: Vec3, size: Size, destination: &Destination) -> bool {
        let Destination { position, height, .. } = *destination;
        if !(-STOREY..highest_reach(size)).contains(&(position.y - feet.y)) {
            return false;
        }
        let middle = position + Vec3::Y * (0.6 * height).max(0.1);
        let knee = feet + Vec3::Y * KNEE;
        let is_level = (position.y - feet.y).abs() < KNEE;
        if is_level && self.is_open_to(knee, position + Vec3::Y * KNEE, feet.y) {
            return true;
        }
        let has_way_round = || {
            let mesh = self.navmesh_for(size.radius);
            let ends = mesh.nearest(feet, KNEE).zip(mesh.project(position, size.radius, KNEE));
            ends.is_some_and(|(from, to)| mesh.connects(from, to) && !mesh.is_straight_walk(from, to))
        };
        let eye = feet + Vec3::Y * size.eye_height;
        (self.is_open_to(eye, middle, feet.y) || self.is_open_to(knee, middle, feet.y)) && !has_way_round()
    }

    /// Whether the line to `to` meets no wall and no obstacle, other than the one that `to` is in. `ground` is the height
    /// of the floor.
    fn is_open_to(&self, from: Vec3, to: Vec3, ground: f32) -> bool {
        const SAMPLES: u8 = 6;
        if self.hits(to, from, |obstacle| obstacle.blocks_movement).any(|distance| distance > 0.0) {
            return false;
        }
        let (direction, length) = (to - from).normalize_and_length();
        let Some(hit) = self.data().scenery.cast(Ray::new(from, direction), length) else { return true };
        let is_inside = |sample: u8| {
            let share = f32::from(sample) / f32::from(SAMPLES);
            self.encloses((from + direction * (length + (hit - length) * share)).with_y(ground))
        };
        length - hit < 0.05 || (0..SAMPLES).all(is_inside)
    }

    /// The destination on the ground above it, if it has been given below all ground.
    fn lifted(&self, destination: &Destination, size: Size) -> Option<Destination> {
        let below = destination.position;
        let place = self.navmesh_for(size.radius).project(below, 0.01, MAX_OFF_MESH)?.position();
        let has_floor =
            || self.data().scenery.cast(Ray::new(below + Vec3::Y * 0.1, Vec3::NEG_Y), 2.0 * STOREY).is_some();
        (place.y > below.y && !has_floor()).then_some(Destination { position: place, ..*destination })
    }
}

/// How far above their feet someone reaches. Metres.
fn highest_reach(size: Size) -> f32 {
    STOREY.max(size.height + KNEE)
}
