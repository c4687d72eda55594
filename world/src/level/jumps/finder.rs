//! Looking out from the edges of the navmesh for places to land.
//!
//! The search only looks ahead and down. A jump up is the way back along a link that was found from above.

use super::clearance::Clearance;
use super::ground::{Extent, Ground};
use super::selection::{Jump, Selection};
use crate::level::Level;
use crate::navmesh::{BakeSettings, Link, NavPoint};
use glam::{Vec3, Vec3Swizzles};

/// How far apart the places along an edge are from which a jump is tried. Metres.
const TAKEOFF_SPACING: f32 = 0.25;
/// How far apart the places ahead are at which a landing is tried. Metres.
const LANDING_SPACING: f32 = 0.1;
/// How many places are tried on each floor ahead. The first is at the rim of the mesh, where the body may not fit.
const TRIES_PER_FLOOR: u32 = 4;
/// How far a falling body stays from the ledge that it left. Metres.
const LEDGE_MARGIN: f32 = 0.05;
/// How far a height may be over its limit, so that rounding doesn't lose a ledge of exactly that height. Metres.
const HEIGHT_TOLERANCE: f32 = 0.01;

/// The drops and jumps that the settings allow in a level. The same level and settings always give the same ones.
pub(in crate::level) fn find_links(level: &Level, settings: &BakeSettings) -> Vec<Link> {
    if settings.agent_max_drop.max(settings.agent_max_jump).max(settings.agent_max_jump_height) == 0.0 {
        return Vec::new();
    }
    let finder = JumpFinder::new(level, settings);
    let mut selection = Selection::new(level.navmesh());
    for [start, end] in level.navmesh().walls() {
        let along = (end - start).xz();
        let Some(outward) = Vec3::new(along.y, 0.0, -along.x).try_normalize() else { continue };
        let count = (along.length() / TAKEOFF_SPACING).ceil();
        for at in 0..count as u32 {
            if let Some(takeoff) = finder.takeoff(start.lerp(end, (at as f32 + 0.5) / count), outward) {
                finder.offer_jumps(&takeoff, &mut selection);
            }
        }
    }
    selection.into_links()
}

/// A place at the edge of the mesh that has a ledge in front of it.
struct Takeoff {
    place: NavPoint,
    /// The point of the level's floor at that place.
    feet: Vec3,
    /// The level unit vector that points over the ledge.
    forward: Vec3,
    ledge: Extent,
}

impl Takeoff {
    /// The point at the height of the ledge that is `distance` metres ahead.
    fn ahead(&self, distance: f32) -> Vec3 {
        (self.feet + self.forward * distance).with_y(self.ledge.height)
    }
}

/// A place on the mesh in front of a takeoff.
struct Landing {
    place: NavPoint,
    /// The point of the level's floor at that place.
    feet: Vec3,
    /// How far it is from the takeoff, as seen from above. Metres.
    distance: f32,
}

/// A level, and the limits of the agent that jumps in it. All lengths are in metres.
struct JumpFinder<'a> {
    level: &'a Level,
    ground: Ground<'a>,
    body: Clearance<'a>,
    max_gap: f32,
    max_rise: f32,
    max_fall: f32,
    /// The farthest that the mesh is taken to stop short of the end of the ground.
    max_inset: f32,
}

impl<'a> JumpFinder<'a> {
    fn new(level: &'a Level, settings: &BakeSettings) -> Self {
        let radius = settings.agent_radius;
        let height = settings.agent_height;
        // Rays need to start a little above the floor, even for an agent that takes no steps.
        let step = settings.agent_max_climb.max(0.05).min(height / 2.0);
        let max_rise = settings.agent_max_jump_height.max(settings.agent_max_climb) + HEIGHT_TOLERANCE;
        Self {
            level,
            ground: Ground { level, step },
            body: Clearance { level, radius, height, step },
            max_gap: settings.agent_max_jump,
            max_rise,
            max_fall: max_rise.max(settings.agent_max_drop + HEIGHT_TOLERANCE),
            max_inset: radius + radius.max(0.75).max(settings.cell_size * 3.0),
        }
    }

    /// The takeoff at a point on the edge of the mesh, if the ground falls away in front of it.
    fn takeoff(&self, point: Vec3, outward: Vec3) -> Option<Takeoff> {
        let feet = self.ground.below(point, self.ground.step * 2.0)?;
        let first = self.ground.ledge(feet, outward, self.max_inset)?;
        // The mesh's edges follow a ledge only roughly, and in a doorway hardly at all.
        let forward = self.ground.facing(feet, outward, first).unwrap_or(outward);
        let ledge = self.ground.ledge(feet, forward, self.max_inset)?;
        Some(Takeoff { place: self.place_at(feet)?, feet, forward, ledge })
    }

    /// Offers a jump to each floor in front of a takeoff, such as the alley below and the roof beyond it.
    fn offer_jumps(&self, takeoff: &Takeoff, selection: &mut Selection) {
        let nearest = self.clear_of_ledge(takeoff);
        let reach = takeoff.ledge.distance + self.max_gap.max(self.body.radius) + self.max_inset;
        let mut floor_height = None;
        let mut tries_left = 0;
        for at in 0..=((reach - nearest) / LANDING_SPACING) as u32 {
            let Some(landing) = self.landing(takeoff, nearest + at as f32 * LANDING_SPACING) else {
                floor_height = None;
                continue;
            };
            if floor_height.is_none_or(|last: f32| (landing.feet.y - last).abs() > self.ground.step) {
                tries_left = TRIES_PER_FLOOR;
            }
            floor_height = Some(landing.feet.y);
            if tries_left == 0 {
                continue;
            }
            let two_way = takeoff.ledge.height - landing.feet.y <= self.max_rise;
            let jump = Jump { from: takeoff.place, to: landing.place, two_way };
            if selection.covers(jump) {
                tries_left = 0;
            } else if self.is_possible(takeoff, &landing) {
                selection.offer(jump);
                tries_left = 0;
            } else {
                tries_left -= 1;
            }
        }
    }

    /// The landing `distance` metres in front of a takeoff, if the first surface there is walkable and not too low.
    fn landing(&self, takeoff: &Takeoff, distance: f32) -> Option<Landing> {
        let feet = self.ground.below(takeoff.ahead(distance), self.max_fall)?;
        Some(Landing { place: self.place_at(feet)?, feet, distance })
    }

    /// The place on the mesh at a point of the floor. On stairs and rough ground their heights differ a little.
    fn place_at(&self, feet: Vec3) -> Option<NavPoint> {
        self.level.navmesh().project(feet, 0.01, self.ground.step.max(self.body.height / 6.0))
    }

    /// How far in front of a takeoff the whole body has passed the ledge.
    fn clear_of_ledge(&self, takeoff: &Takeoff) -> f32 {
        takeoff.ledge.distance + self.body.radius + LEDGE_MARGIN
    }

    /// Whether the gap is narrow enough, the body has room, and neither end is inside a solid.
    fn is_possible(&self, takeoff: &Takeoff, landing: &Landing) -> bool {
        let beyond_ledge = landing.distance - takeoff.ledge.distance;
        let ground_before = self.ground.extent(landing.feet, -takeoff.forward, beyond_ledge.min(self.max_inset));
        let gap = beyond_ledge - ground_before.distance;
        // The foot of a ledge needn't be right below it, so that a plinth or a leaning wall doesn't prevent a drop.
        let is_drop = gap <= self.body.radius && takeoff.ledge.height - landing.feet.y > self.ground.step;
        let leeway = if is_drop { self.body.radius } else { 0.0 };
        let fall_distance = landing.distance.min(self.clear_of_ledge(takeoff) + leeway);
        (is_drop || (self.max_gap > 0.0 && gap <= self.max_gap))
            && self.has_room(takeoff, landing, fall_distance)
            && !self.level.encloses(takeoff.feet)
            && !self.level.encloses(landing.feet)
    }

    /// Whether the body can go out over the ledge for `fall_distance` metres, fall from there onto the straight line
    /// between the two ends, and follow that line to the landing. Most drops fall right onto the landing.
    fn has_room(&self, takeoff: &Takeoff, landing: &Landing, fall_distance: f32) -> bool {
        let on_line = takeoff.feet.lerp(landing.feet, fall_distance / landing.distance);
        let outside = on_line.with_y(on_line.y.max(takeoff.feet.y).max(takeoff.ledge.height));
        self.body.can_cross(takeoff.feet, outside, takeoff.forward)
            && self.body.can_fall(outside, on_line, takeoff.forward)
            && (fall_distance == landing.distance || self.body.can_cross(on_line, landing.feet, takeoff.forward))
    }
}
