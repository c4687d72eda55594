//! Rounding numbers for the page, which keeps its JSON short.

use greenroom_world::glam::Vec3;

/// Rounds to two decimals, which is a centimetre. JSON would otherwise spell an `f32` out as the nearest `f64`.
pub(super) fn round(number: f32) -> f64 {
    (f64::from(number) * 100.0).round() / 100.0
}

pub(super) fn rounded_position(position: Vec3) -> [f64; 3] {
    position.to_array().map(round)
}
