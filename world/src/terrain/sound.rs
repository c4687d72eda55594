//! How a sound gets to a listener: straight, round corners and through doors, or muffled through walls and floors.

use super::state::Terrain;
use crate::body::Body;
use crate::navmesh::{Area, NavPoint, Path, PathFinder, PathOptions};
use crate::ray::Ray;
use glam::{Vec3, Vec3Swizzles};

/// The share of a sound that gets through a wall or a floor.
const THROUGH_WALL: f32 = 0.2;
/// The share that gets through a shut door, or an obstacle that blocks sound.
const THROUGH_DOOR: f32 = 0.4;
/// The share that gets round a right angle.
const ROUND_CORNER: f32 = 0.75;
/// A sound that has been muffled to less than this share of its strength isn't heard.
const FAINTEST: f32 = 0.05;
/// Surfaces that are within this of each other are the two sides of one wall. Metres.
const WALL_DEPTH: f32 = 0.6;
/// How high above the ground a sound travels, which takes it over furniture and low walls. Metres.
const TRAVEL_HEIGHT: f32 = 1.5;
/// A sound on the ground is lifted by this much, so that the ground itself isn't in its way. Metres.
const LIFT: f32 = 0.05;
/// How far a sound may be above the ground that it travels over. Metres.
const HIGHEST: f32 = 4.0;
/// A way round that is longer than the straight line by less than this factor still points to the source.
const SLIGHT_DETOUR: f32 = 1.05;
/// A sound seems to come from this far round its last corner, so that one who goes there can see along its way. Metres.
const PAST_CORNER: f32 = 2.0;
/// The most steps that the search for a way round may take.
const SEARCH_STEPS: u32 = 1024;

/// A sound as it arrives at a listener.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeardSound {
    /// The share of the sound's strength that is left. 0 to 1.
    pub share: f32,
    /// How far it has travelled. Metres.
    pub distance: f32,
    /// Where it seems to come from: its source, just round the last corner or door on its way, or the wall that it came through.
    pub position: Vec3,
}

impl Terrain {
    /// How a sound arrives that is made at `source` and carries `radius` metres in the open. It takes the loudest way.
    pub fn hear(&self, source: Vec3, radius: f32, listener: &Body, finder: &mut PathFinder) -> Option<HeardSound> {
        let distance = source.distance(listener.position);
        let in_the_open = 1.0 - distance / radius;
        if in_the_open.is_nan() || in_the_open <= 0.0 {
            return None;
        }
        let ear = listener.eye();
        let low = source + Vec3::Y * LIFT;
        let high = low.with_y(low.y.max(ear.y.min(source.y + TRAVEL_HEIGHT)));
        if self.carries_sound(low, ear)
            || (high != low && self.carries_sound(high, ear) && self.carries_sound(low, high))
        {
            return Some(HeardSound { share: in_the_open, distance, position: source });
        }
        let (share, position) = self.transmit(low, ear);
        let through = HeardSound { share: share * in_the_open, distance, position };
        let round = self.go_round(low, radius, listener, finder).filter(|round| round.share >= through.share);
        Some(round.unwrap_or(through)).filter(|heard| heard.share >= FAINTEST)
    }

    /// Whether no wall, shut door or obstacle muffles a sound on the straight line between two points.
    pub fn carries_sound(&self, from: Vec3, to: Vec3) -> bool {
        self.hits(from, to, |obstacle| obstacle.blocks_sound).next().is_none() && self.is_clear_of_walls(from, to)
    }

    /// The share of a sound that gets through all that lies on a straight line, and where it comes out of the last of that.
    fn transmit(&self, source: Vec3, ear: Vec3) -> (f32, Vec3) {
        /// The place that is given for the sound is this far in front of the surface. Metres.
        const CLEARANCE: f32 = 0.3;
        let (direction, length) = (source - ear).normalize_and_length();
        let mut share = 1.0;
        let mut nearest = length + CLEARANCE;
        for hit in self.hits(ear, source, |obstacle| obstacle.blocks_sound) {
            share *= THROUGH_DOOR;
            nearest = nearest.min(hit);
        }
        let mut passed = 0.0;
        while share >= FAINTEST
            && passed < length
            && let Some(hit) = self.data().scenery.cast(Ray::new(ear + direction * passed, direction), length - passed)
        {
            share *= THROUGH_WALL;
            nearest = nearest.min(passed + hit);
            passed += hit + WALL_DEPTH;
        }
        (share, ear + direction * (nearest - CLEARANCE).max(0.0))
    }

    /// The sound as it arrives by the shortest way on foot, with every door counted as a way.
    fn go_round(&self, source: Vec3, radius: f32, listener: &Body, finder: &mut PathFinder) -> Option<HeardSound> {
        let from = self.ground_under(source)?;
        let to = self.standing_place(listener.position, 0.0)?;
        let mesh = self.navmesh_for(0.0);
        if !mesh.has_links() && !mesh.connects(from, to) {
            return None;
        }
        finder.begin(mesh, from, to, &PathOptions::default().cost(Area::WATER, 1.0).cost(Area::HAZARD, 1.0));
        let mut budget = SEARCH_STEPS;
        let path = finder.resume(mesh, &mut budget).filter(|path| path.unreachable().is_none())?;
        let straight = source.distance(listener.position);
        let distance = path.length().max(straight);
        let share = (1.0 - distance / radius) * self.share_along(&path);
        let is_nearly_straight = distance < SLIGHT_DETOUR * straight && path.crossings().is_empty();
        // Of the points that the listener has a line to, the first on the sound's way is the farthest from it.
        let is_open = |point: &Vec3| self.carries_sound(*point + Vec3::Y * TRAVEL_HEIGHT, listener.eye());
        let corner = path.points().iter().position(is_open).filter(|_| !is_nearly_straight);
        let position = corner.and_then(|corner| just_before_end(&path.points()[..=corner]));
        Some(HeardSound { share, distance, position: position.unwrap_or(source) })
    }

    /// The share of a sound that the corners and the doors on a path let by.
    fn share_along(&self, path: &Path) -> f32 {
        let points = path.points();
        let mut share = 1.0;
        for turn in points.windows(3) {
            let [before, after] = [turn[1] - turn[0], turn[2] - turn[1]].map(|leg| leg.xz().normalize_or_zero());
            let right_angles = libm::acosf(before.dot(after).clamp(-1.0, 1.0)) / std::f32::consts::FRAC_PI_2;
            share *= libm::powf(ROUND_CORNER, right_angles);
        }
        for leg in points.windows(2) {
            let [from, to] = [leg[0], leg[1]].map(|point| point + Vec3::Y * TRAVEL_HEIGHT);
            for _ in self.hits(from, to, |obstacle| obstacle.blocks_sound) {
                share *= THROUGH_DOOR;
            }
        }
        share
    }

    fn ground_under(&self, point: Vec3) -> Option<NavPoint> {
        let drop = self.data().scenery.cast(Ray::new(point, Vec3::NEG_Y), HIGHEST).unwrap_or(0.0);
        self.standing_place(point - Vec3::Y * drop, 0.0)
    }
}

/// The place on a line of points that is `PAST_CORNER` before its end, if the line is that long.
fn just_before_end(points: &[Vec3]) -> Option<Vec3> {
    let mut left = PAST_CORNER;
    for leg in points.windows(2).rev() {
        let length = leg[0].distance(leg[1]);
        if left <= length {
            return Some(leg[1].move_towards(leg[0], left));
        }
        left -= length;
    }
    None
}
