//! Tests on a polygon's corners, as seen from above.

use crate::geometry::MAX_COORDINATE;
use crate::navmesh::stitch::MAX_CORNERS;
use glam::{DVec2, Vec3, Vec3Swizzles};

pub(super) fn flat(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

pub(super) fn sides(ring: &[Vec3]) -> impl Iterator<Item = [Vec3; 2]> + Clone {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Twice the signed area, which is positive when the inside is to the left of each edge on the (x, z) plane.
pub(super) fn twice_area(ring: &[Vec3]) -> f64 {
    sides(ring).map(|[from, to]| (flat(from) - flat(ring[0])).perp_dot(flat(to) - flat(ring[0]))).sum()
}

/// Says what is wrong with a polygon, other than having no area. Corners in a line may stray from it by their rounding.
pub(super) fn check(ring: &[Vec3]) -> Result<(), String> {
    if !(3..=MAX_CORNERS).contains(&ring.len()) {
        return Err(format!("has {} corners, and must have from 3 to {MAX_CORNERS}", ring.len()));
    }
    if let Some(corner) = ring.iter().find(|corner| !corner.abs().cmple(Vec3::splat(MAX_COORDINATE)).all()) {
        return Err(format!("has the corner {corner}, which is not a place within {MAX_COORDINATE} m"));
    }
    if let Some([corner, _]) = sides(ring).find(|[from, to]| from.xz() == to.xz()) {
        return Err(format!("has the corner {corner} twice"));
    }
    let rounding = ring.iter().map(|&corner| flat(corner).abs().max_element()).fold(0.0, f64::max) * 2.5e-7;
    for [from, to] in sides(ring) {
        let along = flat(to) - flat(from);
        for offset in ring.iter().map(|&corner| flat(corner) - flat(from)) {
            if along.perp_dot(offset) < -rounding * (along.length() + offset.length()) {
                return Err(format!("is not convex: it lies on both sides of its edge from {from} to {to}"));
            }
        }
    }
    Ok(())
}
