//! Lower bounds on the distance to a goal that know about walls, from the landmarks and the triangle inequality.
//!
//! The landmarks know only of walking. A way that takes links is no shorter than the walk to its first link plus the
//! least that the rest can cost, so the bound is the least of those sums and of the walk to the goal.

use super::node::length;
use crate::navmesh::landmarks::{LANDMARK_COUNT, Row, RowBounds, Shortcuts};
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::point::NavPoint;
use crate::navmesh::tile::{NONE, Side, Tile};
use crate::navmesh::tile_id::TileId;
use glam::{DVec2, Vec2, Vec3Swizzles};
use std::{cell::OnceCell, collections::BTreeSet};

/// With more links than this, counting each direction, working out what they mean costs more than landmarks save.
const MAX_LINKS: usize = 64;
/// How many links get a bound of their own. The rest lower the bound on walking by the most that any of them saves.
const FOLLOWED_LINKS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct GoalBounds {
    /// Places that a way must walk to, each with the least that it costs from there on. It is empty if the landmarks
    /// are of no use.
    stops: Vec<(RowBounds, f32)>,
}

/// Unlike `f32::max`, this compiles to one vector instruction. If `a` is NaN, it gives `b`.
#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[inline]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// A vertex's distances to the landmarks. A vertex that carving has added has none, nor has one on another island.
#[inline]
fn row_of<'a>(mesh: &'a NavMesh, tile: &Tile, vertex: u32) -> Option<&'a Row> {
    // A baked vertex's row has the vertex's own number, which saves a read from memory.
    let row = if tile.id == TileId::WHOLE { vertex } else { tile.vertices[vertex as usize].landmark_row };
    mesh.landmarks.0.get(row as usize).filter(|row| !row[0].is_nan())
}

/// The corners of a polygon as it was baked, each with its distances to the landmarks, if those are known.
#[inline]
fn measured_corners<'a>(mesh: &'a NavMesh, tile: &'a Tile, polygon: u32) -> impl Iterator<Item = (Vec2, &'a Row)> {
    let origin = tile.polygons[polygon as usize].origin;
    let (tile, polygon) = mesh.baked.as_deref().filter(|_| origin != NONE).map_or((tile, polygon), |it| (it, origin));
    tile.sides_of(polygon)
        .map(|at| tile.side(at))
        .filter_map(|side| Some((side.start, row_of(mesh, tile, side.vertex)?)))
}

/// The bounds that the corners of a place's polygon give.
fn bounds_at(mesh: &NavMesh, place: NavPoint) -> RowBounds {
    let mut bounds = RowBounds { at_least: [f32::MIN; LANDMARK_COUNT], at_most: [f32::MAX; LANDMARK_COUNT] };
    for (corner, row) in measured_corners(mesh, mesh.tile(place.tile), place.polygon) {
        let gap = corner.distance(place.position.xz());
        for (landmark, &distance) in row.iter().enumerate() {
            // The distances were rounded to f32, and a bound must never be too high.
            let gap = gap + distance * 4e-7;
            bounds.at_least[landmark] = larger(distance - gap, bounds.at_least[landmark]);
            bounds.at_most[landmark] = smaller(distance + gap, bounds.at_most[landmark]);
        }
    }
    bounds
}

/// Bounds that hold for either of two places.
fn either(a: RowBounds, b: RowBounds) -> RowBounds {
    RowBounds {
        at_least: std::array::from_fn(|at| smaller(a.at_least[at], b.at_least[at])),
        at_most: std::array::from_fn(|at| larger(a.at_most[at], b.at_most[at])),
    }
}

/// A length that no walk to a place is shorter than, from one whose distances to the landmarks lie between two rows.
#[inline]
fn least_walk(at_least: &Row, at_most: &Row, to: &RowBounds) -> f32 {
    let mut lanes = [0.0; 4];
    for at in 0..LANDMARK_COUNT {
        lanes[at % 4] = larger(larger(at_least[at] - to.at_most[at], to.at_least[at] - at_most[at]), lanes[at % 4]);
    }
    larger(larger(lanes[0], lanes[1]), larger(lanes[2], lanes[3]))
}

fn least_between(from: &RowBounds, to: &RowBounds) -> f32 {
    least_walk(&from.at_least, &from.at_most, to)
}

fn find_shortcuts(mesh: &NavMesh) -> Option<Shortcuts> {
    let links = Some(mesh.links.all()).filter(|links| links.len() <= MAX_LINKS)?;
    let ends: Vec<[RowBounds; 2]> = links.iter().map(|it| [it.from, it.to].map(|end| bounds_at(mesh, end))).collect();
    let walk = |first: usize, second: usize| {
        let straight = length(links[second].from.flat() - links[first].to.flat()) as f32;
        least_between(&ends[first][1], &ends[second][0]).max(straight)
    };
    let walks = (0..links.len()).map(|first| (0..links.len()).map(|second| walk(first, second)).collect()).collect();
    let island = |place: NavPoint| mesh.connectivity().islands[mesh.region_at(place) as usize];
    let measured = OnceCell::new();
    let is_measured = |place: NavPoint, bounds: &RowBounds| {
        bounds.at_most[0] < f32::MAX || measured.get_or_init(|| measured_islands(mesh)).contains(&island(place))
    };
    let is_measured =
        links.iter().zip(&ends).map(|(link, ends)| [0, 1].map(|end| is_measured(link.end(end), &ends[end])));
    Some(Shortcuts { is_measured: is_measured.collect(), ends, walks })
}

/// The islands that have a vertex whose distances are known.
fn measured_islands(mesh: &NavMesh) -> BTreeSet<u32> {
    let connectivity = mesh.connectivity();
    let mut islands = BTreeSet::new();
    for tile in mesh.all_tiles() {
        for polygon in (0..tile.polygons.len() as u32).filter(|&it| measured_corners(mesh, tile, it).next().is_some()) {
            islands.insert(connectivity.islands[connectivity.regions.region_of(tile, polygon) as usize]);
        }
    }
    islands
}

impl GoalBounds {
    /// Sets the goals, which lie in a `circle`, for a search that gets on links by their `near_end`.
    pub fn aim_at(&mut self, mesh: &NavMesh, goals: &[NavPoint], circle: (DVec2, f64), near_end: usize) {
        self.stops.clear();
        if mesh.landmarks.0.is_empty() {
            return;
        }
        let Some(goal) = goals.iter().map(|&goal| bounds_at(mesh, goal)).reduce(either) else { return };
        if !mesh.has_links() {
            return self.stops.push((goal, 0.0));
        }
        let Some(shortcuts) = mesh.links.shortcuts.get_or_init(|| find_shortcuts(mesh)) else { return };

        // Each is how much a link may save on the bound for walking, its near end, and the least cost from there.
        let mut savings = Vec::new();
        for (link, cost) in least_costs(mesh, shortcuts, &goal, circle, near_end).into_iter().enumerate() {
            // The saving is taken at its greatest, since the near end's distances are known only within bounds.
            let near = &shortcuts.ends[link][near_end];
            let saving = least_walk(&near.at_most, &near.at_least, &goal) - cost;
            // A vertex whose distances are known can't walk to a link on an island that has no such vertex.
            if saving > 0.0 && shortcuts.is_measured[link][near_end] {
                savings.push((saving, *near, cost));
            }
        }
        savings.sort_by(|a, b| b.0.total_cmp(&a.0));
        self.stops.push((goal, savings.get(FOLLOWED_LINKS).map_or(0.0, |(saving, ..)| -saving)));
        self.stops.extend(savings.into_iter().take(FOLLOWED_LINKS).map(|(_, near, cost)| (near, cost)));
    }

    #[inline]
    pub fn is_useful(&self) -> bool {
        !self.stops.is_empty()
    }

    /// A length that no way from the start of a side to a goal is shorter than.
    #[inline]
    pub fn distance_from(&self, mesh: &NavMesh, tile: &Tile, side: &Side) -> f64 {
        match row_of(mesh, tile, side.vertex) {
            Some(row) => self.distance_from_row(row).into(),
            None => self.distance_from_cut(mesh, tile, side).into(),
        }
    }

    /// The bound for a vertex that a cut has made. It is no nearer than a baked corner, less the way to that corner.
    #[inline(never)]
    fn distance_from_cut(&self, mesh: &NavMesh, tile: &Tile, side: &Side) -> f32 {
        let through = |(corner, row): (Vec2, &Row)| self.distance_from_row(row) - corner.distance(side.start);
        measured_corners(mesh, tile, side.polygon).map(through).fold(0.0, f32::max)
    }

    #[inline]
    fn distance_from_row(&self, row: &Row) -> f32 {
        let mut least = f32::MAX;
        for (stop, rest) in &self.stops {
            least = smaller(least_walk(row, row, stop) + rest, least);
        }
        least
    }
}

/// For each link, the least that a way can cost which gets on it and goes on to a goal. This is Dijkstra's algorithm
/// over the links, from the goal backwards.
fn least_costs(
    mesh: &NavMesh,
    shortcuts: &Shortcuts,
    goal: &RowBounds,
    circle: (DVec2, f64),
    near_end: usize,
) -> Vec<f32> {
    let links = mesh.links.all();
    let far_end = 1 - near_end;
    let direct = |link: usize| {
        let straight = length(links[link].end(far_end).flat() - circle.0) - circle.1;
        links[link].cost as f32 + least_between(&shortcuts.ends[link][far_end], goal).max(straight as f32)
    };
    let mut costs: Vec<f32> = (0..links.len()).map(direct).collect();
    let mut open: Vec<usize> = (0..links.len()).collect();
    while let Some(at) = (0..open.len()).min_by(|&a, &b| costs[open[a]].total_cmp(&costs[open[b]])) {
        let next = open.swap_remove(at);
        for &link in &open {
            let walk = if near_end == 0 { shortcuts.walks[link][next] } else { shortcuts.walks[next][link] };
            costs[link] = costs[link].min(links[link].cost as f32 + walk + costs[next]);
        }
    }
    // The sums were rounded, and a bound must never be too high.
    costs.into_iter().map(|cost| cost * (1.0 - 1e-5)).collect()
}
