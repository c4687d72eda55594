//! Paths and shapes as seen from above.

use greenroom_world::Path;
use greenroom_world::glam::{DVec2, Vec3, Vec3Swizzles};

pub fn flat(point: Vec3) -> DVec2 {
    point.xz().as_dvec2()
}

pub fn flat_length(path: &Path) -> f64 {
    path.points().windows(2).map(|pair| flat(pair[0]).distance(flat(pair[1]))).sum()
}

pub fn rectangle(min: DVec2, max: DVec2) -> Vec<DVec2> {
    vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

/// A turned box, grown by a radius into the octagon that touches its rounded outline.
pub fn grown_box(centre: DVec2, size: DVec2, yaw: f64, radius: f64) -> Vec<DVec2> {
    let short = radius * (std::f64::consts::PI / 8.0).tan();
    let offsets = [(radius, short), (short, radius), (-short, radius), (-radius, short)];
    let half = offsets.map(|(x, z)| DVec2::new(x, z) + size / 2.0 * DVec2::new(x, z).signum());
    let turn = DVec2::from_angle(-yaw.to_radians());
    half.into_iter().chain(half.map(|corner| -corner)).map(|corner| centre + turn.rotate(corner)).collect()
}
