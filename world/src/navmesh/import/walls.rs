//! Floors and walls for a level that has only a navmesh, so that it blocks sight too.

use crate::geometry::Geometry;
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::planar::flat_area;
use glam::Vec3;

impl Geometry {
    /// Triangles for a level that has only a navmesh: its floor, and a wall of `wall_height` metres on its rim.
    pub fn around(name: impl Into<String>, mesh: &NavMesh, wall_height: f32) -> Self {
        let mut triangles = Vec::new();
        let up = Vec3::Y * wall_height;
        for (tile, polygon) in mesh.all_polygons() {
            for &[a, b, c] in tile.surface(polygon).iter().filter(|&&triangle| flat_area(triangle) > 0.0) {
                triangles.push(if (b - a).cross(c - a).y > 0.0 { [a, b, c] } else { [a, c, b] });
            }
            for edge in tile.edges(polygon).filter(|edge| tile.side(edge.side).beyond == 0 && wall_height != 0.0) {
                triangles.extend([[edge.from, edge.to, edge.to + up], [edge.from, edge.to + up, edge.from + up]]);
            }
        }
        let indices = (0..triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
        Self::from_triangles(name, triangles.into_iter().flatten(), indices)
    }
}
