//! Choosing a mesh's landmarks, and measuring every vertex's distance to them.

use super::interval::IntervalSearch;
use crate::navmesh::landmarks::{LANDMARK_COUNT, Landmarks};
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::tile_id::TileId;
use glam::Vec3Swizzles;

/// On a mesh with fewer polygons, landmarks would cost more than they save.
const MIN_POLYGONS: usize = 600;
/// A mesh that takes more steps than this for each polygon to measure is open ground, where landmarks don't help.
const STEPS_PER_POLYGON: usize = 120;

/// The landmarks of a mesh, or an empty table where they wouldn't help.
pub(in crate::navmesh) fn compute_landmarks(mesh: &NavMesh) -> Landmarks {
    if mesh.polygon_count() < MIN_POLYGONS {
        return Landmarks::default();
    }
    try_compute(mesh).unwrap_or_default()
}

/// Picks each landmark as the place farthest from those before it. `None` if measuring takes too many steps.
fn try_compute(mesh: &NavMesh) -> Option<Landmarks> {
    let tile = mesh.tile(TileId::WHOLE);
    // Each island's number of polygons, and the first of them.
    let mut islands = vec![(0_u32, 0); tile.regions.len()];
    for (number, polygon) in tile.polygons.iter().enumerate().rev() {
        let island = &mut islands[mesh.connectivity().islands[polygon.region as usize] as usize];
        *island = (island.0 + 1, number as u32);
    }
    let (_, largest) = islands.into_iter().max()?;
    let budget = (tile.polygons.len() * STEPS_PER_POLYGON).try_into().ok()?;
    let mut search = IntervalSearch::default();
    let mut distances_from =
        |polygon| search.distances_from(mesh, tile.clamp_into(polygon, tile.centre(polygon).xz()), budget);

    let mut rows = vec![[f32::NAN; LANDMARK_COUNT]; tile.vertices.len()];
    // Each vertex's distance to the nearest landmark so far.
    let mut nearest = distances_from(largest)?;
    for landmark in 0..LANDMARK_COUNT {
        let known = tile.sides.iter().filter(|side| !nearest[side.vertex as usize].is_nan());
        let farthest = known.max_by(|a, b| nearest[a.vertex as usize].total_cmp(&nearest[b.vertex as usize]))?;
        for ((row, nearest), distance) in rows.iter_mut().zip(&mut nearest).zip(distances_from(farthest.polygon)?) {
            row[landmark] = distance;
            *nearest = if landmark == 0 { distance } else { nearest.min(distance) };
        }
    }
    Some(Landmarks(rows))
}
