//! The coarse search from chunk to chunk, for ways that lead through unloaded ones.
//!
//! Its nodes are the islands of each chunk, and its edges are the places where two chunks' rims meet.

use super::chunk::Chunk;
use super::reach::Destination;
use super::state::Terrain;
use super::unloaded::{ChunkPlace, MAX_DISPLACEMENT, REACH};
use crate::buckets::touches;
use crate::navmesh::{PathFinder, PathOptions};
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

/// The most islands that one search goes through.
const MAX_VISITED: usize = 4096;
/// How far into the next chunk a crossing leads. Metres.
const STEP_IN: f32 = 0.05;
/// How far from there that chunk's ground may be. Metres.
const MAX_STEP: f32 = 0.5;
/// The shares of a rim's edge at which a crossing is tried.
const TRIED_AT: [f32; 3] = [0.5, 0.15, 0.85];

/// A step from one chunk to the next, where at least one of the two is unloaded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Border {
    /// The place on the near side.
    pub exit: Vec3,
    /// The place on the far side.
    pub entry: Vec3,
}

/// A place at which the search has entered a chunk.
#[derive(Clone, Copy)]
struct Visit<'a> {
    place: ChunkPlace<'a>,
    /// The length of the straight lines that lead here. Metres.
    cost: f32,
    first_border: Option<Border>,
}

/// How a search has ended.
struct ChunkSearchResult<'a> {
    /// Where it has come into the goal's chunk, or else into the nearest to that.
    last: Visit<'a>,
    is_joined_to_goal: bool,
}

impl Terrain {
    /// Whether an agent of this radius can walk from one point to another, over loaded ground or through unloaded chunks.
    pub fn connects(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        self.connects_while_loaded(from, to, radius) || self.distance_through_chunks(from, to).is_some()
    }

    /// The length of the shortest way between two points that the terrain [connects](Self::connects). `None` if there is none, or
    /// it takes too long to find. A way through an unloaded chunk is measured in straight lines from border to border. Metres.
    pub fn walking_distance(&self, from: Vec3, to: Vec3, radius: f32, finder: &mut PathFinder) -> Option<f32> {
        const SEARCH_STEPS: u32 = 4096;
        if !self.connects_while_loaded(from, to, radius) {
            return self.distance_through_chunks(from, to);
        }
        let mesh = self.navmesh_for(radius);
        finder.begin(
            mesh,
            self.standing_place(from, radius)?,
            self.standing_place(to, radius)?,
            &PathOptions::default(),
        );
        let mut budget = SEARCH_STEPS;
        let path = finder.resume(mesh, &mut budget)?;
        path.unreachable().is_none().then(|| path.length())
    }

    fn distance_through_chunks(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let ChunkSearchResult { last, is_joined_to_goal } = self.search_chunks(from, to, REACH)?;
        let meets_unloaded = last.first_border.is_some() || !self.is_loaded(&last.place);
        (is_joined_to_goal && meets_unloaded).then(|| last.cost + last.place.position().distance(to))
    }

    /// The first border on the way to a destination, or to the nearest chunk if there is no way. `None` if that needs no border.
    pub fn border_towards(&self, from: Vec3, radius: f32, destination: &Destination) -> Option<Border> {
        if !self.has_unloaded_chunks() || self.connects_while_loaded(from, destination.position, radius) {
            return None;
        }
        self.search_chunks(from, destination.position, destination.reach.max(MAX_DISPLACEMENT))?.last.first_border
    }

    fn connects_while_loaded(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let mesh = self.navmesh_for(radius);
        let loaded = |point: Vec3| mesh.nearest(point, REACH).filter(|_| !self.is_unloaded(point));
        loaded(from).zip(loaded(to)).is_some_and(|(from, to)| mesh.connects(from, to))
    }

    /// An A* search for the ground that is nearest to `to`, within `reach` metres. `None` if either end has no ground, or the
    /// search reaches its limit.
    fn search_chunks(&self, from: Vec3, to: Vec3, reach: f32) -> Option<ChunkSearchResult<'_>> {
        if !self.has_unloaded_chunks() {
            return None;
        }
        let place = self.unloaded_place(from).or_else(|| self.chunk_place(from, REACH))?;
        let start = Visit { place, cost: 0.0, first_border: None };
        let goal = self.chunk_place(to, REACH).or_else(|| self.chunk_place(to, reach))?;
        let goal_island = self.island(&goal);
        // A goal that can't be walked to from any rim, such as a table's top, is come at from anywhere in its chunk.
        let is_cut_off = LazyCell::new(|| self.crossings(goal).next().is_none());
        let gap = |place: &ChunkPlace| {
            let [min, max] = place.chunk.rim();
            to.xz().clamp(min, max).distance_squared(to.xz())
        };

        let mut visits = vec![start];
        let mut nearest = start;
        // The bits of floats that aren't negative sort as the floats do.
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut visited = BTreeSet::new();
        while let Some(Reverse((_, at))) = open.pop() {
            let visit @ Visit { place, cost, first_border } = visits[at];
            let island = self.island(&place);
            let is_joined_to_goal = island.is_some() && island == goal_island;
            if place.name == goal.name && (is_joined_to_goal || *is_cut_off) {
                return Some(ChunkSearchResult { last: visit, is_joined_to_goal });
            }
            if !visited.insert((place.name, island)) {
                continue;
            }
            if visited.len() > MAX_VISITED {
                return None;
            }
            if gap(&place) < gap(&nearest.place) {
                nearest = visit;
            }
            for (border, next) in self.crossings(place) {
                let is_unloaded = || !self.is_loaded(&place) || !self.is_loaded(&next);
                let first_border = first_border.or_else(|| is_unloaded().then_some(border));
                let cost = cost + place.position().distance(border.entry);
                open.push(Reverse(((cost + border.entry.distance(goal.position())).to_bits(), visits.len())));
                visits.push(Visit { place: next, cost, first_border });
            }
        }
        Some(ChunkSearchResult { last: nearest, is_joined_to_goal: false })
    }

    /// For each edge of a chunk's rim that can be walked to from a place, the way across if another chunk has ground beyond it.
    fn crossings<'a>(&'a self, from: ChunkPlace<'a>) -> impl Iterator<Item = (Border, ChunkPlace<'a>)> {
        let [min, max] = from.chunk.rim();
        let island = self.island(&from);
        let cross = move |[a, b]: [Vec3; 2], share: f32| {
            let local = from.mesh.nearest(a.lerp(b, share), STEP_IN)?;
            if self.island(&ChunkPlace { local, ..from }).is_none_or(|other| Some(other) != island) {
                return None;
            }
            let exit = from.chunk.to_world(a.lerp(b, share));
            let across = (from.chunk.to_world(b) - from.chunk.to_world(a)).cross(Vec3::Y).normalize_or_zero();
            let outwards = across * across.xz().dot(exit.xz() - min.midpoint(max)).signum();
            let next = self.chunk_place(exit + outwards * STEP_IN, MAX_STEP)?;
            let is_open = next.name != from.name && (!self.is_loaded(&next) || self.island(&next).is_some());
            is_open.then(|| (Border { exit, entry: next.position() }, next))
        };
        let edges = from.chunk.level.rim_edges().iter();
        edges.filter_map(move |&edge| TRIED_AT.into_iter().find_map(|share| cross(edge, share)))
    }

    /// The island that a place is on, among those of its chunk. In a loaded chunk it is the terrain's own mesh that has the
    /// obstacles, and a place under one is on no island.
    fn island(&self, place: &ChunkPlace) -> Option<u32> {
        if !self.is_loaded(place) {
            return Some(place.mesh.island_of(place.local));
        }
        let mesh = self.navmesh_for(place.chunk.agent_radius());
        Some(mesh.island_of(mesh.nearest(place.position(), MAX_STEP)?))
    }

    fn is_loaded(&self, place: &ChunkPlace) -> bool {
        self.layout().chunks.contains_key(place.name)
    }

    /// The nearest place in the chunk that a point lies in, whether or not that is loaded.
    fn chunk_place(&self, point: Vec3, reach: f32) -> Option<ChunkPlace<'_>> {
        let scenery = &self.data().scenery;
        let unloaded = scenery.unloaded.within([point.xz(); 2]).map(|entry| &**entry);
        let holds_point = |(_, chunk): &&(_, Chunk)| touches(chunk.rim(), [point.xz(); 2]);
        let loaded = scenery.chunks_in([point.xz(); 2]).into_iter().filter(holds_point);
        self.clear_of_obstacles(ChunkPlace::nearest(unloaded.chain(loaded), point, reach)?, reach)
    }
}
