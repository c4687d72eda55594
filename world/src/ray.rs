//! Rays, and the test of a ray against an upright cylinder, which bodies and obstacles share.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// A half-line, such as the one from a camera through its crosshair.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Which way it goes. Any length but 0.
    pub direction: Vec3,
}

impl Ray {
    /// A ray from a point in a direction.
    pub fn new(origin: impl Into<Vec3>, direction: impl Into<Vec3>) -> Self {
        Self { origin: origin.into(), direction: direction.into() }
    }

    /// A ray from one point through another.
    pub fn through(origin: impl Into<Vec3>, target: impl Into<Vec3>) -> Self {
        let origin = origin.into();
        Self { origin, direction: target.into() - origin }
    }
}

/// The distance along a ray to an upright cylinder that stands on the origin. It is 0 if the ray starts inside.
pub(crate) fn distance_to_cylinder(origin: Vec3, direction: Vec3, radius: f32, height: f32) -> Option<f32> {
    const PARALLEL: f32 = 1e-6;
    let flat = direction.xz();
    let mut enter = 0.0_f32;
    let mut leave = f32::INFINITY;

    let nearest = if flat.length() > PARALLEL { -origin.xz().dot(flat) / flat.length_squared() } else { 0.0 };
    let clearance = radius * radius - (origin.xz() + flat * nearest).length_squared();
    if clearance < 0.0 {
        return None;
    }
    if flat.length() > PARALLEL {
        let half_chord = (clearance / flat.length_squared()).sqrt();
        enter = enter.max(nearest - half_chord);
        leave = nearest + half_chord;
    }

    if direction.y.abs() > PARALLEL {
        let feet = -origin.y / direction.y;
        let head = (height - origin.y) / direction.y;
        enter = enter.max(feet.min(head));
        leave = leave.min(feet.max(head));
    } else if !(0.0..=height).contains(&origin.y) {
        return None;
    }
    (enter <= leave).then_some(enter)
}
