//! Cutting a freshly baked mesh down to a chunk.

use super::assemble::Corner;
use super::mesh::NavMesh;
use super::planar::{fan, height_at};
use super::tile::NONE;
use super::tile_id::TileId;
use super::tiles::{Ground, Placement, clip};
use crate::buckets::Rect;
use glam::{Vec3, Vec3Swizzles};

impl NavMesh {
    /// The part of the mesh that lies inside a chunk's rim, if there is any. `on_floor` moves a point up or down onto
    /// the level's triangles, so that two chunks agree on the height where they meet.
    pub(crate) fn clipped_to(&self, rim: Rect, on_floor: impl Fn(Vec3) -> Vec3) -> Option<Self> {
        let mut ground = Ground::new(rim);
        self.add_to(&mut ground, Placement::default());
        let clipped = Self::of_tile(ground.finish(TileId::WHOLE)?, self.agent_radius);

        let is_on_rim = |point: Vec3| rim.iter().any(|bound| point.xz().cmpeq(*bound).any());
        let corrected = |point: Vec3| if is_on_rim(point) { on_floor(point) } else { point };
        let inside = |triangle: &[Vec3; 3]| {
            let [a, b, c] = *triangle;
            let ring = if (b - a).xz().perp_dot((c - a).xz()) > 0.0 { [a, b, c] } else { [a, c, b] };
            let corners = ring.into_iter().map(|at| Corner { at, neighbour: NONE, landmark_row: NONE });
            let corners = clip(corners, rim, |point| height_at(&[ring], point).unwrap_or(a.y));
            let corners: Vec<Vec3> = corners.into_iter().map(|corner| corrected(corner.at)).collect();
            if corners.is_empty() { Vec::new() } else { fan(&corners).collect() }
        };
        let outlines = clipped.outlines().map(|mut outline| {
            if outline.corners.iter().any(|&corner| is_on_rim(corner)) {
                outline.surface = outline.surface.iter().flat_map(inside).collect();
                outline.corners = outline.corners.into_iter().map(corrected).collect();
            }
            outline
        });
        Some(Self { agent_height: self.agent_height, rim: Some(rim), ..Self::new(outlines, self.agent_radius) })
    }
}
