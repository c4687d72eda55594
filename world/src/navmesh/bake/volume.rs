//! Volumes that mark the floors inside them as an area.

use crate::geometry::MAX_COORDINATE;
use crate::navmesh::area::Area;
use glam::{Vec2, Vec3};
use rerecast::{AreaType, ConvexVolume};
use serde::{Deserialize, Serialize};

/// An upright prism that gives the floors inside it an [`Area`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AreaVolume {
    area: Area,
    outline: Vec<Vec2>,
    bottom: f32,
    top: f32,
}

impl AreaVolume {
    /// The space between two heights inside an outline of (x, z) corners, which needn't be convex.
    pub fn prism(area: Area, outline: impl IntoIterator<Item = impl Into<Vec2>>, bottom: f32, top: f32) -> Self {
        Self { area, outline: outline.into_iter().map(Into::into).collect(), bottom, top }
    }

    /// The box between two opposite corners.
    pub fn block(area: Area, corner: impl Into<Vec3>, opposite: impl Into<Vec3>) -> Self {
        let a = corner.into();
        let b = opposite.into();
        let (bottom, top) = if a.y < b.y { (a.y, b.y) } else { (b.y, a.y) };
        Self::prism(area, [[a.x, a.z], [b.x, a.z], [b.x, b.z], [a.x, b.z]], bottom, top)
    }

    pub(super) fn is_valid(&self) -> bool {
        let in_reach = |corner: &Vec2| corner.abs().cmple(Vec2::splat(MAX_COORDINATE)).all();
        self.outline.len() >= 3 && self.outline.iter().all(in_reach) && self.bottom <= self.top
    }

    /// The volume in the coordinates of a tile that has its lowest corner at `origin`.
    pub(super) fn relative_to(&self, origin: Vec3, cell_height: f32) -> ConvexVolume {
        ConvexVolume {
            vertices: self.outline.iter().map(|corner| corner - Vec2::new(origin.x, origin.z)).collect(),
            min_y: self.bottom - origin.y,
            // A floor's voxel ends up to a cell above it.
            max_y: self.top - origin.y + cell_height * 1.01,
            area: area_type(self.area),
        }
    }
}

/// rerecast's number for an area, which is one higher because it keeps 0 for what can't be walked on.
pub(super) fn area_type(area: Area) -> AreaType {
    AreaType(area.number() + 1)
}

/// The inverse of [`area_type`].
pub(super) fn area_of(area: AreaType) -> Area {
    Area::new(area.0.wrapping_sub(1)).unwrap_or_default()
}
