//! Choosing a mesh's landmarks, and measuring every vertex's distance to them.

use super::interval::IntervalSearch;
use crate::navmesh::landmarks::{LANDMARK_COUNT, Landmarks};
use crate::navmesh::mesh::NavMesh;
use glam::Vec3Swizzles;

/// On a mesh with fewer polygons, landmarks would cost more than they save.
const MIN_POLYGONS: usize = 600;
/// A mesh that takes more steps than this for each polygon to measure is open ground, where landmarks don't help.
const STEPS_PER_POLYGON: usize = 120;

/// The landmarks of a mesh, or an empty table where they wouldn't help.
pub(in crate::navmesh) fn compute_landmarks(mesh: &NavMesh) -> Landmarks {
    if mesh.polygons.len() < MIN_POLYGONS {
        return Landmarks::default();
    }
    try_compute(mesh).unwrap_or_default()
}

/// Picks each landmark as the place farthest from those before it. `None` if measuring takes too many steps.
fn try_compute(mesh: &NavMesh) -> Option<Landmarks> {
    let mut sizes = vec![0_u32; mesh.polygons.len()];
    for polygon in &mesh.polygons {
        sizes[polygon.island as usize] += 1;
    }
    let largest = (0..sizes.len()).max_by_key(|&island| sizes[island])? as u32;
    let budget = (mesh.polygons.len() * STEPS_PER_POLYGON).try_into().ok()?;
    let mut search = IntervalSearch::default();
    let mut distances_from =
        |polygon| search.distances_from(mesh, mesh.clamp_into(polygon, mesh.centre(polygon).xz()), budget);

    let mut rows = vec![[f32::NAN; LANDMARK_COUNT]; mesh.vertices.len()];
    // Each vertex's distance to the nearest landmark so far. An island has the number of a polygon on it.
    let mut nearest = distances_from(largest)?;
    for landmark in 0..LANDMARK_COUNT {
        let known = mesh.sides.iter().filter(|side| !nearest[side.vertex as usize].is_nan());
        let farthest = known.max_by(|a, b| nearest[a.vertex as usize].total_cmp(&nearest[b.vertex as usize]))?;
        for ((row, nearest), distance) in rows.iter_mut().zip(&mut nearest).zip(distances_from(farthest.polygon)?) {
            row[landmark] = distance;
            *nearest = if landmark == 0 { distance } else { nearest.min(distance) };
        }
    }
    Some(Landmarks(rows))
}
