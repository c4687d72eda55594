//! Long path searches, done a slice at a time so that no frame stalls however many NPCs ask at once.

use crate::locomotion::REACH;
use crate::protocol::{Letter, NpcMessage, PathReply, PathRequest};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name, NavMesh, PathFinder, Snapshot};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, VecDeque};

/// What finding a search's two ends costs, in steps of searching.
const SETUP_COST: u32 = 16;

/// All of a [`Planner`]'s state. The search under way is kept as its request and the steps spent, and is redone up to
/// there after a load.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PathQueue {
    order: VecDeque<EntityId>,
    /// An NPC's new request takes the place of its old one, so there are never more requests than NPCs.
    waiting: BTreeMap<EntityId, PathRequest>,
    current: Option<Search>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Search {
    request: PathRequest,
    from: Vec3,
    radius: f32,
    spent: u32,
}

/// Answers [`PathRequest`]s in the order in which they came, with letters.
#[derive(Debug, Default)]
pub struct Planner {
    queue: PathQueue,
    finder: PathFinder,
    /// Whether the finder holds the current search.
    is_set_up: bool,
}

impl Planner {
    /// The planner's name in traces.
    pub const NAME: Name = Name::literal("planner");

    /// Goes on from a saved state.
    pub fn restore(&mut self, queue: PathQueue) {
        self.queue = queue;
        self.is_set_up = false;
    }

    /// The planner's state, for a save.
    pub fn queue(&self) -> &PathQueue {
        &self.queue
    }

    /// Queues a request.
    pub fn request(&mut self, request: PathRequest) {
        let npc = request.npc;
        if self.queue.waiting.insert(npc, request).is_none() {
            self.queue.order.push_back(npc);
        }
    }

    /// Searches for up to `budget` steps, of one polygon each.
    pub fn work(&mut self, world: &Snapshot, mut budget: u32, letters: &mut Vec<Letter>) {
        while budget > 0 && (self.queue.current.is_some() || self.take_next(world)) {
            self.search(world, &mut budget, letters);
        }
    }

    /// Completes the search under way. Call it with the old snapshot before the terrain changes:
    /// starting again instead would starve a long search while obstacles keep moving.
    pub fn finish_current(&mut self, world: &Snapshot, letters: &mut Vec<Letter>) {
        let mut unlimited = u32::MAX;
        self.search(world, &mut unlimited, letters);
    }

    /// Makes the oldest request of an NPC that still exists the current search. Returns whether there was one.
    fn take_next(&mut self, world: &Snapshot) -> bool {
        let PathQueue { order, waiting, current } = &mut self.queue;
        *current = std::iter::from_fn(|| order.pop_front()).find_map(|npc| {
            let request = waiting.remove(&npc)?;
            let body = world.body(npc)?;
            Some(Search { request, from: body.position, radius: body.size.radius, spent: 0 })
        });
        self.is_set_up = false;
        current.is_some()
    }

    /// Goes on with the current search, and sends the reply if it ends within the budget.
    fn search(&mut self, world: &Snapshot, budget: &mut u32, letters: &mut Vec<Letter>) {
        let Some(search) = &mut self.queue.current else { return };
        let mesh = world.terrain().navmesh_for(search.radius);
        self.is_set_up = self.is_set_up || search.set_up(mesh, &mut self.finder);
        let before = *budget;
        let path = self.is_set_up.then(|| self.finder.resume(mesh, budget));
        search.spent = search.spent.saturating_add(before - *budget);
        let is_unfinished = matches!(path, Some(None));
        if !is_unfinished {
            let reply =
                PathReply { ticket: search.request.ticket, version: world.terrain().version(), path: path.flatten() };
            let message = NpcMessage::Path(Box::new(reply));
            letters.push(Letter {
                from: None,
                from_name: Self::NAME,
                to: search.request.npc.into(),
                cause: None,
                message,
            });
            self.queue.current = None;
            *budget = budget.saturating_sub(SETUP_COST);
        }
    }
}

impl Search {
    /// Brings a finder to where the search has got. Returns `false` if an end is off the mesh.
    fn set_up(&self, mesh: &NavMesh, finder: &mut PathFinder) -> bool {
        let ends = mesh.nearest(self.from, REACH).zip(mesh.nearest(self.request.goal, REACH));
        let Some((from, to)) = ends else { return false };
        finder.begin(mesh, from, to, &self.request.options);
        let mut spent = self.spent;
        finder.resume(mesh, &mut spent).is_none()
    }
}
