//! Collecting the ground that lies in one square, from however many meshes and cells, and joining it up.

use super::clip::clip;
use super::join::{MAX_STEP, border_of};
use crate::buckets::{Rect, grown, touches};
use crate::navmesh::area::Area;
use crate::navmesh::assemble::{Assembly, Corner};
use crate::navmesh::planar::height_at;
use crate::navmesh::tile::{NONE, RIM, SEAM, Tile};
use crate::navmesh::tile_id::TileId;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::Range;

/// Where a chunk's mesh is put: turned by quarter turns about its origin, and then moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placement {
    pub offset: Vec3,
    /// Quarter turns, counter-clockwise from above. 0 to 3.
    pub turns: u8,
}

/// The polygons that have been collected for one square.
pub(crate) struct Ground {
    area: Rect,
    pieces: Vec<Piece>,
    surface: Vec<[Vec3; 3]>,
}

/// A polygon, whose edges are each a wall, a seam or a rim until they are paired.
struct Piece {
    area: Area,
    origin: u32,
    corners: Vec<Corner>,
    surface: Range<u32>,
    heights: [f32; 2],
}

/// An edge that may get a neighbour.
struct OpenEdge {
    piece: usize,
    corner: usize,
    ends: [Vec3; 2],
}

impl Placement {
    /// The rims of chunks lie on a grid with this many lines to a metre, so that rounding never parts two of them.
    const RIM_GRID: f32 = 128.0;

    /// Where a point of the chunk comes to be.
    pub fn to_world(self, point: Vec3) -> Vec3 {
        turned(point, self.turns) + self.offset
    }

    /// The point of the chunk that comes to be at `point`.
    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.direction_to_local(point - self.offset)
    }

    pub fn direction_to_local(self, direction: Vec3) -> Vec3 {
        turned(direction, 4 - self.turns)
    }

    /// Where a chunk's rim comes to be.
    pub fn rim_to_world(self, rim: Rect) -> Rect {
        map_rect(rim, |corner| (self.to_world(corner) * Self::RIM_GRID).round() / Self::RIM_GRID + 0.0)
    }
}

fn turned(point: Vec3, turns: u8) -> Vec3 {
    (0..turns % 4).fold(point, |point, _| Vec3::new(point.z, point.y, -point.x))
}

fn map_rect(rect: Rect, map: impl Fn(Vec3) -> Vec3) -> Rect {
    let [a, b] = rect.map(|corner| map(Vec3::new(corner.x, 0.0, corner.y)).xz());
    [a.min(b), a.max(b)]
}

impl Ground {
    pub(in crate::navmesh) fn new(area: Rect) -> Self {
        Self { area, pieces: Vec::new(), surface: Vec::new() }
    }

    /// The square that is being filled.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Adds a level rectangle, which joins whatever ground it meets. It must lie inside the square.
    pub fn add_rectangle(&mut self, [min, max]: Rect, height: f32, area: Area) {
        let corner = |at: Vec2| Corner { at: Vec3::new(at.x, height, at.y) + 0.0, neighbour: RIM, landmark_row: NONE };
        let corners = [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(corner).to_vec();
        self.pieces.push(Piece { area, origin: NONE, corners, surface: 0..0, heights: [height; 2] });
    }

    /// Adds the part of a tile that lies in the square. With a `rim`, the tile is a chunk's, and is put in its place.
    pub(in crate::navmesh) fn add_tile(&mut self, tile: &Tile, rim: Option<(Rect, Placement)>) {
        let placement = rim.map_or_else(Placement::default, |(_, placement)| placement);
        let rims = rim.map(|(rim, _)| (map_rect(rim, |it| placement.to_world(it)), placement.rim_to_world(rim)));
        let place =
            |point: Vec3| rims.map_or(point, |(exact, snapped)| snap(placement.to_world(point), exact, snapped));

        let mut near = Vec::new();
        let local_area = map_rect(self.area, |corner| placement.to_local(corner));
        tile.for_each_near(grown(local_area, 0.1), |polygon| near.push(polygon));
        near.sort_unstable();
        near.dedup();
        for polygon in near {
            let first = self.surface.len();
            let triangles = tile.surface(polygon).iter().map(|triangle| triangle.map(place));
            let area = grown(self.area, 0.1);
            self.surface
                .extend(triangles.filter(|[a, b, c]| touches([a.min(*b).min(*c).xz(), a.max(*b).max(*c).xz()], area)));

            let corners = tile.corners_of(polygon).zip(tile.edges(polygon)).map(|(corner, edge)| {
                let ends = [edge.from, edge.to].map(place);
                let neighbour = match corner.neighbour {
                    NONE if rims.is_some_and(|(_, rim)| border_of(ends.map(Vec3::xz), rim).is_some()) => RIM,
                    unjoined @ (NONE | RIM) => unjoined,
                    _ => SEAM,
                };
                Corner { at: ends[0], neighbour, ..corner }
            });
            let flat_height = place(tile.corners(polygon)[0]).y;
            let corners = clip(corners, self.area, |at| height_at(&self.surface[first..], at).unwrap_or(flat_height));
            if corners.is_empty() {
                self.surface.truncate(first);
                continue;
            }
            let heights = tile.polygons[polygon as usize].bounds.map(|bound| bound.y + placement.offset.y);
            let surface = first as u32..self.surface.len() as u32;
            let origin = if tile.id == TileId::WHOLE { polygon } else { tile.polygons[polygon as usize].origin };
            self.pieces.push(Piece { area: tile.area(polygon), origin, corners, surface, heights });
        }
    }

    /// Makes a tile of it, whose edges on the square's border are left open. `None` if there is no ground.
    pub(in crate::navmesh) fn finish(mut self, id: TileId) -> Option<Tile> {
        if self.pieces.is_empty() {
            return None;
        }
        self.split_rims();
        self.pair_edges();
        let mut assembly = Assembly::default();
        for Piece { area, origin, corners, surface, heights } in self.pieces {
            assembly.push(area, origin, surface, heights, corners.into_iter());
        }
        Some(assembly.finish(id, self.surface.into()))
    }

    /// The edges inside the square for which `is_open` holds of their neighbour.
    fn inner_edges(&self, is_open: impl Fn(u32) -> bool) -> Vec<OpenEdge> {
        let mut edges = Vec::new();
        for (piece, Piece { corners, .. }) in self.pieces.iter().enumerate() {
            for (corner, from) in corners.iter().enumerate().filter(|(_, corner)| is_open(corner.neighbour)) {
                let ends = [from.at, corners[(corner + 1) % corners.len()].at];
                if border_of(ends.map(Vec3::xz), self.area).is_none() {
                    edges.push(OpenEdge { piece, corner, ends });
                }
            }
        }
        edges
    }

    /// Gives each rim a corner wherever a rim that faces it has one, so that the two share whole edges.
    fn split_rims(&mut self) {
        let axis = |edge: &OpenEdge| usize::from(edge.ends[0].x == edge.ends[1].x);
        let line = |edge: &OpenEdge| (axis(edge), edge.ends[0].xz()[1 - axis(edge)].to_bits());
        let mut rims = self.inner_edges(|neighbour| neighbour == RIM);
        rims.sort_by_key(line);

        // Each is a piece, the corner that it goes after, how far along the edge it is, and where it is.
        let mut added: Vec<(usize, usize, f32, Vec2)> = Vec::new();
        for on_line in rims.chunk_by(|a, b| line(a) == line(b)) {
            let axis = axis(&on_line[0]);
            for edge in on_line {
                let [from, to] = edge.ends.map(|end| end.xz()[axis]);
                let [low, high] = self.pieces[edge.piece].heights;
                let is_inside = |end: &Vec3| {
                    let along = end.xz()[axis];
                    from.min(to) < along && along < from.max(to) && (low - MAX_STEP..=high + MAX_STEP).contains(&end.y)
                };
                let faces = |other: &&OpenEdge| (other.ends[0].xz()[axis] < other.ends[1].xz()[axis]) != (from < to);
                for end in on_line.iter().filter(faces).flat_map(|other| other.ends).filter(is_inside) {
                    added.push((edge.piece, edge.corner, end.xz()[axis] * (to - from).signum(), end.xz()));
                }
            }
        }
        // The last corners go in first, so that the numbers of the earlier ones hold.
        added.sort_by(|a, b| (b.0, b.1).cmp(&(a.0, a.1)).then(b.2.total_cmp(&a.2)));
        added.dedup();
        for (piece, corner, _, at) in added {
            let Piece { corners, surface, .. } = &mut self.pieces[piece];
            let triangles = &self.surface[surface.start as usize..surface.end as usize];
            let at = Vec3::new(at.x, height_at(triangles, at).unwrap_or(corners[corner].at.y), at.y);
            corners.insert(corner + 1, Corner { at, neighbour: RIM, landmark_row: NONE });
        }
    }

    /// Makes neighbours of the open edges that have the same two ends, on the same storey. The rest become walls.
    fn pair_edges(&mut self) {
        let key = |edge: &OpenEdge| {
            let [from, to] = edge.ends.map(|end| end.xz().to_array().map(f32::to_bits));
            (from.min(to), from.max(to))
        };
        let mut edges = self.inner_edges(|neighbour| neighbour != NONE);
        edges.sort_by_key(key);
        let mut pairs = Vec::new();
        for alike in edges.chunk_by(|a, b| key(a) == key(b)) {
            let nearest = |edge: &OpenEdge| {
                let step = |other: &OpenEdge| {
                    (edge.ends[0].y - other.ends[1].y + edge.ends[1].y - other.ends[0].y).abs() / 2.0
                };
                let is_seam = self.pieces[edge.piece].corners[edge.corner].neighbour == SEAM;
                let facing = alike.iter().filter(|other| other.ends[0].xz() == edge.ends[1].xz());
                facing.filter(|other| is_seam || step(other) <= MAX_STEP).min_by(|a, b| step(a).total_cmp(&step(b)))
            };
            for edge in alike {
                let twin = nearest(edge).filter(|twin| nearest(twin).is_some_and(|back| back.piece == edge.piece));
                pairs.push((edge, twin.map_or(NONE, |twin| twin.piece as u32)));
            }
        }
        for (edge, neighbour) in pairs {
            self.pieces[edge.piece].corners[edge.corner].neighbour = neighbour;
        }
    }
}

/// Moves a point that is on or past a chunk's `exact` rim onto its `snapped` one.
fn snap(point: Vec3, exact: Rect, snapped: Rect) -> Vec3 {
    let flat = point.xz().max(snapped[0]).min(snapped[1]);
    let flat = Vec2::select(point.xz().cmple(exact[0]), snapped[0], flat);
    let flat = Vec2::select(point.xz().cmpge(exact[1]), snapped[1], flat);
    Vec3::new(flat.x, point.y, flat.y)
}
