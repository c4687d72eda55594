//! One search for many who have the same goal. It sets out from the goal, and finds each start on the way.

use super::finder::PathFinder;
use super::options::{LinkCosts, PathOptions};
use super::status::SearchStatus;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::{Path, Unreachable};
use crate::navmesh::point::NavPoint;
use std::collections::BTreeMap;

/// The search for many that is under way.
#[derive(Debug)]
pub(super) struct GroupJob {
    /// How many starts there are.
    count: usize,
    /// The numbers of those that share the search.
    sharing: Vec<usize>,
    /// Why their goal is out of reach, if it is.
    unreachable: Option<Unreachable>,
}

impl PathFinder {
    /// A path from each of the `starts` to one goal, in their order. Each is as short as one that is found alone.
    ///
    /// The starts share one search, which costs least when they are close together. One whose shortest way crosses a
    /// costly area needs a search of its own.
    pub fn find_many(&mut self, mesh: &NavMesh, starts: &[NavPoint], to: NavPoint, options: &PathOptions) -> Vec<Path> {
        self.begin_many(mesh, starts, to, options, &LinkCosts::default());
        let shared = loop {
            let mut unlimited = u32::MAX;
            if let Some(paths) = self.resume_many(mesh, &mut unlimited) {
                break paths;
            }
        };
        let or_alone =
            |(path, &from): (Option<Path>, _)| path.unwrap_or_else(|| self.find_with(mesh, from, to, options));
        shared.into_iter().zip(starts).map(or_alone).collect()
    }

    /// Starts a search for many that [`resume_many`](Self::resume_many) carries out, and drops any earlier one.
    pub fn begin_many(
        &mut self,
        mesh: &NavMesh,
        starts: &[NavPoint],
        to: NavPoint,
        options: &PathOptions,
        costs: &LinkCosts,
    ) {
        let mut job = GroupJob { count: starts.len(), sharing: Vec::new(), unreachable: None };
        let starts: Vec<NavPoint> = starts.iter().filter_map(|&start| Some(mesh.locate(start)?.1)).collect();
        if let Some((_, to)) = mesh.locate(to) {
            let groups = group_by_region(mesh, &starts, options.allowed());
            let with_goal =
                |group: Vec<usize>| (self.reach.goal(mesh, starts[group[0]], to, options.allowed(), costs), group);
            let groups: Vec<_> = groups.map(with_goal).collect();
            // Those share the search who can get as near to the goal as the largest group can.
            if let Some(&((goal, unreachable), _)) = groups.iter().max_by_key(|(_, group)| group.len()) {
                let alike = groups.into_iter().filter(|(other, _)| *other == (goal, unreachable));
                job.sharing = alike.flat_map(|(_, group)| group).collect();
                job.unreachable = unreachable;
                let places: Vec<NavPoint> = job.sharing.iter().map(|&number| starts[number]).collect();
                self.exact.begin_many(mesh, &places, goal, options, costs);
            }
        }
        self.job = None;
        self.nearest = None;
        self.group = Some(job);
    }

    /// As [`resume`](Self::resume), for a search that [`begin_many`](Self::begin_many) has started. A start that needs a
    /// search of its own has no path in the result.
    pub fn resume_many(&mut self, mesh: &NavMesh, budget: &mut u32) -> Option<Vec<Option<Path>>> {
        if !self.group.as_ref()?.sharing.is_empty() && matches!(self.exact.run(mesh, budget), SearchStatus::Paused) {
            return None;
        }
        let job = self.group.take()?;
        let mut paths = vec![None; job.count];
        for (at, number) in job.sharing.into_iter().enumerate() {
            if let Some(mut found) = self.exact.path_from(mesh, at).filter(|found| !found.crosses_costly_area) {
                found.path.unreachable = job.unreachable;
                paths[number] = Some(found.path);
            }
        }
        Some(paths)
    }
}

/// The numbers of the starts in each region whose area is allowed.
fn group_by_region(mesh: &NavMesh, starts: &[NavPoint], allowed: u16) -> impl Iterator<Item = Vec<usize>> {
    let mut by_region: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for (number, &start) in starts.iter().enumerate() {
        if mesh.area_at(start).flag() & allowed != 0 {
            by_region.entry(mesh.region_at(start)).or_default().push(number);
        }
    }
    by_region.into_values()
}
