//! Planning one leg of a dormant NPC's way: as far as its goal, the next link, or the border of an unloaded chunk.

use super::reach::Destination;
use super::scenery::rect_round;
use super::state::Terrain;
use super::unloaded::{ChunkPlace, REACH};
use crate::body::Size;
use crate::door::{Door, DoorState};
use crate::navmesh::{Crossing, LinkCosts, PathFinder, PathOptions, Unreachable};
use crate::ray::Ray;
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A goal that can't be stood on is in reach from this far beyond one's own body. Metres.
const ARM: f32 = 1.0;
/// How far inside its reach a leg ends. Metres.
const MARGIN: f32 = 0.05;

/// A stretch of plain walking.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Leg {
    /// Its turns and its end, with the last first.
    pub corners: Vec<Vec3>,
    /// What lies at its end.
    pub end: LegEnd,
}

/// What lies at the end of a [`Leg`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum LegEnd {
    /// The goal is in reach.
    Goal,
    /// There is no way to get nearer.
    Short(Option<Unreachable>),
    /// A link or a door begins.
    Link(Box<Crossing>),
    /// The way goes on at this place in the next chunk.
    Border(Vec3),
}

/// Plans legs for one traveller.
pub struct LegPlanner<'a> {
    /// The ground.
    pub terrain: &'a Terrain,
    /// The scratch space for searching.
    pub finder: &'a mut PathFinder,
    /// The traveller's size.
    pub size: Size,
    /// Where the traveller may go.
    pub options: &'a PathOptions,
    /// The links that the traveller keeps off.
    pub costs: &'a LinkCosts,
    /// Whether the traveller can open a door that is locked.
    pub may_unlock: &'a dyn Fn(&Door) -> bool,
}

impl std::fmt::Debug for LegPlanner<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LegPlanner").field("size", &self.size).finish_non_exhaustive()
    }
}

impl Leg {
    /// The line that is walked from `start` to the leg's end.
    pub fn points_from(&self, start: Vec3) -> impl Iterator<Item = Vec3> + Clone {
        std::iter::once(start).chain(self.corners.iter().rev().copied())
    }

    fn along(points: impl DoubleEndedIterator<Item = Vec3>, end: LegEnd) -> Self {
        Self { corners: points.rev().collect(), end }
    }

    /// Has the leg end as soon as its last straight stretch has the destination in reach.
    fn stop_within_reach(&mut self, destination: &Destination) {
        if let [end, before, ..] = &mut self.corners[..] {
            let slack = destination.reach - MARGIN - end.xz().distance(destination.position.xz());
            *end = end.move_towards(*before, slack.max(0.0));
        }
    }
}

impl LegPlanner<'_> {
    /// The first leg of the way to a destination. `None` if either end has no ground near.
    pub fn plan(&mut self, from: Vec3, destination: &Destination) -> Option<Leg> {
        let border = self.terrain.border_towards(from, self.size.radius, destination);
        let target = border.map_or(*destination, |border| Destination::new(border.exit, 0.0));
        let mut leg = match self.terrain.unloaded_place(from) {
            Some(start) => self.through_unloaded_chunk(start, &target)?,
            None => self.over_loaded_ground(from, &target)?,
        };
        match (border, &leg.end) {
            (Some(border), LegEnd::Goal) => leg.end = LegEnd::Border(border.entry),
            (None, LegEnd::Goal) => leg.stop_within_reach(destination),
            _ => {}
        }
        Some(leg)
    }

    fn over_loaded_ground(&mut self, from: Vec3, destination: &Destination) -> Option<Leg> {
        let mesh = self.terrain.navmesh_for(self.size.radius);
        let start = self.terrain.standing_place(from, self.size.radius)?;
        let approach = self.terrain.approach(start.position(), self.size, destination)?;
        self.finder.begin_nearest(mesh, start, &approach.places, self.options, self.costs);
        let mut unlimited = u32::MAX;
        let mut path = self.finder.resume(mesh, &mut unlimited)?;

        let is_short = path.unreachable().is_some() || !approach.is_in_reach;
        let on_foot = if is_short { LegEnd::Short(path.unreachable()) } else { LegEnd::Goal };
        let end = path.stop_at_link().map_or(on_foot, |crossing| LegEnd::Link(Box::new(crossing)));
        Some(Leg::along(path.points().iter().copied(), end))
    }

    fn through_unloaded_chunk(&mut self, start: ChunkPlace, destination: &Destination) -> Option<Leg> {
        let ChunkPlace { chunk, local, .. } = start;
        let wanted = chunk.placement().to_local(destination.position);
        let in_reach = start.mesh.nearest(wanted, destination.reach.max(REACH));
        let goal = in_reach.or_else(|| start.mesh.nearest(wanted, wanted.distance(local.position()) + REACH))?;
        let path = self.finder.find_with(start.mesh, local, goal, self.options);
        let mut points: Vec<Vec3> = path.points().iter().map(|&point| chunk.to_world(point)).collect();

        if let Some(at) = points.windows(2).position(|line| self.meets_locked_door(line[0], line[1])) {
            points.truncate(at + 1);
            return Some(Leg::along(points.into_iter(), LegEnd::Short(Some(Unreachable::Barred))));
        }
        let gap = *points.last()? - destination.position;
        let is_beside_goal = gap.xz().length() <= destination.reach.max(self.size.radius + ARM) && gap.y.abs() <= REACH;
        let end = if (in_reach.is_some() && path.unreachable().is_none()) || is_beside_goal {
            LegEnd::Goal
        } else {
            LegEnd::Short(path.unreachable())
        };
        Some(Leg::along(points.into_iter(), end))
    }

    /// Whether a straight walk leads through a door that the traveller can't open. An unloaded chunk's mesh knows no doors.
    fn meets_locked_door(&self, from: Vec3, to: Vec3) -> bool {
        if self.terrain.data().obstacles.within(rect_round(from, to)).next().is_none() {
            return false;
        }
        let (direction, length) = (to - from).normalize_and_length();
        let ray = Ray::new(from + Vec3::Y * 0.5 * self.size.height, direction);
        let locked = self.terrain.layout().doors.values().filter(|door| door.state == DoorState::Locked);
        locked.filter(|door| !(self.may_unlock)(door)).filter_map(|door| door.leaf().hit(ray)).any(|hit| hit <= length)
    }
}
