//! The coarse search from chunk to chunk, for ways that lead through unloaded ones.
//!
//! Its nodes are the islands of each chunk's own navmesh, and its edges are the places where two chunks' rims meet.

use super::chunk::Chunk;
use super::reach::Destination;
use super::state::Terrain;
use super::unloaded::{ChunkPlace, REACH};
use crate::buckets::touches;
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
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
struct Visit<'a> {
    place: ChunkPlace<'a>,
    /// The length of the straight lines that lead here. Metres.
    cost: f32,
    first_border: Option<Border>,
}

/// How two places are joined.
enum Connection {
    /// They are on one island of the loaded ground, or of one chunk.
    Direct,
    /// The way leads over this border first.
    Across(Border),
}

impl Terrain {
    /// Whether an agent of this radius can walk from one point to another, over loaded ground or through unloaded chunks.
    pub fn connects(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        self.connects_while_loaded(from, to, radius) || self.search_chunks(from, to, REACH, false).is_some()
    }

    /// The first border on the way to a destination. `None` if there is no way there, or it needs no border.
    pub fn border_towards(&self, from: Vec3, radius: f32, destination: &Destination) -> Option<Border> {
        if !self.has_unloaded_chunks() || self.connects_while_loaded(from, destination.position, radius) {
            return None;
        }
        match self.search_chunks(from, destination.position, destination.reach.max(REACH), true)? {
            Connection::Direct => None,
            Connection::Across(border) => Some(border),
        }
    }

    fn connects_while_loaded(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let mesh = self.navmesh_for(radius);
        let loaded = |point: Vec3| mesh.nearest(point, REACH).filter(|_| !self.is_unloaded(point));
        loaded(from).zip(loaded(to)).is_some_and(|(from, to)| mesh.connects(from, to))
    }

    /// An A* search for a way that leads through an unloaded chunk, to the ground within `reach` metres of `to`. With
    /// `may_end_short`, a goal that can't be walked to from any rim, such as a table's top, is come at from anywhere in its chunk.
    fn search_chunks(&self, from: Vec3, to: Vec3, reach: f32, may_end_short: bool) -> Option<Connection> {
        if !self.has_unloaded_chunks() {
            return None;
        }
        let start = self.chunk_place(from, REACH)?;
        let goal = self.chunk_place(to, reach)?;
        let is_loaded = |place: &ChunkPlace| self.layout().chunks.contains_key(place.name);
        let is_joined_to_goal = |place: &ChunkPlace| place.mesh.connects(place.local, goal.local);
        let is_cut_off = || may_end_short && exits(goal).next().is_none();
        let is_goal = |place: &ChunkPlace| place.name == goal.name && (is_joined_to_goal(place) || is_cut_off());
        if is_goal(&start) {
            return (!is_loaded(&start)).then_some(Connection::Direct);
        }

        let mut visits = vec![Visit { place: start, cost: 0.0, first_border: None }];
        // The bits of floats that aren't negative sort as the floats do.
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let mut visited = BTreeSet::new();
        while let Some(Reverse((_, at))) = open.pop().filter(|_| visited.len() < MAX_VISITED) {
            let Visit { place, cost, first_border } = visits[at];
            if is_goal(&place) {
                return first_border.map(Connection::Across);
            }
            if !visited.insert((place.name, place.mesh.island_of(place.local))) {
                continue;
            }
            for (border, next) in exits(place).filter_map(|edge| self.cross(place, edge)) {
                let first_border = first_border.or_else(|| (!is_loaded(&place) || !is_loaded(&next)).then_some(border));
                let cost = cost + place.position().distance(border.entry);
                open.push(Reverse(((cost + border.entry.distance(goal.position())).to_bits(), visits.len())));
                visits.push(Visit { place: next, cost, first_border });
            }
        }
        None
    }

    /// The way across one edge of a chunk's rim, if another chunk has ground beyond it.
    fn cross(&self, from: ChunkPlace, [a, b]: [Vec3; 2]) -> Option<(Border, ChunkPlace<'_>)> {
        let [min, max] = from.chunk.rim();
        TRIED_AT.into_iter().find_map(|share| {
            let exit = from.chunk.to_world(a.lerp(b, share));
            let across = (from.chunk.to_world(b) - from.chunk.to_world(a)).cross(Vec3::Y).normalize_or_zero();
            let outwards = across * across.xz().dot(exit.xz() - min.midpoint(max)).signum();
            let next = self.chunk_place(exit + outwards * STEP_IN, MAX_STEP).filter(|next| next.name != from.name)?;
            Some((Border { exit, entry: next.position() }, next))
        })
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

/// The edges of a chunk's rim that can be walked to from a place, in the chunk's own coordinates.
fn exits(from: ChunkPlace<'_>) -> impl Iterator<Item = [Vec3; 2]> {
    let mesh = from.mesh;
    let is_joined = move |[a, b]: &[Vec3; 2]| {
        mesh.nearest(a.midpoint(*b), MAX_STEP).is_some_and(|it| mesh.connects(from.local, it))
    };
    from.chunk.level.rim_edges().iter().copied().filter(is_joined)
}
