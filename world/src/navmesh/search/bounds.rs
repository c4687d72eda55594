//! Lower bounds on the distance to a goal that know about walls, from the landmarks and the triangle inequality.

use crate::navmesh::landmarks::{LANDMARK_COUNT, Row};
use crate::navmesh::mesh::{NavMesh, NavPoint};
use glam::Vec3Swizzles;

/// Bounds on the goal's distance to each landmark. The goal is no vertex, so the table doesn't have the distance
/// itself.
#[derive(Debug)]
pub(super) struct GoalBounds {
    at_least: Row,
    at_most: Row,
}

/// A vertex's distances to the landmarks. A vertex that carving has added has none.
#[inline]
fn row_of(mesh: &NavMesh, vertex: u32) -> Option<&Row> {
    mesh.landmarks.0.get(mesh.vertices.get(vertex as usize)?.landmark_row as usize)
}

impl GoalBounds {
    /// The bounds that the corners of the goal's polygon give. `None` if the mesh has no landmarks.
    pub fn new(mesh: &NavMesh, goal: NavPoint) -> Option<Self> {
        if mesh.landmarks.0.is_empty() {
            return None;
        }
        let mut bounds = GoalBounds { at_least: [f32::MIN; LANDMARK_COUNT], at_most: [f32::MAX; LANDMARK_COUNT] };
        for side in mesh.sides_of(goal.polygon).map(|at| mesh.side(at)) {
            let gap = side.start.distance(goal.position.xz());
            for (landmark, &distance) in row_of(mesh, side.vertex).into_iter().flatten().enumerate() {
                // The distances were rounded to f32, and a bound must never be too high.
                let gap = gap + distance * 4e-7;
                bounds.at_least[landmark] = bounds.at_least[landmark].max(distance - gap);
                bounds.at_most[landmark] = bounds.at_most[landmark].min(distance + gap);
            }
        }
        Some(bounds)
    }

    /// A length that no way from the vertex to the goal is shorter than.
    #[inline]
    pub fn distance_from(&self, mesh: &NavMesh, vertex: u32) -> f64 {
        let Some(row) = row_of(mesh, vertex) else { return 0.0 };
        // This is written so that it compiles to vector instructions, and so that NaN loses.
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let mut lanes = [0.0; 4];
        for at in 0..LANDMARK_COUNT {
            lanes[at % 4] = larger(larger(row[at] - self.at_most[at], self.at_least[at] - row[at]), lanes[at % 4]);
        }
        larger(larger(lanes[0], lanes[1]), larger(lanes[2], lanes[3])).into()
    }
}
