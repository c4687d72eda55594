use super::mesh::{NavMesh, NavPoint};
use glam::{Vec3, Vec3Swizzles};

/// Where a straight walk met the edge of the mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WallHit {
    /// The place on the edge.
    pub at: NavPoint,
    /// A horizontal unit vector from the wall into the mesh.
    pub normal: Vec3,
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

    fn trace(&self, from: NavPoint, to: Vec3) -> Result<NavPoint, WallHit> {
        let (start, end) = (from.position.xz(), to.xz());
        let line = end - start;
        let mut polygon = from.polygon;
        if !line.is_finite() {
            return Ok(from);
        }
        for _ in 0..self.polygons.len() {
            let exits = self.edges(polygon).filter_map(|edge| {
                let (along, offset) = ((edge.to - edge.from).xz(), edge.from.xz() - start);
                let outwards = line.perp_dot(along);
                let (on_line, on_edge) = (offset.perp_dot(along) / outwards, offset.perp_dot(line) / outwards);
                // Edges in one line are met at once. The line leaves by the one that it crosses.
                let miss = (on_edge - on_edge.clamp(0.0, 1.0)).abs();
                (outwards > 0.0).then_some((on_line + miss, on_line, edge.neighbour, along))
            });
            match exits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, ..1.0, Some(neighbour), _)) => polygon = neighbour,
                Some((_, share @ ..1.0, None, along)) => {
                    let at = self.clamp_into(polygon, start + line * share.max(0.0));
                    return Err(WallHit { at, normal: Vec3::new(-along.y, 0.0, along.x).normalize_or_zero() });
                }
                _ => break,
            }
        }
        Ok(self.clamp_into(polygon, end))
    }
}
