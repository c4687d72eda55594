//! Assembling a tile from a list of polygons: pairing their sides, and finding their vertices and regions.

use super::area::Area;
use super::planar::{fan, is_past_half_turn};
use super::tile::{NONE, Polygon, RIM, Region, SEAM, Side, Tile, Vertex};
use super::tile_id::TileId;
use crate::grid::{Grid, cell_width};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};
use std::{ops::Range, sync::Arc};

/// A square tile with no more polygons than this needs no index.
const FEW_POLYGONS: usize = 64;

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

/// A polygon's corner, and the edge that starts there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub at: Vec3,
    /// The polygon across that edge, or `NONE`, `SEAM` or `RIM`.
    pub neighbour: u32,
    /// The corner's row in the landmarks' table, or `NONE`.
    pub landmark_row: u32,
}

/// Polygons that are being collected for a new tile.
#[derive(Default)]
pub(super) struct Assembly {
    polygons: Vec<Polygon>,
    corners: Vec<Corner>,
    /// For each polygon as it was pushed, the sides of all its parts. Neighbours are given by these numbers.
    pushed: Vec<Range<u32>>,
}

impl Assembly {
    /// An assembly with room for this many polygons and corners.
    pub fn with_capacity(polygons: usize, corners: usize) -> Self {
        Self {
            polygons: Vec::with_capacity(polygons),
            corners: Vec::with_capacity(corners),
            pushed: Vec::with_capacity(polygons),
        }
    }

    /// Adds a polygon. `heights` are the lowest and highest of its surface.
    pub fn push(
        &mut self,
        area: Area,
        origin: u32,
        surface: Range<u32>,
        heights: [f32; 2],
        corners: impl Iterator<Item = Corner>,
    ) {
        let first = self.corners.len();
        self.corners.extend(corners);
        let template = Polygon {
            sides: 0..0,
            surface,
            bounds: [Vec3::MAX.with_y(heights[0]), Vec3::MIN.with_y(heights[1])],
            region: NONE,
            origin,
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

    /// Builds the tile, with all that is worked out from its polygons.
    pub fn finish(self, id: TileId, surface: Arc<[[Vec3; 3]]>) -> Tile {
        let mut tile = Tile {
            id,
            sides: self.pair_sides(),
            index: (id == TileId::WHOLE || self.polygons.len() > FEW_POLYGONS).then(|| Arc::new(self.index())),
            corners: self.corners.iter().map(|corner| corner.at).collect(),
            polygons: self.polygons,
            vertices: Vec::with_capacity(self.corners.len() / 2),
            portals: Vec::new(),
            regions: Arc::default(),
            surface,
        };
        tile.gather_vertices(&self.corners);
        tile.label_regions();
        tile
    }

    /// Makes a side of each corner, and pairs it with its twin. An edge whose neighbour doesn't have it too becomes a
    /// wall.
    fn pair_sides(&self) -> Vec<Side> {
        let mut sides = Vec::with_capacity(self.corners.len());
        for (polygon, id) in self.polygons.iter().zip(0..) {
            sides.extend(polygon.sides.clone().map(|at| Side {
                start: self.corners[at as usize].at.xz(),
                next: if at + 1 == polygon.sides.end { polygon.sides.start } else { at + 1 },
                polygon: id,
                vertex: NONE,
                twin: match self.corners[at as usize].neighbour {
                    open @ (SEAM | RIM) => open,
                    _ => NONE,
                },
                beyond: 0,
                dead_end: false,
            }));
        }
        let mut exits = vec![0_u32; self.polygons.len()];
        for at in 0..sides.len() {
            let side = sides[at];
            // Joining may make several ways out of one side.
            exits[side.polygon as usize] += 2 * u32::from(side.is_unjoined());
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

impl Tile {
    /// Assembles all of a mesh as one tile. Each vertex has the landmark row of its own number.
    pub fn from_outlines(outlines: impl Iterator<Item = Outline>) -> Self {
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
                NONE,
                first as u32..surface.len() as u32,
                heights,
                corners.into_iter().zip(neighbours).map(corner),
            );
        }
        let mut tile = assembly.finish(TileId::WHOLE, surface.into());
        for (vertex, row) in tile.vertices.iter_mut().zip(0..) {
            vertex.landmark_row = row;
        }
        tile
    }

    /// A polygon's corners, in the form that an [`Assembly`] takes. The tile must have no portals.
    pub fn corners_of(&self, polygon: u32) -> impl Iterator<Item = Corner> {
        self.sides_of(polygon).map(|at| {
            let side = self.side(at);
            Corner {
                at: self.corners[at as usize],
                neighbour: self.sides.get(side.twin as usize).map_or(side.twin, |twin| twin.polygon),
                landmark_row: self.vertices[side.vertex as usize].landmark_row,
            }
        })
    }

    /// Gives each side its vertex, by going round each fan of polygons that share a corner. Fans that start at a wall
    /// or at the tile's border come first, so those that are left are whole circles.
    fn gather_vertices(&mut self, corners: &[Corner]) {
        for has_ends in [true, false] {
            for (mut at, corner) in (0..).zip(corners) {
                let first = *self.side(at);
                if first.vertex != NONE || (has_ends && first.beyond != 0) {
                    continue;
                }
                let centre = first.start.as_dvec2();
                let mut flags = 0;
                let wall = self.side(first.next).start.as_dvec2() - centre;
                while let Some(side) = self.sides.get_mut(at as usize).filter(|side| side.vertex == NONE) {
                    side.vertex = self.vertices.len() as u32;
                    let arriving = self.side(self.side_before(at));
                    flags |= u32::from(self.area(arriving.polygon).flag());
                    if has_ends && is_past_half_turn(wall, arriving.start.as_dvec2() - centre) {
                        flags |= Vertex::OUTER_CORNER;
                    }
                    if first.is_unjoined() || arriving.is_unjoined() {
                        flags |= Vertex::ON_BORDER;
                    }
                    at = arriving.twin;
                }
                self.vertices.push(Vertex { landmark_row: corner.landmark_row, flags });
            }
        }
    }

    /// Gives each polygon its region by flood fill, and finds which regions touch.
    fn label_regions(&mut self) {
        let mut regions = Vec::new();
        let mut open = Vec::new();
        // Each region with a polygon of another area that it touches.
        let mut crossings = Vec::new();
        for first in 0..self.polygons.len() as u32 {
            if self.polygons[first as usize].region != NONE {
                continue;
            }
            let region = regions.len() as u32;
            let area = self.area(first);
            regions.push(Region { area, neighbours: Vec::new() });
            self.polygons[first as usize].region = region;
            open.push(first);
            while let Some(id) = open.pop() {
                for at in self.sides_of(id) {
                    let Side { twin, beyond, .. } = *self.side(at);
                    let Some(neighbour) = self.sides.get(twin as usize).map(|twin| twin.polygon) else { continue };
                    let polygon = &mut self.polygons[neighbour as usize];
                    if beyond != area.flag() {
                        crossings.push((region, neighbour));
                    } else if polygon.region == NONE {
                        polygon.region = region;
                        open.push(neighbour);
                    }
                }
            }
        }
        for (region, neighbour) in crossings {
            regions[region as usize].neighbours.push(self.polygons[neighbour as usize].region);
        }
        for region in &mut regions {
            region.neighbours.sort_unstable();
            region.neighbours.dedup();
        }
        self.regions = regions.into();
    }
}
