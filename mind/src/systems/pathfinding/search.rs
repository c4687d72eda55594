//! The planner's search that is under way, for one NPC or for several with one goal.

use crate::locomotion::REACH;
use crate::protocol::PathRequest;
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, NavMesh, NavPoint, Path, PathFinder, PathGoal};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Search {
    /// The first asker's request. Those of the others differ only in who they are from.
    pub request: PathRequest,
    pub askers: Vec<Asker>,
    pub radius: f32,
    pub spent: u32,
}

/// An NPC that a search is for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Asker {
    pub npc: EntityId,
    pub ticket: u32,
    pub from: Vec3,
}

impl Search {
    /// Searches on within the budget, and returns each asker's path once it has ended. `is_set_up` says whether the
    /// finder holds this search.
    pub fn advance(
        &mut self,
        mesh: &NavMesh,
        finder: &mut PathFinder,
        is_set_up: &mut bool,
        budget: &mut u32,
    ) -> Option<Vec<Option<Path>>> {
        if !std::mem::replace(is_set_up, true) {
            let mut spent = self.spent;
            if self.begin(mesh, finder).is_none() {
                return Some(vec![None; self.askers.len()]);
            }
            if let Some(paths) = self.resume(mesh, finder, &mut spent) {
                return Some(paths);
            }
        }
        let before = *budget;
        let paths = self.resume(mesh, finder, budget);
        self.spent = self.spent.saturating_add(before - *budget);
        paths
    }

    /// Returns `None` if the goal or every start is off the mesh. An asker that is off it is left out.
    fn begin(&self, mesh: &NavMesh, finder: &mut PathFinder) -> Option<()> {
        let PathRequest { goal, choices, options, costs, .. } = &self.request;
        let to = mesh.nearest(*goal, REACH)?;
        let starts: Vec<NavPoint> = self.starts(mesh).flatten().collect();
        let first = *starts.first()?;
        if !choices.is_empty() {
            let locate = |&(place, slack): &(Vec3, f32)| Some(PathGoal::new(mesh.nearest(place, REACH)?, slack));
            finder.begin_nearest(mesh, first, &choices.iter().map(locate).collect::<Option<Vec<_>>>()?, options, costs);
        } else if self.askers.len() == 1 {
            finder.begin_with(mesh, first, to, options, costs);
        } else {
            finder.begin_many(mesh, &starts, to, options, costs);
        }
        Some(())
    }

    fn resume(&self, mesh: &NavMesh, finder: &mut PathFinder, budget: &mut u32) -> Option<Vec<Option<Path>>> {
        if self.askers.len() == 1 {
            return finder.resume(mesh, budget).map(|path| vec![Some(path)]);
        }
        let mut paths = finder.resume_many(mesh, budget)?.into_iter();
        Some(self.starts(mesh).map(|start| start.and_then(|_| paths.next().flatten())).collect())
    }

    fn starts(&self, mesh: &NavMesh) -> impl Iterator<Item = Option<NavPoint>> {
        self.askers.iter().map(|asker| mesh.nearest(asker.from, REACH))
    }
}
