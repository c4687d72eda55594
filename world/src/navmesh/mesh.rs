use super::Area;
use crate::grid::{Grid, cell_width};
use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The walkable surface, as convex polygons. It is immutable, so any thread may query it.
#[derive(Clone, Debug)]
pub struct NavMesh {
    pub(super) polygons: Vec<Polygon>,
    corners: Vec<Vec3>,
    /// The polygon across the edge that starts at each corner.
    neighbours: Vec<Option<u32>>,
    surface: Vec<[Vec3; 3]>,
    /// The area of all polygons up to and including each one.
    pub(super) running_area: Vec<f32>,
    pub(super) index: Grid<u32>,
    agent_radius: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Polygon {
    corners: Range<usize>,
    surface: Range<usize>,
    pub bounds: [Vec3; 2],
    /// Polygons with the same island can reach each other.
    pub island: u32,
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
}

impl NavMesh {
    pub(super) fn new(outlines: impl Iterator<Item = Outline>, agent_radius: f32) -> Self {
        let (mut polygons, mut running_area, mut area) = (Vec::new(), Vec::new(), 0.0);
        let (mut corners, mut neighbours, mut surface) = (Vec::new(), Vec::new(), Vec::new());
        for mut outline in outlines {
            if outline.surface.is_empty() {
                outline.surface.extend(fan(&outline.corners));
            }
            let points = outline.corners.iter().chain(outline.surface.iter().flatten()).copied();
            polygons.push(Polygon {
                corners: corners.len()..corners.len() + outline.corners.len(),
                surface: surface.len()..surface.len() + outline.surface.len(),
                bounds: [points.clone().fold(Vec3::MAX, Vec3::min), points.fold(Vec3::MIN, Vec3::max)],
                island: u32::MAX,
                area: outline.area,
            });
            area += fan(&outline.corners).map(flat_area).sum::<f32>();
            running_area.push(area);
            corners.extend(outline.corners);
            neighbours.extend(outline.neighbours);
            surface.extend(outline.surface);
        }
        let flat = corners.iter().map(|corner| corner.xz());
        let bounds = [flat.clone().fold(glam::Vec2::MAX, glam::Vec2::min), flat.fold(glam::Vec2::MIN, glam::Vec2::max)];
        let mut index = Grid::default();
        let boxes = polygons.iter().zip(0..).map(|(polygon, id)| (polygon.bounds.map(Vec3::xz), id));
        index.rebuild(bounds, cell_width(bounds, polygons.len() * 2), boxes);
        let mut mesh = Self { polygons, corners, neighbours, surface, running_area, index, agent_radius };
        mesh.label_islands();
        mesh
    }

    /// Each polygon's corners.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = &[Vec3]> {
        self.polygons.iter().map(|polygon| &self.corners[polygon.corners.clone()])
    }

    /// Each polygon's area, in the order of [`polygons`](Self::polygons).
    pub fn areas(&self) -> impl ExactSizeIterator<Item = Area> {
        self.polygons.iter().map(|polygon| polygon.area)
    }

    /// How far the mesh stays from walls, and so the widest agent that it fits. Metres.
    pub fn agent_radius(&self) -> f32 {
        self.agent_radius
    }

    /// The walkable area as seen from above. Square metres.
    pub fn area(&self) -> f32 {
        self.running_area.last().copied().unwrap_or(0.0)
    }

    /// Whether a complete path joins two points. This takes no search.
    pub fn connects(&self, a: NavPoint, b: NavPoint) -> bool {
        self.polygons[a.polygon as usize].island == self.polygons[b.polygon as usize].island
    }

    pub(super) fn outline(&self, polygon: u32) -> Outline {
        Outline {
            area: self.polygons[polygon as usize].area,
            corners: self.corners(polygon).to_vec(),
            neighbours: self.edges(polygon).map(|edge| edge.neighbour).collect(),
            surface: self.surface(polygon).to_vec(),
        }
    }

    pub(super) fn corners(&self, polygon: u32) -> &[Vec3] {
        &self.corners[self.polygons[polygon as usize].corners.clone()]
    }

    pub(super) fn surface(&self, polygon: u32) -> &[[Vec3; 3]] {
        &self.surface[self.polygons[polygon as usize].surface.clone()]
    }

    pub(super) fn edges(&self, polygon: u32) -> impl Iterator<Item = Edge> + Clone {
        let range = self.polygons[polygon as usize].corners.clone();
        range.clone().map(move |at| Edge {
            from: self.corners[at],
            to: self.corners[if at + 1 == range.end { range.start } else { at + 1 }],
            neighbour: self.neighbours[at],
        })
    }

    fn label_islands(&mut self) {
        let mut open = Vec::new();
        for island in 0..self.polygons.len() as u32 {
            open.push(island);
            while let Some(polygon) = open.pop() {
                if self.polygons[polygon as usize].island == u32::MAX {
                    self.polygons[polygon as usize].island = island;
                    open.extend(self.edges(polygon).filter_map(|edge| edge.neighbour));
                }
            }
        }
    }
}

/// A convex polygon's triangles.
pub(super) fn fan(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> + Clone {
    corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
}

pub(super) fn flat_area([a, b, c]: [Vec3; 3]) -> f32 {
    (b - a).xz().perp_dot((c - a).xz()).abs() / 2.0
}
