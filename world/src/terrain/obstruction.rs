//! Naming what is in the way of a walk or of a ray, for the trace.

use super::scenery::rect_round;
use super::state::Terrain;
use crate::buckets::grown;
use crate::name::Name;
use crate::navmesh::{NavMesh, NavPoint};
use crate::obstacle::Obstacle;
use crate::ray::Ray;
use glam::{Vec3, Vec3Swizzles};
use std::fmt;

/// How far from the ground either end of a walk may be. Metres.
const REACH: f32 = 2.0;
/// How far round the two ends of a walk obstacles are looked for. Metres.
const MARGIN: f32 = 40.0;
/// How many of those are tried, with the nearest to the ends first.
const MAX_TRIED: usize = 64;
/// The height at which a wall is looked for. Metres.
const KNEE: f32 = 0.5;

/// What is in the way.
#[derive(Clone, Debug, PartialEq)]
pub enum Obstruction {
    /// One of the layout's obstacles.
    Obstacle(Name),
    /// A door that isn't open.
    Door(Name),
    /// A link that would lead there is switched off.
    ClosedLink(Name),
    /// The level's own triangles or cells, at this point.
    Wall(Vec3),
    /// No wall is in the way, but the ground doesn't join up.
    Gap,
    /// There is no ground near this point.
    NoGround(Vec3),
}

impl Terrain {
    /// The first thing that stops sight from one point to another.
    #[doc(hidden)]
    pub fn sight_obstruction(&self, from: Vec3, to: Vec3) -> Option<Obstruction> {
        let (direction, length) = (to - from).normalize_and_length();
        let ray = Ray::new(from, direction);
        let wall = self.data().scenery.cast(ray, length);
        let near = self.data().obstacles.within(rect_round(from, to)).filter(|obstacle| obstacle.blocks_sight);
        let hits = near.filter_map(|obstacle| Some((obstacle.hit(ray)?, obstacle)));
        match hits.filter(|(hit, _)| *hit <= wall.unwrap_or(length)).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((_, obstacle)) => self.name_of(obstacle),
            None => wall.map(|hit| Obstruction::Wall(from + direction * hit)),
        }
    }

    /// What most likely keeps an agent of this radius from walking between two points that aren't
    /// [connected](Self::connects).
    #[doc(hidden)]
    pub fn walk_obstruction(&self, from: Vec3, to: Vec3, radius: f32) -> Obstruction {
        let mesh = self.navmesh_for(radius);
        let ground = |point: Vec3| mesh.nearest(point, REACH);
        let found = match (ground(from), ground(to)) {
            (Some(start), Some(goal)) => {
                self.closed_link(mesh, start, goal).or_else(|| self.separating_obstacle(mesh, start, goal))
            }
            _ if self.is_unloaded(from) || self.is_unloaded(to) => {
                let [from, to] = [from, to].map(|feet| feet + Vec3::Y * KNEE);
                let ray = Ray::through(from, to);
                let near = self.data().obstacles.within(rect_round(from, to));
                near.filter(|it| it.blocks_movement && it.hit(ray).is_some()).find_map(|it| self.name_of(it))
            }
            (None, _) => Some(Obstruction::NoGround(from)),
            (_, None) => {
                let mut covers = self.data().obstacles.within([to.xz(); 2]).filter(|it| it.blocks_movement);
                Some(covers.find_map(|it| self.name_of(it)).unwrap_or(Obstruction::NoGround(to)))
            }
        };
        let wall = || {
            let ray = Ray::through(from + Vec3::Y * KNEE, to + Vec3::Y * KNEE);
            let hit = self.data().scenery.cast(ray, from.distance(to))?;
            Some(Obstruction::Wall(from.move_towards(to, hit)))
        };
        found.or_else(wall).unwrap_or(Obstruction::Gap)
    }

    fn closed_link(&self, mesh: &NavMesh, start: NavPoint, goal: NavPoint) -> Option<Obstruction> {
        let joins = |near: Vec3, far: Vec3| {
            let ends = mesh.nearest(near, REACH).zip(mesh.nearest(far, REACH));
            ends.is_some_and(|(near, far)| mesh.connects(start, near) && mesh.connects(far, goal))
        };
        let mut closed = self.links().filter(|(_, link)| !link.enabled);
        let (name, _) = closed.find(|(_, link)| joins(link.from, link.to) || joins(link.to, link.from))?;
        Some(Obstruction::ClosedLink(name.clone()))
    }

    /// An obstacle that has the start's ground on one side, and on another the goal's. Failing that, one with other ground there,
    /// as the first of two in a row has.
    fn separating_obstacle(&self, mesh: &NavMesh, start: NavPoint, goal: NavPoint) -> Option<Obstruction> {
        let ends = [start, goal].map(|place| place.position());
        let area = grown(rect_round(ends[0], ends[1]), MARGIN);
        let mut near: Vec<&Obstacle> = self.data().obstacles.within(area).filter(|it| it.blocks_movement).collect();
        near.sort_by_key(|it| {
            (it.position.distance(ends[0]).min(it.position.distance(ends[1])).to_bits(), it.sort_key())
        });

        let mut second_best = None;
        for obstacle in near.into_iter().take(MAX_TRIED) {
            let [min, max] = obstacle.footprint_bounds(mesh.agent_radius());
            let mut sides = mesh.places_around(obstacle.position, min.distance(max) / 2.0 + mesh.agent_radius(), REACH);
            let up = Vec3::Y * KNEE;
            sides.retain(|side| self.is_clear_of_walls(obstacle.position + up, side.position() + up));
            let (reached, beyond): (Vec<_>, Vec<_>) = sides.into_iter().partition(|side| mesh.connects(start, *side));
            if reached.is_empty() || beyond.is_empty() {
                continue;
            }
            if beyond.into_iter().any(|side| mesh.connects(side, goal)) {
                return self.name_of(obstacle);
            }
            second_best.get_or_insert(obstacle);
        }
        self.name_of(second_best?)
    }

    /// The index of obstacles holds no names, so this goes through the layout.
    fn name_of(&self, obstacle: &Obstacle) -> Option<Obstruction> {
        let layout = self.layout();
        let own = layout.obstacles.iter().find(|(_, other)| *other == obstacle);
        let door = || layout.doors.iter().find(|(_, door)| door.leaf().position == obstacle.position);
        own.map(|(name, _)| Obstruction::Obstacle(name.clone()))
            .or_else(|| door().map(|(name, _)| Obstruction::Door(name.clone())))
    }
}

/// Writes it as a noun, such as "the obstacle `cart`".
impl fmt::Display for Obstruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns a negative zero into a plain one.
        let rounded = |point: &Vec3| (*point * 10.0).round() / 10.0 + Vec3::ZERO;
        match self {
            Self::Obstacle(name) => write!(f, "the obstacle `{name}`"),
            Self::Door(name) => write!(f, "the door `{name}`"),
            Self::ClosedLink(name) => write!(f, "the link `{name}`, which is switched off"),
            Self::Wall(point) => write!(f, "a wall at {}", rounded(point)),
            Self::Gap => write!(f, "a gap or a step in the ground"),
            Self::NoGround(point) => write!(f, "the lack of a navmesh within {REACH} m of {}", rounded(point)),
        }
    }
}
