//! Long path searches, done a slice at a time so that no frame stalls however many NPCs ask at once.

use super::search::{Asker, Search};
use crate::protocol::{Letter, NpcMessage, PathReply, PathRequest};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, LinkCosts, Name, Path, PathFinder, Snapshot};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What finding a search's two ends costs, in steps of searching.
const SETUP_COST: u32 = 16;
/// How many requests for one goal are looked through for others that can share a search.
const MAX_GROUP: usize = 4096;
/// This many share a search wherever they are. Fewer share one only if they are close together, since a search for
/// scattered starts covers all the ground between them.
const ANY_SPREAD_GROUP: usize = 64;
const LEAST_GROUP: usize = 4;
/// A group is close together if it is within this share of the first one's distance from the goal.
const CLOSE: f32 = 0.25;

/// All of a [`Planner`]'s state. The search under way is kept as its requests and the steps spent, and is redone up to
/// there after a load.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct PathQueue {
    /// An NPC whose request has been served with another's is skipped.
    order: VecDeque<EntityId>,
    /// An NPC's new request takes the place of its old one, so there are never more requests than NPCs.
    waiting: BTreeMap<EntityId, PathRequest>,
    /// The waiting NPCs that may share a search, by the bits of their goals.
    by_goal: BTreeSet<([u32; 3], EntityId)>,
    current: Option<Search>,
}

/// Answers [`PathRequest`]s in the order in which they came, with letters. Those with one goal are answered together.
#[derive(Debug, Default)]
pub struct Planner {
    queue: PathQueue,
    finder: PathFinder,
    /// Whether the finder holds the current search.
    is_set_up: bool,
}

fn goal_key(request: &PathRequest) -> ([u32; 3], EntityId) {
    (request.goal.to_array().map(f32::to_bits), request.npc)
}

impl PathQueue {
    fn remove(&mut self, npc: EntityId) -> Option<PathRequest> {
        let request = self.waiting.remove(&npc)?;
        self.by_goal.remove(&goal_key(&request));
        Some(request)
    }

    /// The other waiting NPCs that are to share the search of one at `from`, with where they are.
    fn companions(&self, first: &PathRequest, from: Vec3, radius: f32, world: &Snapshot) -> Vec<(EntityId, Vec3)> {
        let goal = goal_key(first).0;
        let mesh_radius = |radius: f32| world.terrain().navmesh_for(radius).agent_radius();
        let same_goal = self.by_goal.range((goal, EntityId::new(0, 0))..).take_while(|(other, _)| *other == goal);
        let alike = |&(_, npc): &([u32; 3], EntityId)| {
            let request = self.waiting.get(&npc)?;
            let body = world.body(npc)?;
            let is_alike = (request.options, &request.costs) == (first.options, &first.costs)
                && mesh_radius(body.size.radius) == mesh_radius(radius);
            is_alike.then_some((npc, body.position))
        };
        let mut group: Vec<_> = same_goal.take(MAX_GROUP).filter_map(alike).collect();
        if group.len() + 1 < ANY_SPREAD_GROUP {
            group.retain(|(_, position)| position.distance(from) <= CLOSE * from.distance(first.goal));
        }
        if group.len() + 1 < LEAST_GROUP { Vec::new() } else { group }
    }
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
        if self.queue.remove(npc).is_none() {
            self.queue.order.push_back(npc);
        }
        // What queues and locked doors add to a search is one NPC's own, so few could share such a search.
        if request.costs == LinkCosts::default() && request.choices.is_empty() {
            self.queue.by_goal.insert(goal_key(&request));
        }
        self.queue.waiting.insert(npc, request);
    }

    /// Searches for up to `budget` steps, of one polygon each.
    pub fn work(&mut self, world: &Snapshot, mut budget: u32, letters: &mut Vec<Letter>) {
        while budget > 0 && (self.queue.current.is_some() || self.take_next(world)) {
            self.search(world, &mut budget, letters);
        }
    }

    /// Completes the search under way. Call it with the old snapshot before a navmesh changes:
    /// starting again instead would starve a long search while obstacles keep moving.
    pub fn finish_current(&mut self, world: &Snapshot, letters: &mut Vec<Letter>) {
        let mut unlimited = u32::MAX;
        self.search(world, &mut unlimited, letters);
    }

    /// Makes the oldest request of an NPC that still exists the current search. Returns whether there was one.
    fn take_next(&mut self, world: &Snapshot) -> bool {
        self.is_set_up = false;
        let queue = &mut self.queue;
        while let Some(npc) = queue.order.pop_front() {
            let may_share = queue.waiting.get(&npc).is_some_and(|request| queue.by_goal.contains(&goal_key(request)));
            let Some((request, body)) = queue.remove(npc).zip(world.body(npc)) else { continue };
            let radius = body.size.radius;
            let others = if may_share { queue.companions(&request, body.position, radius, world) } else { Vec::new() };
            let mut askers = vec![Asker { npc, ticket: request.ticket, from: body.position }];
            for (npc, from) in others {
                askers.extend(queue.remove(npc).map(|request| Asker { npc, ticket: request.ticket, from }));
            }
            queue.current = Some(Search { request, askers, radius, spent: 0 });
            return true;
        }
        false
    }

    /// Goes on with the current search, and sends the replies if it ends within the budget.
    fn search(&mut self, world: &Snapshot, budget: &mut u32, letters: &mut Vec<Letter>) {
        let Some(search) = &mut self.queue.current else { return };
        let mesh = world.terrain().navmesh_for(search.radius);
        let Some(paths) = search.advance(mesh, &mut self.finder, &mut self.is_set_up, budget) else { return };
        let Some(Search { request, askers, .. }) = self.queue.current.take() else { return };
        let is_shared = askers.len() > 1;
        for (asker, path) in askers.into_iter().zip(paths) {
            if path.is_some() || !is_shared {
                letters.push(reply(&asker, path, world));
            } else if !self.queue.waiting.contains_key(&asker.npc) {
                // The shared search hasn't served it, so it gets one of its own.
                self.queue.order.push_back(asker.npc);
                self.queue
                    .waiting
                    .insert(asker.npc, PathRequest { npc: asker.npc, ticket: asker.ticket, ..request.clone() });
            }
            *budget = budget.saturating_sub(SETUP_COST);
        }
    }
}

fn reply(asker: &Asker, path: Option<Path>, world: &Snapshot) -> Letter {
    let reply = PathReply { ticket: asker.ticket, version: world.terrain().version(), path };
    let message = NpcMessage::Path(Box::new(reply));
    Letter { from: None, from_name: Planner::NAME, to: asker.npc.into(), cause: None, message }
}
