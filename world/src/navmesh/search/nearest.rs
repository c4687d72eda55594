//! A search for the nearest of several goals, which tries them in turn.

use super::finder::PathFinder;
use super::options::{LinkCosts, PathOptions};
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::Path;
use crate::navmesh::point::NavPoint;

/// One of the places that a path may lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathGoal {
    /// The place.
    pub place: NavPoint,
    /// How much of the path to it needn't be walked, because the agent stops short. Metres.
    pub slack: f32,
}

impl PathGoal {
    /// A goal from its parts.
    pub const fn new(place: NavPoint, slack: f32) -> Self {
        Self { place, slack }
    }
}

/// The search for the nearest goal that is under way.
#[derive(Debug)]
pub(super) struct NearestJob {
    from: NavPoint,
    options: PathOptions,
    costs: LinkCosts,
    /// The goals that are left, with the one that is being searched for at the end.
    goals: Vec<PathGoal>,
    /// The best path so far, and how much of it has to be walked.
    best: Option<(Path, f32)>,
}

impl PathFinder {
    /// As [`begin_with`](Self::begin_with), for whichever of the goals is the shortest walk away. If none can be reached,
    /// the path is the partial one to the first.
    pub fn begin_nearest(
        &mut self,
        mesh: &NavMesh,
        from: NavPoint,
        goals: &[PathGoal],
        options: &PathOptions,
        costs: &LinkCosts,
    ) {
        self.begin_with(mesh, from, goals.first().map_or(from, |goal| goal.place), options, costs);
        if goals.len() > 1 {
            let goals = goals.iter().rev().copied().collect();
            self.nearest = Some(NearestJob { from, options: *options, costs: costs.clone(), goals, best: None });
        }
    }

    /// Takes in the path to one goal. Returns the best path once there is no goal left to try, and otherwise starts on
    /// the next.
    pub(super) fn weigh(&mut self, mesh: &NavMesh, path: Path) -> Option<Path> {
        let Some(mut job) = self.nearest.take() else { return Some(path) };
        let slack = job.goals.pop().map_or(0.0, |goal| goal.slack);
        let walk = if path.unreachable().is_some() { f32::INFINITY } else { path.length() - slack };
        let (path, walk) = job.best.take().filter(|(_, best)| *best <= walk).unwrap_or((path, walk));
        job.goals.retain(|goal| goal.place.position.distance(job.from.position) - goal.slack < walk);
        let Some(next) = job.goals.last() else { return Some(path) };
        self.begin_with(mesh, job.from, next.place, &job.options, &job.costs);
        self.nearest = Some(NearestJob { best: Some((path, walk)), ..job });
        None
    }
}
