//! Straight walks across the mesh, and raycasts against its walls.

use super::mesh::NavMesh;
use super::point::NavPoint;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// Where a straight walk met the edge of the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// The place on the edge.
    pub at: NavPoint,
    /// A horizontal unit vector from the wall into the mesh.
    pub normal: Vec3,
}

/// Where a line leaves a polygon.
struct Exit {
    /// The line leaves by the edge with the lowest rank.
    rank: f32,
    /// How far along the line the edge is, from 0 at its start to 1 at its end.
    share: f32,
    side: u32,
    /// The edge, from its start to its end.
    along: Vec2,
}

impl NavMesh {
    /// Goes straight from `from` towards `to`, as seen from above, and stops there or at the first wall.
    pub fn walk(&self, from: NavPoint, to: impl Into<Vec3>) -> NavPoint {
        self.trace(from, to.into()).unwrap_or_else(|hit| hit.at)
    }

    /// The first wall on the straight line from `from` to `to`, as seen from above.
    pub fn raycast(&self, from: NavPoint, to: impl Into<Vec3>) -> Option<WallHit> {
        self.trace(from, to.into()).err()
    }

    /// Follows the line from polygon to polygon, to its end or to a wall.
    fn trace(&self, from: NavPoint, to: Vec3) -> Result<NavPoint, WallHit> {
        let Some((mut tile, from)) = self.locate(from) else { return Ok(from) };
        let start = from.position.xz();
        let end = to.xz();
        let line = end - start;
        let mut polygon = from.polygon;
        if !line.is_finite() {
            return Ok(from);
        }
        for _ in 0..self.polygon_count() {
            let exits = tile.edges(polygon).filter_map(|edge| {
                let along = (edge.to - edge.from).xz();
                let offset = edge.from.xz() - start;
                let outwards = line.perp_dot(along);
                let on_line = offset.perp_dot(along) / outwards;
                let on_edge = offset.perp_dot(line) / outwards;
                // Edges in one line are met at once, so each is ranked down by how far the line misses it.
                let miss = (on_edge - on_edge.clamp(0.0, 1.0)).abs();
                (outwards > 0.0).then_some(Exit { rank: on_line + miss, share: on_line, side: edge.side, along })
            });
            let first = exits.min_by(|a, b| a.rank.total_cmp(&b.rank));
            let Some(Exit { share, side, along, .. }) = first.filter(|exit| exit.share < 1.0) else { break };
            let Some(neighbour) = self.neighbour(tile, side) else {
                let at = tile.clamp_into(polygon, start + line * share.max(0.0));
                return Err(WallHit { at, normal: Vec3::new(-along.y, 0.0, along.x).normalize_or_zero() });
            };
            (tile, polygon) = neighbour;
        }
        Ok(tile.clamp_into(polygon, end))
    }
}
