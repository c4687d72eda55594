//! A tile's polygons in the level's coordinates, and the joining of tiles.

use super::tile::Tile;
use super::tiling::{TileGrid, Tiling};
use super::volume::area_of;
use crate::navmesh::assemble::Outline;
use crate::navmesh::stitch::{OpenEdge, stitch};
use glam::{IVec2, Vec3};
use rerecast::RegionId;
use std::ops::Range;

/// The polygons of one tile or more, and those of their edges that may yet get a neighbour.
#[derive(Default)]
pub(super) struct Patch {
    outlines: Vec<Outline>,
    open_edges: Vec<OpenEdge<Beyond>>,
}

/// What lies across an edge that has no neighbour yet.
enum Beyond {
    /// Another tile. For each fine cell along the edge where one can cross, the floor's height here and there, in fine
    /// cells. Two tiles can round one floor to heights that are `tolerance` apart.
    Tile { heights: Vec<Option<[i32; 2]>>, tolerance: u32 },
    /// A polygon with no area, which was dropped from this tile and region.
    Sliver(usize, RegionId),
}

impl Patch {
    /// Converts the polygons of the tile with this `number`. `drop_to_floor` moves a point down to the floor.
    pub fn new(tile: &Tile, number: usize, tiling: &Tiling, drop_to_floor: impl Fn(Vec3) -> Vec3) -> Self {
        let mesh = &tile.polygons;
        let voxels = &tile.voxels;
        let on_fine_grid = |corner: IVec2| (corner + voxels.first) * voxels.scale[0];
        // Open ground has only one storey, which whatever it meets must be on.
        let tolerance = if tile.is_open_ground { u32::MAX } else { voxels.scale[1] as u32 };
        // The corners are reversed, because rerecast winds the other way.
        let ring = |corners: &mut dyn Iterator<Item = u16>| {
            let corners = corners.map(|at| mesh.vertices[usize::from(at)]);
            let mut ring: Vec<IVec2> = corners.map(|at| IVec2::new(at.x.into(), at.z.into())).collect();
            ring.reverse();
            ring
        };
        let rings: Vec<Vec<IVec2>> = mesh.polygons().map(|mut corners| ring(&mut corners)).collect();
        let mut kept = 0..;
        let ids: Vec<Option<u32>> = rings.iter().map(|ring| if is_convex(ring) { kept.next() } else { None }).collect();
        // The polygon that rerecast has across an edge, whose number is reversed back for the look-up.
        let across = |polygon: usize, edge: usize| {
            let count = rings[polygon].len();
            let slot = polygon * usize::from(mesh.max_vertices_per_polygon) + (2 * count - 2 - edge) % count;
            Some(usize::from(mesh.polygon_neighbors[slot])).filter(|&other| other < rings.len().min(0x8000))
        };
        let mut patch = Self::default();
        let origin = tiling.origin_of(voxels);
        for (polygon, ring) in rings.iter().enumerate() {
            let Some(id) = ids[polygon] else { continue };
            let mut neighbours = vec![None; ring.len()];
            for (edge, [from, to]) in sides(ring).enumerate() {
                let beyond = match across(polygon, edge) {
                    Some(other) if ids[other].is_none() => Some(Beyond::Sliver(number, mesh.regions[other])),
                    Some(other) => {
                        let back = sides(&rings[other]).position(|side| side == [to, from]);
                        neighbours[edge] =
                            ids[other].filter(|_| back.and_then(|back| across(other, back)) == Some(polygon));
                        None
                    }
                    None => crossings(tile, mesh.regions[polygon], [from, to])
                        .map(|heights| Beyond::Tile { heights, tolerance }),
                };
                if let Some(tag) = beyond {
                    patch.open_edges.push(OpenEdge { polygon: id, edge, ends: [from, to].map(on_fine_grid), tag });
                }
            }
            // The detail mesh lists the polygon's corners first. They are snapped to the fine grid, so that tiles
            // agree.
            let part = &tile.detail.meshes[polygon];
            let points = &tile.detail.vertices[part.base_vertex_index as usize..][..part.vertex_count as usize];
            let mut points: Vec<Vec3> = points.iter().map(|&point| point + origin).collect();
            for (point, &corner) in points.iter_mut().zip(ring.iter().rev()) {
                *point = tiling.place(on_fine_grid(corner), point.y);
            }
            for point in &mut points {
                point.y = drop_to_floor(*point).y;
            }
            let triangles = &tile.detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
            patch.outlines.push(Outline {
                area: area_of(mesh.areas[polygon]),
                corners: points[..ring.len()].iter().rev().copied().collect(),
                neighbours,
                surface: triangles.iter().map(|triangle| triangle.map(|at| points[usize::from(at)])).collect(),
            });
        }
        patch
    }
}

/// Joins the tiles. Two polygons become neighbours where the voxels under them were, so storeys are never confused.
pub(super) fn join(patches: Vec<Patch>) -> Vec<Outline> {
    let mut whole = Patch::default();
    for mut patch in patches {
        let base = whole.outlines.len() as u32;
        for neighbour in patch.outlines.iter_mut().flat_map(|outline| &mut outline.neighbours).flatten() {
            *neighbour += base;
        }
        for open_edge in &mut patch.open_edges {
            open_edge.polygon += base;
        }
        whole.outlines.extend(patch.outlines);
        whole.open_edges.extend(patch.open_edges);
    }
    stitch(&mut whole.outlines, &whole.open_edges, |[(a, on_a), (b, on_b)]: [(&Beyond, Range<usize>); 2]| {
        match (a, b) {
            (Beyond::Tile { heights: a, tolerance }, Beyond::Tile { heights: b, tolerance: other }) => {
                a[on_a].iter().zip(b[on_b].iter().rev()).any(|pair| match pair {
                    (Some([_, expected]), Some([found, _])) => expected.abs_diff(*found) <= *tolerance.max(other),
                    _ => false,
                })
            }
            (Beyond::Sliver(tile, region), Beyond::Sliver(other, its_region)) => (tile, region) == (other, its_region),
            _ => false,
        }
    });
    whole.outlines
}

/// The `heights` of [`Beyond::Tile`] for an edge on the tile's border, or `None` for any other edge.
fn crossings(tile: &Tile, region: RegionId, [from, to]: [IVec2; 2]) -> Option<Vec<Option<[i32; 2]>>> {
    let open = &tile.open;
    let step = (to - from).signum();
    let TileGrid { size, scale, base, .. } = &tile.voxels;
    // rerecast's number for the outward direction, and the cell to the left of the first step.
    let (outwards, inside) = match step.to_array() {
        _ if open.border_size == 0 => return None,
        [0, -1] if from.x == 0 => (0, IVec2::NEG_Y),
        [-1, 0] if from.y == size.y => (1, IVec2::NEG_ONE),
        [0, 1] if from.x == size.x => (2, IVec2::NEG_X),
        [1, 0] if from.y == 0 => (3, IVec2::ZERO),
        _ => return None,
    };
    let crossing = |along: i32| {
        let cell = from + inside + step * along + i32::from(open.border_size);
        let spans = &open.spans[open.cell_at(cell.x as u16, cell.y as u16).index_range()];
        let span = spans.iter().find(|span| span.region == region)?;
        let (.., other) = open.con_indices(cell.x, cell.y, outwards, span.con(outwards)?);
        Some([span.y, open.spans[other].y].map(|y| (i32::from(y) + base) * scale[1]))
    };
    Some((0..(to - from).abs().max_element() * scale[0]).map(|fine| crossing(fine / scale[0])).collect())
}

fn sides(ring: &[IVec2]) -> impl Iterator<Item = [IVec2; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Whether a polygon is convex and has an area.
fn is_convex(ring: &[IVec2]) -> bool {
    ring.len() >= 3
        && sides(ring).all(|[from, to]| {
            let mut leftness = ring.iter().map(|&corner| (to - from).perp_dot(corner - from));
            leftness.clone().all(|side| side >= 0) && leftness.any(|side| side > 0)
        })
}
