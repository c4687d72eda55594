//! The path finder, which runs the exact and the weighted search in turn.

use super::corridor::{CorridorSearch, Leg};
use super::group::GroupJob;
use super::interval::{ExactPath, IntervalSearch};
use super::jam::Jam;
use super::nearest::NearestJob;
use super::options::{LinkCosts, PathOptions};
use super::reach::Reach;
use super::status::SearchStatus;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::{Path, Unreachable};
use crate::navmesh::point::NavPoint;
use std::collections::VecDeque;

/// Finds paths. It holds only working memory, so keep one for each thread and reuse it.
///
/// A path is the exact shortest as seen from above, unless that one crosses an area that costs
/// more than the cheapest. Then A* over the polygons' edges settles where it goes from one area to
/// the next, and it is the exact shortest between those places.
#[derive(Debug, Default)]
pub struct PathFinder {
    pub(super) exact: IntervalSearch,
    weighted: CorridorSearch,
    pub(super) reach: Reach,
    pub(super) job: Option<Job>,
    pub(super) group: Option<GroupJob>,
    pub(super) nearest: Option<NearestJob>,
    /// The link costs of the search that is under way.
    costs: LinkCosts,
}

/// The search that is under way.
#[derive(Debug)]
pub(super) struct Job {
    from: NavPoint,
    to: NavPoint,
    options: PathOptions,
    unreachable: Option<Unreachable>,
    phase: Phase,
}

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "there is only one, and a box would be allocated each time")]
enum Phase {
    /// The exact search is looking for the whole path.
    Exact,
    /// The corridor search is choosing between areas of different costs.
    Weighted,
    /// The exact search is finding each of the legs that the corridor search chose.
    Refining {
        /// The path so far.
        path: Path,
        /// The end of the leg that is being searched for, or `None` between two legs.
        leg_end: Option<NavPoint>,
        /// The legs after that one.
        legs: VecDeque<Leg>,
    },
}

impl PathFinder {
    /// A path between two places with the default options, or as near to `to` as can be reached.
    pub fn find(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint) -> Path {
        self.find_with(mesh, from, to, &PathOptions::default())
    }

    /// A path between two places, or as near to `to` as can be reached.
    pub fn find_with(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint, options: &PathOptions) -> Path {
        self.find_with_costs(mesh, from, to, options, &LinkCosts::default())
    }

    /// As [`find_with`](Self::find_with), with further costs for some links and for jams.
    pub fn find_with_costs(
        &mut self,
        mesh: &NavMesh,
        from: NavPoint,
        to: NavPoint,
        options: &PathOptions,
        costs: &LinkCosts,
    ) -> Path {
        self.begin_with(mesh, from, to, options, costs);
        loop {
            let mut unlimited = u32::MAX;
            if let Some(path) = self.resume(mesh, &mut unlimited) {
                return path;
            }
        }
    }

    /// Starts a search that [`resume`](Self::resume) carries out, and drops any earlier one.
    pub fn begin(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint, options: &PathOptions) {
        self.begin_with(mesh, from, to, options, &LinkCosts::default());
    }

    /// As [`begin`](Self::begin), with further costs for some links and for jams.
    pub fn begin_with(
        &mut self,
        mesh: &NavMesh,
        from: NavPoint,
        to: NavPoint,
        options: &PathOptions,
        costs: &LinkCosts,
    ) {
        self.group = None;
        self.nearest = None;
        self.costs.clone_from(costs);
        let Some(((_, from), (_, to))) = mesh.locate(from).zip(mesh.locate(to)) else {
            // The mesh has no ground, so the path ends where it starts.
            let phase =
                Phase::Refining { path: Path::starting_at(from.position), leg_end: None, legs: VecDeque::new() };
            self.job = Some(Job { from, to, options: *options, unreachable: Some(Unreachable::Disconnected), phase });
            return;
        };
        let (to, unreachable) = self.reach.goal(mesh, from, to, options.allowed(), costs);
        // Only the corridor search knows how to leave a forbidden area.
        let phase = if mesh.area_at(from).flag() & options.allowed() == 0 {
            self.weighted.begin(mesh, from, to, options, costs);
            Phase::Weighted
        } else {
            self.exact.begin(mesh, from, to, options, costs);
            Phase::Exact
        };
        self.job = Some(Job { from, to, options: *options, unreachable, phase });
    }

    /// Searches on, with the mesh that it began with, and takes one from `budget` for each polygon entered.
    ///
    /// `None` when the budget ran out first, or no search was begun. How the work is cut up doesn't change the path.
    pub fn resume(&mut self, mesh: &NavMesh, budget: &mut u32) -> Option<Path> {
        loop {
            let path = self.resume_one(mesh, budget)?;
            if let Some(best) = self.weigh(mesh, path) {
                return Some(best);
            }
        }
    }

    /// Searches on for the path to one goal.
    fn resume_one(&mut self, mesh: &NavMesh, budget: &mut u32) -> Option<Path> {
        let job = self.job.as_mut()?;
        let mut path = loop {
            match &mut job.phase {
                Phase::Exact => match self.exact.run(mesh, budget) {
                    SearchStatus::Paused => return None,
                    SearchStatus::Found(ExactPath { path, crosses_costly_area: false })
                        if Jam::cost_along(self.costs.jams(), path.points().iter().copied()) == 0.0 =>
                    {
                        break path;
                    }
                    // The exact search is exhausted only if rounding has lost it a sliver of a polygon.
                    SearchStatus::Found(_) | SearchStatus::Exhausted => {
                        self.weighted.begin(mesh, job.from, job.to, &job.options, &self.costs);
                        job.phase = Phase::Weighted;
                    }
                },
                Phase::Weighted => match self.weighted.run(mesh, budget) {
                    SearchStatus::Paused => return None,
                    SearchStatus::Found(legs) => {
                        job.phase = Phase::Refining { path: Path::starting_at(job.from.position), leg_end: None, legs };
                    }
                    SearchStatus::Exhausted => {
                        job.unreachable = Some(Unreachable::Disconnected);
                        break Path::starting_at(job.from.position);
                    }
                },
                Phase::Refining { path, leg_end, legs } => {
                    if let Some(end) = leg_end {
                        match self.exact.run(mesh, budget) {
                            SearchStatus::Paused => return None,
                            SearchStatus::Found(leg) => path.append(leg.path),
                            SearchStatus::Exhausted => path.go_to(end.position),
                        }
                        *leg_end = None;
                    }
                    match legs.pop_front() {
                        Some(Leg::Link(link)) => path.take_link(&mesh.links.all()[link as usize]),
                        Some(Leg::Straight(point)) => path.go_to(point),
                        Some(Leg::Walk(from, to)) => {
                            self.exact.begin(
                                mesh,
                                from,
                                to,
                                &job.options.include(mesh.area_at(from).flag()),
                                &self.costs,
                            );
                            *leg_end = Some(to);
                        }
                        None => break path.clone(),
                    }
                }
            }
        };
        path.unreachable = self.job.take()?.unreachable;
        Some(path)
    }
}
