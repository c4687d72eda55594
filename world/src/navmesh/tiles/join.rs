//! Joining tiles along their borders.
//!
//! A border runs along an axis, so a corner can be put anywhere on it without denting a polygon.

use crate::buckets::Rect;
use crate::navmesh::tile::{NONE, PORTAL, Polygon, Portal, RIM, Side, Tile, Vertex};
use glam::{Vec2, Vec3};
use smallvec::SmallVec;
use std::sync::Arc;

/// Where two chunks meet, grounds that differ in height by no more than this are joined. Metres.
pub(crate) const MAX_STEP: f32 = 0.5;

/// One of a box's four borders: the axis that it lies across, and 0 for the low end or 1 for the high one.
type Border = (usize, usize);

/// A carved tile that has yet to be joined, with its open sides at hand.
#[derive(Debug)]
pub(super) struct CutTile {
    pub tile: Arc<Tile>,
    spans: Vec<Span>,
}

/// An open side on a tile's border.
#[derive(Debug)]
struct Span {
    border: Border,
    /// The lowest and the highest of its coordinates along the border.
    range: [f32; 2],
    side: u32,
}

/// The stretch along which two spans face each other.
struct Overlap {
    range: [f32; 2],
    /// The side in the lower tile, and that in the higher one.
    sides: [u32; 2],
    /// The difference in height.
    step: f32,
}

/// The border of a box that an edge lies on.
pub(super) fn border_of([from, to]: [Vec2; 2], area: Rect) -> Option<Border> {
    let borders = [(0, 0), (0, 1), (1, 0), (1, 1)];
    borders.into_iter().find(|&(axis, end)| from[axis] == area[end][axis] && to[axis] == area[end][axis])
}

impl CutTile {
    pub fn new(tile: Arc<Tile>) -> Self {
        let square = tile.id.square();
        let span = |(side, number): (&Side, u32)| {
            let ends = [side.start, tile.side(side.next).start];
            let border = border_of(ends, square)?;
            let [from, to] = ends.map(|end| end[1 - border.0]);
            Some(Span { border, range: [from.min(to), from.max(to)], side: number })
        };
        let spans = tile.sides.iter().zip(0..).filter(|(side, _)| side.is_unjoined()).filter_map(span).collect();
        Self { tile, spans }
    }

    /// The tile with its open sides split at the ends of these portals, which must be in order of tile and rank. What
    /// no portal covers becomes a wall.
    pub fn joined(&self, mut portals: Vec<Portal>) -> Tile {
        let cut = &*self.tile;
        let mut order: SmallVec<[usize; 64]> = (0..portals.len()).collect();
        let place = |at: &usize| {
            let Portal { cut_side, ends: [from, to], .. } = portals[*at];
            let axis = usize::from(from.x == to.x);
            (cut_side, from[axis] * (to[axis] - from[axis]).signum())
        };
        order.sort_unstable_by(|a, b| place(a).partial_cmp(&place(b)).unwrap_or(std::cmp::Ordering::Equal));
        let mut order = order.into_iter().peekable();

        let room = cut.sides.len() + portals.len();
        let mut tile = Tile {
            id: cut.id,
            polygons: Vec::with_capacity(cut.polygons.len()),
            sides: Vec::with_capacity(room),
            corners: Vec::with_capacity(room),
            vertices: Vec::with_capacity(cut.vertices.len() + portals.len()),
            portals: Vec::new(),
            regions: cut.regions.clone(),
            surface: cut.surface.clone(),
            index: cut.index.clone(),
        };
        tile.vertices.extend_from_slice(&cut.vertices);
        // The new number of each side.
        let mut numbers: SmallVec<[u32; 256]> = SmallVec::with_capacity(cut.sides.len());
        for polygon in &cut.polygons {
            let first = tile.sides.len() as u32;
            for at in polygon.sides.clone() {
                let side = *cut.side(at);
                numbers.push(tile.sides.len() as u32);
                tile.push_side(
                    Side { twin: if side.is_unjoined() { NONE } else { side.twin }, ..side },
                    cut.corners[at as usize],
                );
                while let Some(number) = order.next_if(|&number| portals[number].cut_side == at) {
                    portals[number].side = tile.add_portal(cut, &portals[number], number as u32);
                }
            }
            if let Some(last) = tile.sides.last_mut() {
                last.next = first;
            }
            tile.polygons.push(Polygon { sides: first..tile.sides.len() as u32, ..polygon.clone() });
        }
        for side in &mut tile.sides {
            side.twin = numbers.get(side.twin as usize).copied().unwrap_or(side.twin);
        }
        tile.portals = portals;
        tile
    }
}

impl Tile {
    fn push_side(&mut self, side: Side, corner: Vec3) {
        self.sides.push(Side { next: self.sides.len() as u32 + 1, ..side });
        self.corners.push(corner);
    }

    /// Makes a portal of a part of the last side, which is a wall so far. Returns the number of the portal's side.
    fn add_portal(&mut self, cut: &Tile, portal: &Portal, number: u32) -> u32 {
        let whole = cut.side(portal.cut_side);
        let start_wall = |tile: &mut Self, start: Vec2| {
            let flags = Vertex::ON_BORDER | u32::from(cut.area(whole.polygon).flag());
            let side = Side { start, vertex: tile.vertices.len() as u32, twin: NONE, ..*whole };
            tile.vertices.push(Vertex { landmark_row: NONE, flags });
            tile.push_side(side, cut.on_surface(whole.polygon, start).position);
        };
        let [from, to] = portal.ends;
        if self.sides.last().is_some_and(|last| last.start != from) {
            start_wall(self, from);
        }
        let at = self.sides.len() - 1;
        self.sides[at].twin = PORTAL | number;
        self.sides[at].beyond = portal.other_area.flag();
        if to != cut.side(whole.next).start {
            start_wall(self, to);
        }
        at as u32
    }
}

/// Gives each portal between two tiles to `add`, as it is in `a` and as it is in `b`. `storey` is the least height
/// between two storeys.
pub(super) fn find_portals(a: &CutTile, b: &CutTile, storey: f32, mut add: impl FnMut(Portal, Portal)) {
    let [square, other] = [a, b].map(|cut| cut.tile.id.square());
    for axis in 0..2 {
        if square[1][axis] == other[0][axis] {
            portals_across([a, b], axis, storey, &mut add);
        } else if square[0][axis] == other[1][axis] {
            portals_across([b, a], axis, storey, &mut |low, high| add(high, low));
        }
    }
}

/// As [`find_portals`], for two tiles of which the second follows the first along an axis.
fn portals_across(tiles: [&CutTile; 2], axis: usize, storey: f32, add: &mut impl FnMut(Portal, Portal)) {
    let [low, high] = tiles;
    let line = low.tile.id.square()[1][axis];
    let point = |along: f32| if axis == 0 { Vec2::new(line, along) } else { Vec2::new(along, line) };
    let facing: SmallVec<[&Span; 16]> = high.spans.iter().filter(|span| span.border == (axis, 0)).collect();
    let mut overlaps: SmallVec<[Overlap; 16]> = SmallVec::new();
    for span in low.spans.iter().filter(|span| span.border == (axis, 1)) {
        for other in &facing {
            let range = [span.range[0].max(other.range[0]), span.range[1].min(other.range[1])];
            if range[0] < range[1] {
                let middle = point(range[0].midpoint(range[1]));
                let [here, there] = [low.tile.side(span.side), high.tile.side(other.side)];
                let height = low.tile.on_surface(here.polygon, middle).position.y;
                let step = (height - high.tile.on_surface(there.polygon, middle).position.y).abs();
                if step <= if here.twin == RIM || there.twin == RIM { MAX_STEP } else { storey / 2.0 } {
                    overlaps.push(Overlap { range, sides: [span.side, other.side], step });
                }
            }
        }
    }

    // Where a side faces two storeys, the nearer one wins.
    overlaps.sort_by(|a, b| a.step.total_cmp(&b.step).then(a.range[0].total_cmp(&b.range[0])));
    let mut taken: SmallVec<[&Overlap; 16]> = SmallVec::new();
    for overlap in &overlaps {
        let clashes = |other: &&Overlap| {
            (other.sides[0] == overlap.sides[0] || other.sides[1] == overlap.sides[1])
                && other.range[0].max(overlap.range[0]) < other.range[1].min(overlap.range[1])
        };
        if taken.iter().any(clashes) {
            continue;
        }
        let portal = |own: usize| {
            let other = &tiles[1 - own].tile;
            let beyond = &other.polygons[other.side(overlap.sides[1 - own]).polygon as usize];
            let [first, last] = overlap.range.map(point);
            Portal {
                other: other.id,
                rank: taken.len() as u32,
                side: NONE,
                cut_side: overlap.sides[own],
                // A polygon's inside is to the left of its edge.
                ends: if own == axis { [first, last] } else { [last, first] },
                other_area: beyond.area,
                other_region: beyond.region,
            }
        };
        add(portal(0), portal(1));
        taken.push(overlap);
    }
}
