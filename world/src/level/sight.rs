use super::Geometry;
use glam::Vec3;
use obvhs::bvh2::{Bvh2, builder::build_bvh2};
use obvhs::{BvhBuildParams, aabb::Aabb, ray::RayHit};
use serde::{Deserialize, Serialize};
use std::time::Duration;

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

/// A level's triangles in a bounding volume hierarchy.
///
/// Vectors cross into obvhs as arrays, because cargo may give it another version of glam.
pub(super) struct Occluders {
    bvh: Bvh2,
    /// In the order of the hierarchy's leaves.
    triangles: Vec<[Vec3; 3]>,
}

impl Occluders {
    /// The geometry's indices must have been checked.
    pub fn new(geometry: &Geometry) -> Self {
        /// A wall's box has no thickness, and a ray along its rim must still enter it.
        const PADDING: f32 = 1e-3;
        let enclose = |[a, b, c]: [Vec3; 3]| {
            Aabb::new((a.min(b).min(c) - PADDING).to_array().into(), (a.max(b).max(c) + PADDING).to_array().into())
        };
        let boxes: Vec<Aabb> = geometry.triangles().map(enclose).collect();
        let params = BvhBuildParams { pre_split: false, ..BvhBuildParams::medium_build() };
        let bvh = build_bvh2(&boxes, params, &mut Duration::default());
        drop(boxes);
        let triangles = bvh.primitive_indices.iter().filter_map(|&index| geometry.triangle(index as usize)).collect();
        Self { bvh, triangles }
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let Some((ray, probe)) = prepare(Ray::through(from, to), from.distance(to)) else { return true };
        self.bvh.ray_traverse_miss(probe, |_, index| distance_to(self.triangles[index], ray))
    }

    pub fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        let (ray, probe) = prepare(ray, range)?;
        let mut hit = RayHit::none();
        self.bvh.ray_traverse(probe, &mut hit, |_, index| distance_to(self.triangles[index], ray)).then_some(hit.t)
    }
}

fn prepare(ray: Ray, range: f32) -> Option<(Ray, obvhs::ray::Ray)> {
    let direction = ray.direction.try_normalize().filter(|_| ray.origin.is_finite())?;
    let probe = obvhs::ray::Ray::new(ray.origin.to_array().into(), direction.to_array().into(), 0.0, range);
    Some((Ray { direction, ..ray }, probe))
}

/// The Möller–Trumbore test, from either side. Infinite on a miss.
///
/// obvhs's own has no tolerance, and lets a ray slip along the seam between a wall's two halves.
fn distance_to([a, b, c]: [Vec3; 3], ray: Ray) -> f32 {
    const SEAM: f32 = 1e-5;
    let (ab, ac, offset) = (b - a, c - a, ray.origin - a);
    let (across, up) = (ray.direction.cross(ac), offset.cross(ab));
    let scale = ab.dot(across).recip();
    let (u, v, distance) = (offset.dot(across) * scale, ray.direction.dot(up) * scale, ac.dot(up) * scale);
    if u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && distance >= 0.0 { distance } else { f32::INFINITY }
}
