//! Turning a body towards a heading, and testing whether it faces a point. Both ignore height.

use greenroom_world::Body;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};

/// Returns `facing`, turned towards `heading` by at most `degrees`.
pub(crate) fn turned(facing: Vec3, heading: Vec3, degrees: f32) -> Vec3 {
    const ALIGNED: f32 = 0.999_999;
    let facing_2d = facing.xz();
    let limit = degrees.to_radians();
    match heading.xz().try_normalize() {
        Some(heading) if heading.dot(facing_2d) < ALIGNED && limit > 0.0 => {
            let cosine = heading.dot(facing_2d);
            // Up to a radian, 1 - 0.4 x² is above cos x, so most small turns need no cosine.
            let is_in_reach = cosine >= 1.0 - 0.4 * limit * limit && limit < 1.0
                || cosine >= libm::cosf(limit.min(std::f32::consts::PI));
            let flat = if is_in_reach {
                heading
            } else {
                Vec2::from_angle(limit.copysign(facing_2d.perp_dot(heading))).rotate(facing_2d).normalize()
            };
            Vec3::new(flat.x, 0.0, flat.y)
        }
        _ => facing,
    }
}

/// Whether `point` is within 3 degrees of straight ahead, as seen from above.
pub(crate) fn is_facing(body: &Body, point: Vec3) -> bool {
    const COS_3_DEGREES: f32 = 0.998_629_5;
    (point - body.position).xz().try_normalize().is_none_or(|heading| heading.dot(body.facing.xz()) >= COS_3_DEGREES)
}
