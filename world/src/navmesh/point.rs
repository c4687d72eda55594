//! Places on a mesh.

use super::tile_id::TileId;
use glam::{DVec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A polygon of a mesh: its tile, and its number there.
pub(super) type PolygonId = (TileId, u32);

/// A place on a [`NavMesh`](super::NavMesh). It holds for as long as the mesh doesn't change near it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct NavPoint {
    pub(super) position: Vec3,
    pub(super) polygon: u32,
    #[serde(default)]
    pub(super) tile: TileId,
}

impl NavPoint {
    /// Where it is.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Where it is as seen from above, in the precision that searches use.
    pub(super) fn flat(&self) -> DVec2 {
        self.position.xz().as_dvec2()
    }

    #[inline]
    pub(super) fn polygon_id(&self) -> PolygonId {
        (self.tile, self.polygon)
    }
}
