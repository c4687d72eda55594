//! One tile of a mesh: its polygons, their half-edges and vertices, and the plain accessors for them.

use super::area::Area;
use super::planar::{fan, flat_area, height_at, nearest_on};
use super::point::NavPoint;
use super::tile_id::TileId;
use crate::buckets::{Rect, touches};
use crate::grid::Grid;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{ops::Range, sync::Arc};

/// Stands for "no polygon", "no edge" and the like, where an `Option` would double a hot array.
pub(super) const NONE: u32 = u32::MAX;
/// Stands for the neighbour across an edge where the ground has been cut through, and has yet to be joined again.
pub(super) const SEAM: u32 = NONE - 1;
/// Stands for the neighbour across the edge of a chunk or a cell, where other ground may come to join it.
pub(super) const RIM: u32 = NONE - 2;
/// Marks a twin as the number of a [`Portal`], and not of a side.
pub(super) const PORTAL: u32 = 1 << 31;

/// The polygons of every storey in one square of the ground plane, or all those of a mesh that hasn't been cut up.
#[derive(Clone, Debug, Default)]
pub(super) struct Tile {
    pub id: TileId,
    pub polygons: Vec<Polygon>,
    /// Each polygon's half-edges in turn.
    pub sides: Vec<Side>,
    /// Where each side starts, with its height.
    pub corners: Vec<Vec3>,
    pub vertices: Vec<Vertex>,
    /// The edges that it shares with other tiles, in order of those tiles and then of rank.
    pub portals: Vec<Portal>,
    pub regions: Arc<[Region]>,
    /// The triangles that give heights inside the polygons.
    pub surface: Arc<[[Vec3; 3]]>,
    /// The polygons by where they are, if there are enough of them to need that.
    pub index: Option<Arc<Grid<u32>>>,
}

/// A convex polygon of a tile.
#[derive(Clone, Debug)]
pub(super) struct Polygon {
    /// Its range in the tile's `sides` and `corners`.
    pub sides: Range<u32>,
    /// Its range in the tile's `surface`.
    pub surface: Range<u32>,
    pub bounds: [Vec3; 2],
    pub region: u32,
    /// The polygon of the baked mesh that it was cut from, or `NONE` if it is no such part.
    pub origin: u32,
    pub area: Area,
}

/// A half-edge: one polygon's half of an edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    /// Where it starts, as seen from above.
    pub start: Vec2,
    /// The vertex at its start.
    pub vertex: u32,
    /// The side that follows it round its polygon.
    pub next: u32,
    /// The neighbour's half of the same edge, or a [`PORTAL`], or `NONE` at a wall. Until its tile has been joined to
    /// those round it, this can be [`SEAM`] or [`RIM`] too.
    pub twin: u32,
    pub polygon: u32,
    /// The neighbour's area flag, or 0 for a wall.
    pub beyond: u16,
    /// Whether the neighbour has no other way out.
    pub dead_end: bool,
}

/// A corner that polygons of one tile share. Those that only touch there, with walls between them, have one each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    /// Its row in the landmarks' table.
    pub landmark_row: u32,
    /// The flags of the areas around it, [`Vertex::OUTER_CORNER`] and [`Vertex::ON_BORDER`].
    pub flags: u32,
}

impl Vertex {
    /// The flag for a corner where a wall juts out, so that a shortest path may bend round it.
    pub const OUTER_CORNER: u32 = 1 << Area::COUNT;
    /// The flag for a corner that other tiles may share, so that the other flags tell only a part of what is round it.
    pub const ON_BORDER: u32 = Self::OUTER_CORNER << 1;
}

/// A connected patch of one area. A walk over regions tells what a filter leaves reachable.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub area: Area,
    pub neighbours: Vec<u32>,
}

/// An edge that a tile shares with another.
///
/// It doesn't hold the number of the other tile's side, so a tile needn't change when its neighbour changes elsewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Portal {
    pub other: TileId,
    /// Its place among the portals between the two tiles, which is the same in both.
    pub rank: u32,
    /// The side that it is, once the tile has been joined.
    pub side: u32,
    /// The side that it is a part of in the tile before joining.
    pub cut_side: u32,
    /// Where it starts and ends.
    pub ends: [Vec2; 2],
    pub other_area: Area,
    pub other_region: u32,
}

/// A side's two ends with their heights.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: Vec3,
    pub to: Vec3,
    pub side: u32,
}

impl Side {
    /// Whether it lies on its tile's border, and waits to be joined to the next tile.
    pub fn is_unjoined(&self) -> bool {
        matches!(self.twin, SEAM | RIM)
    }
}

impl Tile {
    /// The numbers of a polygon's sides.
    #[inline]
    pub fn sides_of(&self, polygon: u32) -> Range<u32> {
        self.polygons[polygon as usize].sides.clone()
    }

    #[inline]
    pub fn side(&self, side: u32) -> &Side {
        &self.sides[side as usize]
    }

    /// The side that ends where this one starts.
    #[inline]
    pub fn side_before(&self, at: u32) -> u32 {
        let sides = self.sides_of(self.side(at).polygon);
        if at == sides.start { sides.end - 1 } else { at - 1 }
    }

    #[inline]
    pub fn corners(&self, polygon: u32) -> &[Vec3] {
        let sides = self.sides_of(polygon);
        &self.corners[sides.start as usize..sides.end as usize]
    }

    #[inline]
    pub fn surface(&self, polygon: u32) -> &[[Vec3; 3]] {
        let Range { start, end } = self.polygons[polygon as usize].surface;
        &self.surface[start as usize..end as usize]
    }

    #[inline]
    pub fn edge(&self, at: u32) -> Edge {
        Edge { from: self.corners[at as usize], to: self.corners[self.side(at).next as usize], side: at }
    }

    #[inline]
    pub fn edges(&self, polygon: u32) -> impl Iterator<Item = Edge> + Clone {
        self.sides_of(polygon).map(|at| self.edge(at))
    }

    #[inline]
    pub fn area(&self, polygon: u32) -> Area {
        self.polygons[polygon as usize].area
    }

    /// The side in another tile that a side's `twin` stands for, if it is a portal. `find` looks that tile up.
    #[inline]
    pub fn through_portal<'a>(&self, twin: u32, find: impl Fn(TileId) -> &'a Self) -> Option<(&'a Self, u32)> {
        let portal = self.portals.get((twin & !PORTAL) as usize)?;
        let other = find(portal.other);
        let first = other.portals.partition_point(|back| back.other < self.id);
        Some((other, other.portals[first + portal.rank as usize].side))
    }

    /// The flags of all areas that occur in it.
    pub fn area_flags(&self) -> u16 {
        self.regions.iter().fold(0, |flags, region| flags | region.area.flag())
    }

    /// A polygon's size as seen from above. Square metres.
    pub fn size_of(&self, polygon: u32) -> f32 {
        fan(self.corners(polygon)).map(flat_area).sum()
    }

    /// The mean of a polygon's corners.
    pub fn centre(&self, polygon: u32) -> Vec3 {
        let corners = self.corners(polygon);
        corners.iter().sum::<Vec3>() / corners.len() as f32
    }

    /// Calls `visit` for each polygon that touches a box, perhaps more than once, and for some others near it.
    #[inline]
    pub fn for_each_near(&self, area: Rect, mut visit: impl FnMut(u32)) {
        if let Some(index) = &self.index {
            return index.within(area).copied().for_each(visit);
        }
        for (polygon, number) in self.polygons.iter().zip(0..) {
            if touches(polygon.bounds.map(Vec3::xz), area) {
                visit(number);
            }
        }
    }

    /// Whether a polygon contains a point, as seen from above.
    pub fn covers(&self, polygon: u32, point: Vec2) -> bool {
        let corners = self.corners(polygon);
        let mut from = corners[corners.len() - 1].xz();
        let mut is_inside = true;
        for to in corners {
            is_inside &= (to.xz() - from).perp_dot(point - from) >= 0.0;
            from = to.xz();
        }
        is_inside
    }

    /// The place in `polygon` that is nearest to `point` when seen from above.
    pub fn clamp_into(&self, polygon: u32, point: Vec2) -> NavPoint {
        let outside = |edge: &Edge| (edge.to - edge.from).xz().perp_dot(point - edge.from.xz()) < 0.0;
        let on_rim = self
            .edges(polygon)
            .filter(outside)
            .map(|edge| nearest_on(edge.from.xz(), edge.to.xz(), point))
            .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
        self.on_surface(polygon, on_rim.unwrap_or(point))
    }

    /// The place on the surface of `polygon` that is above or below `point`.
    pub fn on_surface(&self, polygon: u32, point: Vec2) -> NavPoint {
        /// Baking leaves a level floor uneven by less than this. Metres.
        const LEVEL: f32 = 1e-5;
        let [low, high] = self.polygons[polygon as usize].bounds;
        let triangles = if high.y - low.y < LEVEL { &[] } else { self.surface(polygon) };
        let height = height_at(triangles, point).unwrap_or(self.corners(polygon)[0].y);
        NavPoint { position: Vec3::new(point.x, height, point.y), polygon, tile: self.id }
    }
}
