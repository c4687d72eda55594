//! Assembling a mesh from a list of polygons: pairing their sides, and finding their vertices, regions and islands.

use super::area::Area;
use super::landmarks::Landmarks;
use super::mesh::{NONE, NavMesh, Outline, Polygon, Region, Side, Vertex, fan, flat_area};
use crate::grid::{Grid, cell_width};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{ops::Range, sync::Arc};

/// A polygon's corner, and the edge that starts there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub at: Vec3,
    /// The polygon across that edge, or `NONE`.
    pub neighbour: u32,
    /// The corner's row in the landmarks' table, or `NONE`.
    pub landmark_row: u32,
}

/// Polygons that are being collected for a new mesh, or to replace some in an old one.
#[derive(Default)]
pub(super) struct Assembly {
    pub polygons: Vec<Polygon>,
    pub corners: Vec<Corner>,
    /// For each polygon as it was pushed, the sides of all its parts. Neighbours are given by these numbers.
    pushed: Vec<Range<u32>>,
}

impl Assembly {
    /// Adds a polygon. `heights` are the lowest and highest of its surface.
    pub fn push(&mut self, area: Area, surface: Range<u32>, heights: [f32; 2], corners: impl Iterator<Item = Corner>) {
        let first = self.corners.len();
        self.corners.extend(corners);
        let template = Polygon {
            sides: 0..0,
            surface,
            bounds: [Vec3::MAX.with_y(heights[0]), Vec3::MIN.with_y(heights[1])],
            island: NONE,
            region: NONE,
            area,
        };
        self.add_convex(first, &template);
        self.pushed.push(first as u32..self.corners.len() as u32);
    }

    /// Makes a polygon of the corners from `first` on. Rounding can dent one by a hair where its corners
    /// are meant to lie in a line, and the exact search needs true convexity, so it is split at each dent.
    fn add_convex(&mut self, first: usize, template: &Polygon) {
        let corners = &mut self.corners[first..];
        if let Some((dent, opposite)) = find_dent(corners) {
            corners.rotate_left(dent);
            let diagonal = first + opposite;
            let own = self.pushed.len() as u32;
            let mut rest = self.corners[diagonal..].to_vec();
            rest.push(Corner { neighbour: own, ..self.corners[first] });
            self.corners.truncate(diagonal + 1);
            self.corners[diagonal].neighbour = own;
            self.add_convex(first, template);
            let second = self.corners.len();
            self.corners.extend(rest);
            return self.add_convex(second, template);
        }
        let bounds =
            corners.iter().fold(template.bounds, |[min, max], corner| [min.min(corner.at), max.max(corner.at)]);
        self.polygons.push(Polygon { sides: first as u32..self.corners.len() as u32, bounds, ..template.clone() });
    }

    /// Builds the mesh, with all that is worked out from its polygons.
    pub fn finish(self, surface: Arc<[[Vec3; 3]]>, landmarks: Arc<Landmarks>, agent_radius: f32) -> NavMesh {
        let sides = self.pair_sides();
        let mut mesh = NavMesh {
            index: self.index(),
            area_flags: 0,
            corners: self.corners.iter().map(|corner| corner.at).collect(),
            polygons: self.polygons,
            sides,
            vertices: Vec::new(),
            regions: Vec::new(),
            links: Vec::new(),
            running_area: Vec::new(),
            surface,
            landmarks,
            agent_radius,
            agent_height: None,
        };
        mesh.gather_vertices((0..).zip(self.corners.iter().map(|corner| corner.landmark_row)));
        let mut total = 0.0;
        let add = |polygon| {
            total += f64::from(mesh.area_of(polygon));
            total as f32
        };
        mesh.running_area = (0..mesh.polygons.len() as u32).map(add).collect();
        mesh.label_regions();
        mesh
    }

    /// Makes a side of each corner, and pairs it with its twin. An edge whose neighbour doesn't have it too becomes a
    /// wall.
    pub fn pair_sides(&self) -> Vec<Side> {
        let mut sides = Vec::with_capacity(self.corners.len());
        for (polygon, id) in self.polygons.iter().zip(0..) {
            sides.extend(polygon.sides.clone().map(|at| Side {
                start: self.corners[at as usize].at.xz(),
                next: if at + 1 == polygon.sides.end { polygon.sides.start } else { at + 1 },
                polygon: id,
                vertex: NONE,
                twin: NONE,
                beyond: 0,
                dead_end: false,
            }));
        }
        let mut exits = vec![0_u32; self.polygons.len()];
        for at in 0..sides.len() {
            let side = sides[at];
            let Some(candidates) = self.pushed.get(self.corners[at].neighbour as usize).filter(|_| side.twin == NONE)
            else {
                continue;
            };
            let end = sides[side.next as usize].start;
            let mirrors = |&twin: &u32| {
                let twin = &sides[twin as usize];
                twin.start == end && sides[twin.next as usize].start == side.start && twin.twin == NONE
            };
            if let Some(twin) = candidates.clone().find(mirrors) {
                let neighbour = sides[twin as usize].polygon;
                sides[at].twin = twin;
                sides[at].beyond = self.polygons[neighbour as usize].area.flag();
                sides[twin as usize].twin = at as u32;
                sides[twin as usize].beyond = self.polygons[side.polygon as usize].area.flag();
                exits[side.polygon as usize] += 1;
                exits[neighbour as usize] += 1;
            }
        }
        for at in 0..sides.len() {
            sides[at].dead_end =
                sides.get(sides[at].twin as usize).is_some_and(|twin| exits[twin.polygon as usize] == 1);
        }
        sides
    }

    /// The spatial index of the polygons.
    fn index(&self) -> Grid<u32> {
        let boxes = self.polygons.iter().zip(0..).map(|(polygon, id)| (polygon.bounds.map(Vec3::xz), id));
        let merge = |[min, max]: [Vec2; 2], [low, high]: [Vec2; 2]| [min.min(low), max.max(high)];
        let mut index = Grid::default();
        if let Some(bounds) = boxes.clone().map(|(bounds, _)| bounds).reduce(merge) {
            index.rebuild(bounds, cell_width(bounds, self.polygons.len()), boxes);
        }
        index
    }
}

/// A corner that turns the wrong way, and how many places on from it is the best one to cut across to.
fn find_dent(corners: &[Corner]) -> Option<(usize, usize)> {
    let count = corners.len();
    let at = |index: usize| corners[if index < count { index } else { index - count }].at.xz().as_dvec2();
    let dent = (1..=count)
        .find(|&dent| count > 3 && (at(dent) - at(dent - 1)).perp_dot(at(dent + 1) - at(dent)) < 0.0)?
        % count;
    let depth = |step: &usize| (at(dent + 1) - at(dent + count - 1)).perp_dot(at(dent + step) - at(dent));
    Some((dent, (2..count - 1).max_by(|a, b| depth(a).total_cmp(&depth(b)))?))
}

impl NavMesh {
    /// Assembles a mesh whose landmarks are left empty, for the caller to compute or to load.
    pub(super) fn without_landmarks(outlines: impl Iterator<Item = Outline>, agent_radius: f32) -> Self {
        let mut assembly = Assembly::default();
        let mut surface = Vec::new();
        for Outline { area, corners, neighbours, surface: triangles } in outlines {
            let first = surface.len();
            if triangles.is_empty() {
                surface.extend(fan(&corners))
            } else {
                surface.extend(triangles)
            }
            let heights = surface[first..].iter().flatten().map(|point| point.y);
            let heights = [heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max)];
            let corner = |(at, neighbour): (Vec3, Option<u32>)| Corner {
                at,
                neighbour: neighbour.unwrap_or(NONE),
                landmark_row: NONE,
            };
            assembly.push(
                area,
                first as u32..surface.len() as u32,
                heights,
                corners.into_iter().zip(neighbours).map(corner),
            );
        }
        let mut mesh = assembly.finish(surface.into(), Arc::default(), agent_radius);
        for (vertex, row) in mesh.vertices.iter_mut().zip(0..) {
            vertex.landmark_row = row;
        }
        mesh
    }

    /// Makes vertices for the `loose` sides, which have none, and which come with their rows in the landmarks' table.
    ///
    /// It goes round each fan of polygons that share a corner. Fans that start at a wall come first, so those that are
    /// left are whole circles.
    pub(super) fn gather_vertices(&mut self, loose: impl Iterator<Item = (u32, u32)> + Clone) {
        let Self { sides, vertices, polygons, .. } = self;
        for at_wall in [true, false] {
            for (mut at, landmark_row) in loose.clone() {
                let first = sides[at as usize];
                if first.vertex != NONE || (at_wall && first.twin != NONE) {
                    continue;
                }
                let centre = first.start.as_dvec2();
                let mut vertex = Vertex { landmark_row, flags: 0 };
                let wall = sides[first.next as usize].start.as_dvec2() - centre;
                while let Some(side) = sides.get_mut(at as usize).filter(|side| side.vertex == NONE) {
                    side.vertex = vertices.len() as u32;
                    let polygon = &polygons[side.polygon as usize];
                    let previous = if at == polygon.sides.start { polygon.sides.end - 1 } else { at - 1 };
                    let arriving = sides[previous as usize];
                    let spoke = arriving.start.as_dvec2() - centre;
                    let past_half_turn =
                        wall.perp_dot(spoke) < 0.0 || (wall.perp_dot(spoke) == 0.0 && wall.dot(spoke) > 0.0);
                    vertex.flags |= u32::from(polygon.area.flag());
                    if at_wall && past_half_turn {
                        vertex.flags |= Vertex::OUTER_CORNER;
                    }
                    at = arriving.twin;
                }
                vertices.push(vertex);
            }
        }
    }

    /// A polygon's area as seen from above. Square metres.
    pub(super) fn area_of(&self, polygon: u32) -> f32 {
        fan(self.corners(polygon)).map(flat_area).sum()
    }

    /// A polygon's corners, in the form that an [`Assembly`] takes.
    pub(super) fn corners_of(&self, polygon: u32) -> impl Iterator<Item = Corner> {
        self.sides_of(polygon).map(|at| Corner {
            at: self.corners[at as usize],
            neighbour: self.edge(at).neighbour.unwrap_or(NONE),
            landmark_row: self.vertices[self.side(at).vertex as usize].landmark_row,
        })
    }

    /// The same polygons with their vertices numbered afresh, as loading numbers them.
    pub(super) fn reassembled(&self) -> Self {
        let mut assembly = Assembly::default();
        for (polygon, id) in self.polygons.iter().zip(0..) {
            assembly.push(polygon.area, polygon.surface.clone(), polygon.bounds.map(|it| it.y), self.corners_of(id));
        }
        assembly.finish(self.surface.clone(), self.landmarks.clone(), self.agent_radius)
    }

    /// Gives each polygon its region and its island by flood fill, and finds which regions touch. An island has the
    /// number of its first polygon.
    pub(super) fn label_regions(&mut self) {
        self.area_flags = 0;
        for polygon in &mut self.polygons {
            polygon.region = NONE;
            self.area_flags |= polygon.area.flag();
        }
        // The polygons to visit in the current region.
        let mut open = Vec::new();
        // The polygons that may start another region of the current island.
        let mut borders = Vec::new();
        // Each region with a polygon of another area that it touches.
        let mut crossings = Vec::new();
        for island in 0..self.polygons.len() as u32 {
            borders.push(island);
            while let Some(first) = borders.pop() {
                if self.polygons[first as usize].region != NONE {
                    continue;
                }
                let region = self.regions.len() as u32;
                let area = self.polygons[first as usize].area;
                self.regions.push(Region { area, neighbours: Vec::new() });
                self.polygons[first as usize].island = island;
                self.polygons[first as usize].region = region;
                open.push(first);
                while let Some(id) = open.pop() {
                    for at in self.sides_of(id) {
                        let Side { twin, beyond, .. } = *self.side(at);
                        let Some(neighbour) = self.sides.get(twin as usize).map(|twin| twin.polygon) else { continue };
                        let polygon = &mut self.polygons[neighbour as usize];
                        if beyond != area.flag() {
                            borders.push(neighbour);
                            crossings.push((region, neighbour));
                        } else if polygon.region == NONE {
                            polygon.island = island;
                            polygon.region = region;
                            open.push(neighbour);
                        }
                    }
                }
            }
        }
        for (region, neighbour) in crossings {
            self.regions[region as usize].neighbours.push(self.polygons[neighbour as usize].region);
        }

        for region in &mut self.regions {
            region.neighbours.sort_unstable();
            region.neighbours.dedup();
        }
    }
}
