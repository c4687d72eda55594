use super::mesh::{NavMesh, NavPoint};
use glam::{Vec3, Vec3Swizzles};

impl NavMesh {
    /// Goes straight from `from` towards `to`, as seen from above, and stops there or at the first wall.
    pub fn walk(&self, from: NavPoint, to: impl Into<Vec3>) -> NavPoint {
        let (start, end) = (from.position.xz(), to.into().xz());
        let line = end - start;
        let mut polygon = from.polygon;
        if !line.is_finite() {
            return from;
        }
        for _ in 0..self.polygons.len() {
            let exits = self.edges(polygon).filter_map(|edge| {
                let (along, offset) = ((edge.to - edge.from).xz(), edge.from.xz() - start);
                let outwards = line.perp_dot(along);
                let (on_line, on_edge) = (offset.perp_dot(along) / outwards, offset.perp_dot(line) / outwards);
                // Edges in one line are met at once. The line leaves by the one that it crosses.
                let miss = (on_edge - on_edge.clamp(0.0, 1.0)).abs();
                (outwards > 0.0).then_some((on_line + miss, on_line, edge.neighbour))
            });
            match exits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, ..1.0, Some(neighbour))) => polygon = neighbour,
                Some((_, share @ ..1.0, None)) => return self.clamp_into(polygon, start + line * share.max(0.0)),
                _ => break,
            }
        }
        self.clamp_into(polygon, end)
    }
}
