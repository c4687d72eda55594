//! One member of a crowd: planning its paths, making room, and going back.

use super::agent::{MAKING_ROOM, Mover, Neighbour};
use super::traffic::{JAM_CHECK_EVERY, JAM_RANGE, goal_state, is_worth_switching, jams_among};
use super::walker::{Progress, Walker};
use crate::grid::Grid;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::{Crossing, Path, Unreachable};
use crate::navmesh::point::NavPoint;
use crate::navmesh::search::{LinkCosts, PathFinder, PathOptions};
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Member {
    pub mover: Mover,
    pub walker: Walker,
    pub goal: NavPoint,
    pub progress: Progress,
    pub needs_path: bool,
    /// The place that it goes back to once it has made room.
    pub post: Option<NavPoint>,
    /// The time until it looks for a way round a jam. Seconds.
    #[serde(default)]
    pub until_reconsidering: f32,
    /// This is boxed because steps read the rest of every member, and only planning reads this.
    pub plan: Box<Plan>,
}

/// How a member's paths are planned, and what the last search found besides the path.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Plan {
    pub options: PathOptions,
    /// The link at which the walker's path ends.
    pub link: Option<Crossing>,
    pub unreachable: Option<Unreachable>,
    /// Whether the game has set the member's agility, which otherwise follows its speed.
    #[serde(default)]
    pub has_own_agility: bool,
}

/// Everyone as they were when the step began.
pub(super) struct Others<'a> {
    pub index: &'a Grid<Neighbour>,
    pub widest: f32,
}

impl Others<'_> {
    /// Those whose bodies come within `range` metres of a point, and some more.
    pub fn near(&self, point: Vec3, range: f32) -> impl Iterator<Item = Neighbour> {
        let range = range + self.widest;
        self.index.within([point.xz() - range, point.xz() + range]).copied()
    }
}

impl Member {
    fn is_standing(&self) -> bool {
        matches!(self.progress, Progress::Idle | Progress::Arrived | Progress::AtLink)
    }

    pub fn is_active(&self) -> bool {
        !self.is_standing() || self.post.is_some() || self.walker.velocity() != Vec3::ZERO
    }

    pub fn mover_now(&self) -> Mover {
        if self.post.is_some() { Mover { priority: MAKING_ROOM, ..self.mover } } else { self.mover }
    }

    pub fn make_room_for(&mut self, priority: i8) {
        if self.is_standing() && priority >= self.mover.priority {
            self.post.get_or_insert(self.walker.at());
            self.walker.brake();
            self.walker.make_room();
        }
    }

    pub fn step(&mut self, mesh: &NavMesh, dt: f32, others: &Others, paths: &mut PathFinder) {
        let is_standing = self.is_standing();
        if !is_standing && self.needs_path {
            if !mesh.has_polygon_of(self.walker.at()) || !mesh.has_polygon_of(self.goal) {
                self.progress = Progress::Lost;
                return;
            }
            let path = paths.find_with(mesh, self.walker.at(), self.goal, &self.plan.options);
            self.adopt(path);
        }
        if !is_standing && self.walker.is_held_up() {
            self.reconsider(mesh, dt, others, paths);
        }
        self.mover.goal = goal_state(&self.walker, &self.mover, |point, range| others.near(point, range));
        let mover = self.mover_now();
        let neighbours = others.near(self.walker.at().position, mover.radius + self.walker.search_gap(&mover, dt));
        let progress = self.walker.step(mesh, mover, dt, neighbours);
        if is_standing {
            return self.go_back(mesh, progress, paths);
        }
        // In a jam, a new shortest path would undo the choice of another door.
        let is_in_jam = || !jams_among(&self.walker, others.near(self.walker.at().position, JAM_RANGE)).is_empty();
        self.needs_path = progress == Progress::Lost || (progress == Progress::Stuck && !is_in_jam());
        let is_at_link = progress == Progress::Arrived && self.plan.link.is_some();
        self.progress = if is_at_link { Progress::AtLink } else { progress };
    }

    fn adopt(&mut self, mut path: Path) {
        self.plan.unreachable = path.unreachable();
        self.plan.link = path.stop_at_link();
        self.walker.follow(path);
    }

    /// Now and then, takes another way if the jams ahead make that quicker.
    fn reconsider(&mut self, mesh: &NavMesh, dt: f32, others: &Others, paths: &mut PathFinder) {
        self.until_reconsidering -= dt;
        if self.until_reconsidering > 0.0 || self.plan.link.is_some() {
            return;
        }
        self.until_reconsidering = JAM_CHECK_EVERY;
        let mut costs = LinkCosts::default();
        for jam in jams_among(&self.walker, others.near(self.walker.at().position, JAM_RANGE)) {
            costs.add_jam(jam);
        }
        if !costs.jams().is_empty() {
            let path = paths.find_with_costs(mesh, self.walker.at(), self.goal, &self.plan.options, &costs);
            if is_worth_switching(&self.walker, &path, costs.jams()) {
                self.adopt(path);
            }
        }
    }

    /// Takes a member that has made room back to its place.
    fn go_back(&mut self, mesh: &NavMesh, progress: Progress, paths: &mut PathFinder) {
        match (progress, self.post) {
            (Progress::Moving | Progress::MakingRoom | Progress::Stuck, _) | (_, None) => {}
            (Progress::Idle | Progress::Lost, Some(post)) => {
                let mut path = paths.find_with(mesh, self.walker.at(), post, &self.plan.options);
                path.stop_at_link();
                self.walker.follow(path);
            }
            _ => {
                self.post = None;
                self.walker.brake();
            }
        }
    }
}
