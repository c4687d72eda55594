use super::assemble::{Assembly, Corner};
use super::link::Jump;
use super::{Area, search::Landmarks};
use crate::grid::Grid;
use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Range, sync::Arc};

/// Stands for "no polygon", "no edge" and the like, where an `Option` would double a hot array.
pub(super) const NONE: u32 = u32::MAX;

/// The walkable surface, as convex polygons. It is immutable, so any thread may query it.
#[derive(Clone)]
pub struct NavMesh {
    pub(super) polygons: Vec<Polygon>,
    /// Each polygon's edges in turn. A carved mesh has some that are no polygon's any more.
    pub(super) sides: Vec<Side>,
    /// Where each side starts, with its height.
    pub(super) corners: Vec<Vec3>,
    pub(super) vertices: Vec<Vertex>,
    pub(super) regions: Vec<Region>,
    /// In order of the polygon that they start in.
    pub(super) jumps: Vec<Jump>,
    /// A carved mesh shares these two with the mesh that it was cut from.
    pub(super) surface: Arc<[[Vec3; 3]]>,
    pub(super) landmarks: Arc<Landmarks>,
    /// The area of all polygons up to and including each one.
    pub(super) running_area: Vec<f32>,
    pub(super) index: Grid<u32>,
    /// The flags of all areas that occur.
    pub(super) area_flags: u16,
    pub(super) agent_radius: f32,
    pub(super) agent_height: Option<f32>,
}

#[derive(Clone, Debug)]
pub(super) struct Polygon {
    pub sides: Range<u32>,
    pub surface: Range<u32>,
    pub bounds: [Vec3; 2],
    /// Polygons with the same island can reach each other on foot.
    pub island: u32,
    pub region: u32,
    pub area: Area,
}

/// One polygon's half of an edge.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub start: Vec2,
    pub vertex: u32,
    pub next: u32,
    /// The neighbour's half of the same edge.
    pub twin: u32,
    pub polygon: u32,
    /// The neighbour's area flag, or 0 for a wall.
    pub beyond: u16,
    /// The neighbour has no other way out.
    pub dead_end: bool,
}

/// A corner that polygons share. Those that only touch there, with walls between them, have one each.
#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex {
    /// Its row in the landmarks' table.
    pub mark: u32,
    /// The flags of the areas around it, and [`Vertex::JUTS`].
    pub flags: u32,
}

impl Vertex {
    /// A wall juts out here, so a shortest path may bend round it.
    pub const JUTS: u32 = 1 << Area::COUNT;
}

/// A connected patch of one area. A walk over regions tells what a filter leaves reachable.
#[derive(Clone, Debug)]
pub(super) struct Region {
    pub area: Area,
    pub neighbours: Vec<u32>,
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

    pub(super) fn flat(&self) -> DVec2 {
        self.position.xz().as_dvec2()
    }
}

impl NavMesh {
    pub(super) fn new(outlines: impl Iterator<Item = Outline>, agent_radius: f32) -> Self {
        let mut mesh = Self::without_landmarks(outlines, agent_radius);
        mesh.landmarks = Arc::new(Landmarks::survey(&mesh));
        mesh
    }

    pub(super) fn without_landmarks(outlines: impl Iterator<Item = Outline>, agent_radius: f32) -> Self {
        let (mut assembly, mut surface) = (Assembly::default(), Vec::new());
        for Outline { area, corners, neighbours, surface: triangles } in outlines {
            let first = surface.len();
            if triangles.is_empty() {
                surface.extend(fan(&corners))
            } else {
                surface.extend(triangles)
            }
            let heights = surface[first..].iter().flatten().map(|point| point.y);
            let heights = [heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max)];
            let corner =
                |(at, neighbour): (Vec3, Option<u32>)| Corner { at, neighbour: neighbour.unwrap_or(NONE), mark: NONE };
            assembly.push(
                area,
                first as u32..surface.len() as u32,
                heights,
                corners.into_iter().zip(neighbours).map(corner),
            );
        }
        let mut mesh = assembly.finish(surface.into(), Arc::default(), agent_radius);
        mesh.vertices.iter_mut().zip(0..).for_each(|(vertex, mark)| vertex.mark = mark);
        mesh
    }

    /// Each polygon's corners.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = &[Vec3]> {
        (0..self.polygons.len() as u32).map(|polygon| self.corners(polygon))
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
    #[doc(hidden)]
    pub fn has_links(&self) -> bool {
        !self.jumps.is_empty()
    }

    /// The addresses that a short step from a place reads.
    #[doc(hidden)]
    #[inline]
    pub fn haunts(&self, place: NavPoint) -> [Range<usize>; 2] {
        let Some(polygon) = self.polygons.get(place.polygon as usize) else { return [0..0, 0..0] };
        let (polygon, corners) =
            (std::slice::from_ref(polygon).as_ptr_range(), self.corners(place.polygon).as_ptr_range());
        [polygon.start.addr()..polygon.end.addr(), corners.start.addr()..corners.end.addr()]
    }

    pub(super) fn outline(&self, polygon: u32) -> Outline {
        Outline {
            area: self.polygons[polygon as usize].area,
            corners: self.corners(polygon).to_vec(),
            neighbours: self.edges(polygon).map(|edge| edge.neighbour).collect(),
            surface: self.surface(polygon).to_vec(),
        }
    }

    #[inline]
    pub(super) fn ring(&self, polygon: u32) -> Range<u32> {
        self.polygons[polygon as usize].sides.clone()
    }

    #[inline]
    pub(super) fn side(&self, side: u32) -> &Side {
        &self.sides[side as usize]
    }

    #[inline]
    pub(super) fn corners(&self, polygon: u32) -> &[Vec3] {
        let ring = self.ring(polygon);
        &self.corners[ring.start as usize..ring.end as usize]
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
        self.ring(polygon).map(|at| self.edge(at))
    }
}

impl PartialEq for NavMesh {
    fn eq(&self, other: &Self) -> bool {
        let has_same_neighbours = |id| self.edges(id).map(|it| it.neighbour).eq(other.edges(id).map(|it| it.neighbour));
        (&self.jumps, self.agent_radius) == (&other.jumps, other.agent_radius)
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

pub(super) fn flat_area([a, b, c]: [Vec3; 3]) -> f32 {
    (b - a).xz().perp_dot((c - a).xz()).abs() / 2.0
}

/// How near two places must be to count as one, given how coarse `f32` is there. Metres.
pub(super) fn tolerance(near: Vec2) -> f64 {
    2e-5 + 3e-7 * f64::from(near.abs().max_element())
}
