//! Cutting obstacles out of one tile.
//!
//! A polygon is split along each of an obstacle's sides in turn, and what is left inside is dropped.
//! That needs no source triangles, and the result is a subset of the old surface, so distances on the
//! old mesh stay lower bounds and its landmarks stay valid.

use crate::buckets::{bounds_of, touches};
use crate::navmesh::assemble::{Assembly, Corner};
use crate::navmesh::planar::tolerance;
use crate::navmesh::tile::{NONE, Tile};
use crate::obstacle::Obstacle;
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

/// An obstacle that reaches no higher than this above the floor is stepped over. Metres.
const STEP_OVER: f32 = 0.05;

/// The size of the agents that a mesh is for. Metres.
#[derive(Clone, Copy, Debug)]
pub(in crate::navmesh) struct AgentSize {
    pub radius: f32,
    pub height: f32,
}

/// The line along one side of an obstacle, whose inside is on the left.
#[derive(Clone, Copy)]
struct CutLine {
    through: DVec2,
    along: DVec2,
    tolerance: f64,
}

type Corners = SmallVec<[Corner; 8]>;

/// A part of one of the tile's polygons.
struct Piece {
    /// It has none once it has been dropped.
    corners: Corners,
    /// The polygon that it was cut from.
    origin: u32,
}

/// The changes that obstacles have made to a tile so far.
struct Carver<'a> {
    tile: &'a Tile,
    pieces: Vec<Piece>,
}

/// The tile without the ground that the obstacles stand on, or `None` if they stand on none of it.
pub(super) fn carve(tile: &Tile, obstacles: &[&Obstacle], clearance: AgentSize) -> Option<Tile> {
    if obstacles.is_empty() {
        return None;
    }
    let mut pieces = Vec::with_capacity(tile.polygons.len() + 8 * obstacles.len());
    pieces.extend(
        (0..tile.polygons.len() as u32).map(|origin| Piece { corners: tile.corners_of(origin).collect(), origin }),
    );
    let mut carver = Carver { tile, pieces };
    let mut has_cut = false;
    for obstacle in obstacles {
        has_cut |= carver.cut_out(obstacle, clearance);
    }
    has_cut.then(|| carver.finish())
}

impl CutLine {
    /// How far a point is on the obstacle's side of the line. It is negative outside, and 0 within the tolerance.
    #[inline]
    fn depth(&self, point: Vec3) -> f64 {
        let depth = self.along.perp_dot(point.xz().as_dvec2() - self.through);
        if depth.abs() <= self.tolerance { 0.0 } else { depth }
    }
}

impl Carver<'_> {
    /// Returns whether the obstacle stands on any piece.
    fn cut_out(&mut self, obstacle: &Obstacle, clearance: AgentSize) -> bool {
        let outline = obstacle.footprint(clearance.radius);
        let line = |(from, to): (&Vec2, &Vec2)| CutLine {
            through: from.as_dvec2(),
            along: (to.as_dvec2() - from.as_dvec2()).normalize_or_zero(),
            tolerance: tolerance(*from),
        };
        let lines: SmallVec<[CutLine; 12]> = outline.iter().zip(outline.iter().cycle().skip(1)).map(line).collect();
        let bounds = bounds_of(outline.iter().copied());

        let mut has_cut = false;
        for piece in 0..self.pieces.len() as u32 {
            let Piece { corners, origin } = &self.pieces[piece as usize];
            if !touches(bounds_of(corners.iter().map(|corner| corner.at.xz())), bounds)
                || !overlaps(corners, &lines, &outline)
            {
                continue;
            }
            let floor = self.tile.clamp_into(*origin, obstacle.position.xz()).position.y;
            let bottom = obstacle.position.y;
            if bottom > floor + clearance.height || bottom + obstacle.height() < floor + STEP_OVER {
                continue;
            }
            has_cut = true;
            // Each trim splits off what lies outside one line, so what is left after all of them is under the
            // obstacle.
            if lines.iter().all(|line| self.trim(piece, line)) {
                self.edit(piece).clear();
            }
        }
        has_cut
    }

    /// Splits off, as a new polygon, the part outside the line. Returns whether any is left inside.
    fn trim(&mut self, polygon: u32, line: &CutLine) -> bool {
        let has = |corners: &[Corner], side: f64| corners.iter().any(|corner| line.depth(corner.at) * side > 0.0);
        let corners = self.edit(polygon);
        if !has(corners, 1.0) || !has(corners, -1.0) {
            return has(corners, 1.0);
        }
        let mut at = 0;
        while at < self.edit(polygon).len() {
            self.split_edge(polygon, at, line);
            at += 1;
        }

        // The corners are rotated to start on the line. Those outside follow, and the one at `last` is on the line
        // again.
        let mut inside = std::mem::take(self.edit(polygon));
        let count = inside.len();
        let depth = |corner: &Corner| line.depth(corner.at);
        let first = (0..count).find(|&at| depth(&inside[at]) == 0.0 && depth(&inside[(at + 1) % count]) < 0.0);
        inside.rotate_left(first.unwrap_or(0));
        let last = (2..count - 1).find(|&at| depth(&inside[at]) == 0.0).filter(|_| first.is_some());
        let Some(last) = last else {
            *self.edit(polygon) = inside;
            return true;
        };

        let piece = self.pieces.len() as u32;
        let mut outside = Corners::from_slice(&inside[..=last]);
        inside.drain(1..last);
        inside[0].neighbour = piece;
        outside[last].neighbour = polygon;
        *self.edit(polygon) = inside;
        for pair in outside.windows(2) {
            self.mirror(pair[0], pair[1], |corners, at| corners[at].neighbour = piece);
        }
        self.pieces.push(Piece { corners: outside, origin: self.pieces[polygon as usize].origin });
        true
    }

    /// Puts a corner where the line crosses an edge, in the neighbour too, so that they still share whole edges.
    fn split_edge(&mut self, polygon: u32, at: usize, line: &CutLine) {
        let Piece { corners, origin } = &mut self.pieces[polygon as usize];
        let from = corners[at];
        let to = corners[if at + 1 == corners.len() { 0 } else { at + 1 }];
        let before = line.depth(from.at);
        let after = line.depth(to.at);
        if before * after < 0.0 {
            let start = from.at.xz().as_dvec2();
            let point = start + (to.at.xz().as_dvec2() - start) * (before / (before - after));
            let corner = Corner {
                at: self.tile.on_surface(*origin, point.as_vec2()).position,
                neighbour: from.neighbour,
                landmark_row: NONE,
            };
            corners.insert(at + 1, corner);
            self.mirror(from, to, |corners, at| corners.insert(at + 1, Corner { neighbour: polygon, ..corner }));
        }
    }

    /// Changes the neighbour's half of an edge, if it has one in this tile.
    fn mirror(&mut self, from: Corner, to: Corner, change: impl FnOnce(&mut Corners, usize)) {
        let Some(Piece { corners, .. }) = self.pieces.get_mut(from.neighbour as usize) else { return };
        let mirrors = |&at: &usize| {
            corners[at].at.xz() == to.at.xz() && corners[(at + 1) % corners.len()].at.xz() == from.at.xz()
        };
        if let Some(at) = (0..corners.len()).find(mirrors) {
            change(corners, at);
        }
    }

    fn edit(&mut self, polygon: u32) -> &mut Corners {
        &mut self.pieces[polygon as usize].corners
    }

    /// Assembles the pieces that are left.
    fn finish(self) -> Tile {
        let mut kept = 0..;
        let number = |piece: &Piece| if piece.corners.is_empty() { NONE } else { kept.next().unwrap_or(NONE) };
        let numbers: Vec<u32> = self.pieces.iter().map(number).collect();
        let renumber = |corner: &Corner| Corner {
            neighbour: numbers.get(corner.neighbour as usize).copied().unwrap_or(corner.neighbour),
            ..*corner
        };
        let corner_count = self.pieces.iter().map(|piece| piece.corners.len()).sum();
        let mut assembly = Assembly::with_capacity(self.pieces.len(), corner_count);
        for piece in self.pieces.iter().filter(|piece| !piece.corners.is_empty()) {
            let whole = &self.tile.polygons[piece.origin as usize];
            let heights = whole.bounds.map(|bound| bound.y);
            let corners = piece.corners.iter().map(renumber);
            assembly.push(whole.area, whole.origin, whole.surface.clone(), heights, corners);
        }
        assembly.finish(self.tile.id, self.tile.surface.clone())
    }
}

/// Whether a polygon overlaps an obstacle. Two convex shapes do, unless a side of one has the other wholly outside it.
fn overlaps(corners: &[Corner], lines: &[CutLine], outline: &[Vec2]) -> bool {
    let reaches_in = |(from, to): (&Corner, &Corner)| {
        let along = (to.at - from.at).xz();
        // The direction of a very short edge is mostly rounding.
        along.length_squared() < 1e-4 || outline.iter().any(|&point| along.perp_dot(point - from.at.xz()) > 0.0)
    };
    lines.iter().all(|line| corners.iter().any(|corner| line.depth(corner.at) > 0.0))
        && corners.iter().zip(corners.iter().cycle().skip(1)).all(reaches_in)
}
