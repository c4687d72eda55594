//! From a list of polygons to a mesh that knows its own topology.

use super::mesh::{NONE, NavMesh, Polygon, Region, Side, Vertex, fan, flat_area};
use super::{Area, search::Landmarks};
use crate::grid::{Grid, cell_width};
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::{ops::Range, sync::Arc};

/// A polygon's corner, and the edge that starts there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub at: Vec3,
    pub neighbour: u32,
    /// Its row in the landmarks' table.
    pub mark: u32,
}

#[derive(Default)]
pub(super) struct Assembly {
    polygons: Vec<Polygon>,
    corners: Vec<Corner>,
    /// For each polygon as it was pushed, the sides of all its parts. Neighbours are given by these numbers.
    pushed: Vec<Range<u32>>,
}

impl Assembly {
    /// `heights` are the lowest and highest of the polygon's surface.
    pub fn push(&mut self, area: Area, surface: Range<u32>, heights: [f32; 2], corners: impl Iterator<Item = Corner>) {
        let first = self.corners.len();
        self.corners.extend(corners);
        self.close(
            first,
            &Polygon {
                sides: 0..0,
                surface,
                bounds: [Vec3::MAX.with_y(heights[0]), Vec3::MIN.with_y(heights[1])],
                island: NONE,
                region: NONE,
                area,
            },
        );
        self.pushed.push(first as u32..self.corners.len() as u32);
    }

    /// Makes a polygon of the corners from `first` on. Rounding can dent one by a hair where its corners
    /// are meant to lie in a line, and the exact search needs true convexity, so it is split at each dent.
    fn close(&mut self, first: usize, blank: &Polygon) {
        let corners = &mut self.corners[first..];
        if let Some((dent, opposite)) = find_dent(corners) {
            corners.rotate_left(dent);
            let (diagonal, own) = (first + opposite, self.pushed.len() as u32);
            let mut rest = self.corners[diagonal..].to_vec();
            rest.push(Corner { neighbour: own, ..self.corners[first] });
            self.corners.truncate(diagonal + 1);
            self.corners[diagonal].neighbour = own;
            self.close(first, blank);
            let second = self.corners.len();
            self.corners.extend(rest);
            return self.close(second, blank);
        }
        let bounds = corners.iter().fold(blank.bounds, |[min, max], corner| [min.min(corner.at), max.max(corner.at)]);
        self.polygons.push(Polygon { sides: first as u32..self.corners.len() as u32, bounds, ..blank.clone() });
    }

    pub fn finish(self, surface: Arc<[[Vec3; 3]]>, landmarks: Arc<Landmarks>, agent_radius: f32) -> NavMesh {
        let mut sides = self.pair_sides();
        let vertices = self.gather_vertices(&mut sides);
        let mut mesh = NavMesh {
            index: self.index(),
            area_flags: self.polygons.iter().fold(0, |flags, polygon| flags | polygon.area.flag()),
            corners: self.corners.iter().map(|corner| corner.at).collect(),
            polygons: self.polygons,
            sides,
            vertices,
            regions: Vec::new(),
            jumps: Vec::new(),
            running_area: Vec::new(),
            surface,
            landmarks,
            agent_radius,
        };
        let mut total = 0.0;
        let add = |corners| {
            total += f64::from(fan(corners).map(flat_area).sum::<f32>());
            total as f32
        };
        mesh.running_area = mesh.polygons().map(add).collect();
        mesh.label_regions();
        mesh
    }

    /// An edge whose neighbour doesn't have it too becomes a wall.
    fn pair_sides(&self) -> Vec<Side> {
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
                (sides[at].twin, sides[at].beyond) = (twin, self.polygons[neighbour as usize].area.flag());
                let back = &mut sides[twin as usize];
                (back.twin, back.beyond) = (at as u32, self.polygons[side.polygon as usize].area.flag());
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

    /// Goes round each fan of polygons that share a corner. Fans that start at a wall come first,
    /// so those that are left are whole circles.
    fn gather_vertices(&self, sides: &mut [Side]) -> Vec<Vertex> {
        let mut vertices = Vec::new();
        for at_wall in [true, false] {
            for first in 0..sides.len() {
                if sides[first].vertex != NONE || (at_wall && sides[first].twin != NONE) {
                    continue;
                }
                let centre = sides[first].start.as_dvec2();
                let wall = sides[sides[first].next as usize].start.as_dvec2() - centre;
                let (mut vertex, mut at) = (Vertex { mark: self.corners[first].mark, flags: 0 }, first as u32);
                while let Some(side) = sides.get_mut(at as usize).filter(|side| side.vertex == NONE) {
                    side.vertex = vertices.len() as u32;
                    let polygon = &self.polygons[side.polygon as usize];
                    let arriving =
                        sides[if at == polygon.sides.start { polygon.sides.end - 1 } else { at - 1 } as usize];
                    let spoke = arriving.start.as_dvec2() - centre;
                    let past_half_turn =
                        wall.perp_dot(spoke) < 0.0 || (wall.perp_dot(spoke) == 0.0 && wall.dot(spoke) > 0.0);
                    vertex.flags |=
                        u32::from(polygon.area.flag()) | if at_wall && past_half_turn { Vertex::JUTS } else { 0 };
                    at = arriving.twin;
                }
                vertices.push(vertex);
            }
        }
        vertices
    }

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
    fn label_regions(&mut self) {
        let (mut open, mut borders) = (Vec::new(), Vec::new());
        for island in 0..self.polygons.len() as u32 {
            borders.push(island);
            while let Some(first) = borders.pop() {
                if self.polygons[first as usize].region != NONE {
                    continue;
                }
                let (region, area) = (self.regions.len() as u32, self.polygons[first as usize].area);
                self.regions.push(Region { area, neighbours: Vec::new() });
                open.push(first);
                while let Some(id) = open.pop() {
                    let polygon = &mut self.polygons[id as usize];
                    if polygon.region == NONE {
                        (polygon.island, polygon.region) = (island, region);
                        for side in self.ring(id).map(|at| self.side(at)).filter(|side| side.twin != NONE) {
                            let queue = if side.beyond == area.flag() { &mut open } else { &mut borders };
                            queue.push(self.side(side.twin).polygon);
                        }
                    }
                }
            }
        }
        if self.area_flags.count_ones() > 1 {
            self.join_regions();
        }
    }

    fn join_regions(&mut self) {
        let region = |side: &Side| self.polygons[side.polygon as usize].region;
        for side in self.sides.iter().filter(|side| side.twin != NONE) {
            let (here, there) = (region(side), region(&self.sides[side.twin as usize]));
            if here != there {
                self.regions[here as usize].neighbours.push(there);
            }
        }
        for region in &mut self.regions {
            region.neighbours.sort_unstable();
            region.neighbours.dedup();
        }
    }
}
