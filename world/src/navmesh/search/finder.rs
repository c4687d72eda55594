use super::corridor::{CorridorSearch, Leg};
use super::{PathOptions, Progress, interval::IntervalSearch, reach::Reach};
use crate::navmesh::{NavMesh, NavPoint, Path, Unreachable};
use std::collections::VecDeque;

/// Finds paths. It holds only working memory, so keep one for each thread and reuse it.
///
/// A path is the exact shortest as seen from above, unless that one crosses an area that costs
/// more than the cheapest. Then A* over the polygons' edges settles where it goes from one area to
/// the next, and it is the exact shortest between those places.
#[derive(Debug, Default)]
pub struct PathFinder {
    exact: IntervalSearch,
    weighted: CorridorSearch,
    reach: Reach,
    job: Option<Job>,
}

#[derive(Debug)]
struct Job {
    from: NavPoint,
    to: NavPoint,
    options: PathOptions,
    unreachable: Option<Unreachable>,
    phase: Phase,
}

#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is only one, and a box would be allocated each time")]
enum Phase {
    Exact,
    Weighing,
    /// The path so far, the end of the leg that is being searched for, and the legs after it.
    Refining(Path, Option<NavPoint>, VecDeque<Leg>),
}

impl PathFinder {
    /// A path between two places with the default options, or as near to `to` as can be reached.
    pub fn find(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint) -> Path {
        self.find_with(mesh, from, to, &PathOptions::default())
    }

    /// A path between two places, or as near to `to` as can be reached.
    pub fn find_with(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint, options: &PathOptions) -> Path {
        self.begin(mesh, from, to, options);
        loop {
            let mut unlimited = u32::MAX;
            if let Some(path) = self.resume(mesh, &mut unlimited) {
                return path;
            }
        }
    }

    /// Starts a search that [`resume`](Self::resume) carries out, and drops any earlier one.
    pub fn begin(&mut self, mesh: &NavMesh, from: NavPoint, to: NavPoint, options: &PathOptions) {
        let (to, unreachable) = self.reach.goal(mesh, from, to, options.allowed());
        // Only the corridor search knows how to leave a forbidden area.
        let phase = if mesh.area_at(from).flag() & options.allowed() == 0 {
            self.weighted.begin(mesh, from, to, options);
            Phase::Weighing
        } else {
            self.exact.begin(mesh, from, to, options);
            Phase::Exact
        };
        self.job = Some(Job { from, to, options: *options, unreachable, phase });
    }

    /// Searches on, with the mesh that it began with, and takes one from `budget` for each polygon entered.
    ///
    /// `None` when the budget ran out first, or no search was begun. How the work is cut up doesn't change the path.
    pub fn resume(&mut self, mesh: &NavMesh, budget: &mut u32) -> Option<Path> {
        let job = self.job.as_mut()?;
        let mut path = loop {
            match &mut job.phase {
                Phase::Exact => match self.exact.run(mesh, budget) {
                    Progress::Paused => return None,
                    Progress::Found((path, false)) => break path,
                    // It is exhausted only if rounding has lost it a sliver of a polygon.
                    Progress::Found((_, true)) | Progress::Exhausted => {
                        self.weighted.begin(mesh, job.from, job.to, &job.options);
                        job.phase = Phase::Weighing;
                    }
                },
                Phase::Weighing => match self.weighted.run(mesh, budget) {
                    Progress::Paused => return None,
                    Progress::Found(legs) => {
                        job.phase = Phase::Refining(Path::starting_at(job.from.position), None, legs)
                    }
                    Progress::Exhausted => {
                        job.unreachable = Some(Unreachable::Disconnected);
                        break Path::starting_at(job.from.position);
                    }
                },
                Phase::Refining(path, end @ Some(_), _) => {
                    match self.exact.run(mesh, budget) {
                        Progress::Paused => return None,
                        Progress::Found((leg, _)) => path.append(leg),
                        Progress::Exhausted => end.iter().for_each(|end| path.go_to(end.position)),
                    }
                    *end = None;
                }
                Phase::Refining(path, end, legs) => match legs.pop_front() {
                    Some(Leg::Jump(jump)) => path.take(&mesh.jumps[jump as usize]),
                    Some(Leg::Walk(from, to)) => {
                        self.exact.begin(mesh, from, to, &job.options.include(mesh.area_at(from).flag()));
                        *end = Some(to);
                    }
                    None => break path.clone(),
                },
            }
        };
        path.unreachable = self.job.take()?.unreachable;
        Some(path)
    }
}
