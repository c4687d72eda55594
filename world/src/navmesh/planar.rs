//! Small sums on triangles and lines as seen from above.

use glam::{DVec2, Vec2, Vec3, Vec3Swizzles};

/// A convex polygon's triangles.
pub(super) fn fan(corners: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> + Clone {
    corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]])
}

/// A triangle's area as seen from above.
pub(super) fn flat_area([a, b, c]: [Vec3; 3]) -> f32 {
    (b - a).xz().perp_dot((c - a).xz()).abs() / 2.0
}

/// The point between `from` and `to` that is nearest to `point`.
#[inline]
pub(super) fn nearest_on(from: Vec2, to: Vec2, point: Vec2) -> Vec2 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// How near two places must be to count as one, given how coarse `f32` is there. Metres.
pub(super) fn tolerance(near: Vec2) -> f64 {
    2e-5 + 3e-7 * f64::from(near.abs().max_element())
}

/// The height of a surface at a point. `None` if no triangle has an area.
#[inline]
pub(super) fn height_at(triangles: &[[Vec3; 3]], point: Vec2) -> Option<f32> {
    let mut height = None;
    let mut deepest = f32::NEG_INFINITY;
    for &[a, b, c] in triangles {
        let ab = (b - a).xz();
        let ac = (c - a).xz();
        let offset = point - a.xz();
        let u = offset.perp_dot(ac) / ab.perp_dot(ac);
        let v = ab.perp_dot(offset) / ab.perp_dot(ac);
        // Rounding can put a point just outside every triangle, so take the one that it is most inside.
        let depth = u.min(v).min(1.0 - u - v);
        if depth > deepest && (u + v).is_finite() {
            height = Some(a.y + u * (b.y - a.y) + v * (c.y - a.y));
            deepest = depth;
            if depth >= 0.0 {
                break;
            }
        }
    }
    height
}

/// Whether turning anticlockwise from `wall` to `spoke` takes more than half a turn.
#[inline]
pub(super) fn is_past_half_turn(wall: DVec2, spoke: DVec2) -> bool {
    wall.perp_dot(spoke) < 0.0 || (wall.perp_dot(spoke) == 0.0 && wall.dot(spoke) > 0.0)
}
