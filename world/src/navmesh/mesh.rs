//! The navmesh's data: polygons, their half-edges and vertices, and the plain accessors for them.

use super::area::Area;
use super::landmarks::Landmarks;
use crate::grid::Grid;
use crate::name::Name;
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Range, sync::Arc};

/// Stands for "no polygon", "no edge" and the like, where an `Option` would double a hot array.
pub(super) const NONE: u32 = u32::MAX;

/// The walkable surface, as convex polygons. It is immutable, so any thread may query it.
#[derive(Clone)]
pub struct NavMesh {
    pub(super) polygons: Vec<Polygon>,
    /// Each polygon's half-edges in turn. A carved mesh has some that are no polygon's any more.
    pub(super) sides: Vec<Side>,
    /// Where each side starts, with its height.
    pub(super) corners: Vec<Vec3>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) regions: Vec<Region>,
    /// The links that have been placed, in order of the polygon that they start in.
    pub(super) links: Vec<PlacedLink>,
    /// The triangles that give heights inside the polygons. A carved mesh shares them with the mesh that it was cut
    /// from.
    pub(super) surface: Arc<[[Vec3; 3]]>,
    /// A carved mesh shares these too, because carving makes no distance shorter.
    pub(super) landmarks: Arc<Landmarks>,
    /// The area of all polygons up to and including each one.
    pub(super) running_area: Vec<f32>,
    /// The polygons by where they are.
    pub(super) index: Grid<u32>,
    /// The flags of all areas that occur.
    pub(super) area_flags: u16,
    pub(super) agent_radius: f32,
    pub(super) agent_height: Option<f32>,
}

/// A convex polygon of the mesh.
#[derive(Clone, Debug)]
pub(super) struct Polygon {
    /// Its range in the mesh's `sides` and `corners`.
    pub sides: Range<u32>,
    /// Its range in the mesh's `surface`.
    pub surface: Range<u32>,
    pub bounds: [Vec3; 2],
    /// Polygons with the same island can reach each other on foot.
    pub island: u32,
    pub region: u32,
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
    /// The neighbour's half of the same edge, or `NONE` at a wall.
    pub twin: u32,
    pub polygon: u32,
    /// The neighbour's area flag, or 0 for a wall.
    pub beyond: u16,
    /// Whether the neighbour has no other way out.
    pub dead_end: bool,
}

/// A corner that polygons share. Those that only touch there, with walls between them, have one each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    /// Its row in the landmarks' table.
    pub landmark_row: u32,
    /// The flags of the areas around it, and [`Vertex::OUTER_CORNER`].
    pub flags: u32,
}

impl Vertex {
    /// The flag for a corner where a wall juts out, so that a shortest path may bend round it.
    pub const OUTER_CORNER: u32 = 1 << Area::COUNT;
}

/// A connected patch of one area. A walk over regions tells what a filter leaves reachable.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub area: Area,
    pub neighbours: Vec<u32>,
}

/// One direction of a [`Link`](crate::Link), with its ends moved onto a mesh.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct PlacedLink {
    pub name: Name,
    pub from: NavPoint,
    pub to: NavPoint,
    /// The cost of taking it. It is never less than the straight distance, so that stays a lower bound for searches.
    pub cost: f64,
    pub area: Area,
}

/// One convex polygon as a baker hands it over. On the (x, z) plane its inside is to the left of each edge.
///
/// Neighbours share whole edges: the other polygon has the same two corners, bit for bit in x and z,
/// the other way round. Corners may lie in a line, but no edge may have zero length.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Outline {
    pub area: Area,
    pub corners: Vec<Vec3>,
    pub neighbours: Vec<Option<u32>>,
    /// Triangles that give the height inside it. With none, the corners do.
    pub surface: Vec<[Vec3; 3]>,
}

/// A side's two ends with their heights, and the polygon across it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub from: Vec3,
    pub to: Vec3,
    pub neighbour: Option<u32>,
}

/// A place on a [`NavMesh`]. It is meaningful only on the mesh that gave it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NavPoint {
    pub(super) position: Vec3,
    pub(super) polygon: u32,
}

impl NavPoint {
    /// Where it is.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Where it is as seen from above, in the precision that searches use.
    pub(super) fn flat(&self) -> DVec2 {
        self.position.xz().as_dvec2()
    }
}

impl NavMesh {
    /// Each polygon's corners.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = &[Vec3]> {
        (0..self.polygons.len() as u32).map(|polygon| self.corners(polygon))
    }

    /// The ends of each edge that has no neighbour. On the (x, z) plane the mesh is to its left.
    pub(crate) fn walls(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let edges = (0..self.polygons.len() as u32).flat_map(|polygon| self.edges(polygon));
        edges.filter(|edge| edge.neighbour.is_none()).map(|edge| [edge.from, edge.to])
    }

    /// The mean of each polygon's corners.
    pub(crate) fn centres(&self) -> impl Iterator<Item = Vec3> {
        (0..self.polygons.len() as u32).map(|polygon| self.centre(polygon))
    }

    pub(super) fn centre(&self, polygon: u32) -> Vec3 {
        let corners = self.corners(polygon);
        corners.iter().sum::<Vec3>() / corners.len() as f32
    }

    /// Each polygon's area, in the order of [`polygons`](Self::polygons).
    pub fn areas(&self) -> impl ExactSizeIterator<Item = Area> {
        self.polygons.iter().map(|polygon| polygon.area)
    }

    /// The kind of ground at a place.
    pub fn area_at(&self, place: NavPoint) -> Area {
        self.polygons[place.polygon as usize].area
    }

    /// How far the mesh stays from walls, and so the widest agent that it fits. Metres.
    pub fn agent_radius(&self) -> f32 {
        self.agent_radius
    }

    /// The headroom that it was baked for, if that is known. Metres.
    pub fn agent_height(&self) -> Option<f32> {
        self.agent_height
    }

    /// The walkable area as seen from above. Square metres.
    pub fn area(&self) -> f32 {
        self.running_area.last().copied().unwrap_or(0.0)
    }

    /// Whether two places are joined on foot, over any area and by no link. This takes no search.
    pub fn connects(&self, a: NavPoint, b: NavPoint) -> bool {
        self.polygons[a.polygon as usize].island == self.polygons[b.polygon as usize].island
    }

    /// Whether [links](Self::with_links) have been placed on it.
    pub fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// A polygon in the form that it is stored in.
    pub(super) fn outline(&self, polygon: u32) -> Outline {
        Outline {
            area: self.polygons[polygon as usize].area,
            corners: self.corners(polygon).to_vec(),
            neighbours: self.edges(polygon).map(|edge| edge.neighbour).collect(),
            surface: self.surface(polygon).to_vec(),
        }
    }

    /// The numbers of a polygon's sides.
    #[inline]
    pub(super) fn sides_of(&self, polygon: u32) -> Range<u32> {
        self.polygons[polygon as usize].sides.clone()
    }

    #[inline]
    pub(super) fn side(&self, side: u32) -> &Side {
        &self.sides[side as usize]
    }

    #[inline]
    pub(super) fn corners(&self, polygon: u32) -> &[Vec3] {
        let sides = self.sides_of(polygon);
        &self.corners[sides.start as usize..sides.end as usize]
    }

    #[inline]
    pub(super) fn surface(&self, polygon: u32) -> &[[Vec3; 3]] {
        let Range { start, end } = self.polygons[polygon as usize].surface;
        &self.surface[start as usize..end as usize]
    }

    #[inline]
    pub(super) fn edge(&self, at: u32) -> Edge {
        let side = self.side(at);
        let neighbour = self.sides.get(side.twin as usize).map(|twin| twin.polygon);
        Edge { from: self.corners[at as usize], to: self.corners[side.next as usize], neighbour }
    }

    #[inline]
    pub(super) fn edges(&self, polygon: u32) -> impl Iterator<Item = Edge> + Clone {
        self.sides_of(polygon).map(|at| self.edge(at))
    }
}

/// The methods of [`NavMesh`] that only Greenroom's own crates call.
pub trait NavMeshInternals {
    /// The ranges of memory that a short step from a place reads, for the caller to prefetch.
    fn prefetch_hints(&self, place: NavPoint) -> [Range<usize>; 2];
}

impl NavMeshInternals for NavMesh {
    #[inline]
    fn prefetch_hints(&self, place: NavPoint) -> [Range<usize>; 2] {
        let Some(polygon) = self.polygons.get(place.polygon as usize) else { return [0..0, 0..0] };
        let polygon = std::slice::from_ref(polygon).as_ptr_range();
        let corners = self.corners(place.polygon).as_ptr_range();
        [polygon.start.addr()..polygon.end.addr(), corners.start.addr()..corners.end.addr()]
    }
}

impl PartialEq for NavMesh {
    fn eq(&self, other: &Self) -> bool {
        let has_same_neighbours = |id| self.edges(id).map(|it| it.neighbour).eq(other.edges(id).map(|it| it.neighbour));
        (&self.links, self.agent_radius) == (&other.links, other.agent_radius)
            && self.areas().eq(other.areas())
            && self.polygons().eq(other.polygons())
            && (0..self.polygons.len() as u32).all(has_same_neighbours)
    }
}

impl fmt::Debug for NavMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("NavMesh");
        fields.field("polygons", &self.polygons.len()).field("agent_radius", &self.agent_radius).finish_non_exhaustive()
    }
}

/// A convex polygon's triangles.
pub(super) fn fan(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> + Clone {
    corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
}

/// A triangle's area as seen from above.
pub(super) fn flat_area([a, b, c]: [Vec3; 3]) -> f32 {
    (b - a).xz().perp_dot((c - a).xz()).abs() / 2.0
}

/// The point between `from` and `to` that is nearest to `point`.
pub(super) fn nearest_on(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// How near two places must be to count as one, given how coarse `f32` is there. Metres.
pub(super) fn tolerance(near: Vec2) -> f64 {
    2e-5 + 3e-7 * f64::from(near.abs().max_element())
}
