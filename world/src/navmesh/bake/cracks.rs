//! Finding walls that outlining has put in open floor.
//!
//! Where a region touches itself at a corner, rerecast can give two neighbours different borders. Simplifying can also
//! turn a thin region, or a part of one, inside out.

use glam::IVec2;
use rerecast::{ContourSet, PolygonNavmesh, RegionId};
use std::collections::BTreeSet;

/// An edge's two ends, as (x, z) in a tile's cells.
type CellEdge = [[u16; 2]; 2];

/// The edges that lie along a wall or along the tile's border.
pub(super) fn walls(set: &ContourSet) -> BTreeSet<CellEdge> {
    let edges =
        set.contours.iter().flat_map(|contour| contour.vertices.iter().zip(contour.vertices.iter().cycle().skip(1)));
    let is_wall = |beyond: RegionId| beyond == RegionId::NONE || beyond.contains(RegionId::BORDER_REGION);
    let walls = edges.filter(|((_, beyond), _)| is_wall(RegionId::from(*beyond as u16)));
    walls.map(|((from, _), (to, _))| [[from.x, from.z], [to.x, to.z]]).collect()
}

/// Whether a polygon is inside out, or has no neighbour across an edge that is none of the `walls`.
pub(super) fn has_any(mesh: &PolygonNavmesh, walls: &BTreeSet<CellEdge>) -> bool {
    // rerecast sets the top bit of a neighbour's number where there is no neighbour.
    let count = mesh.polygons().count().min(0x8000);
    let neighbours = mesh.polygon_neighbors.chunks(mesh.max_vertices_per_polygon.into());
    mesh.polygons().zip(neighbours).any(|(corners, neighbours)| {
        let ring: Vec<[u16; 2]> = corners.map(|at| mesh.vertices[usize::from(at)]).map(|at| [at.x, at.z]).collect();
        let edges = || ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to]);
        let flat = |corner: [u16; 2]| IVec2::from(corner.map(i32::from));
        let twice_area: i32 = edges().map(|[from, to]| flat(from).perp_dot(flat(to))).sum();
        let is_inside_out = twice_area > 0;
        is_inside_out
            || edges().zip(neighbours).any(|(edge, &other)| usize::from(other) >= count && !walls.contains(&edge))
    })
}
