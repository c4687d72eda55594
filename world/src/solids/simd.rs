//! A ray against four boxes or four triangles at once.

use crate::ray::Ray;
use glam::{Vec3, Vec4};

/// The x, y and z of four vectors.
type Four = [Vec4; 3];

/// A ray with a unit direction, copied into all four lanes.
pub(super) struct WideRay {
    origin: Four,
    direction: Four,
    /// The reciprocal of the direction.
    inverse: Four,
    /// Along each axis, which of a box's two faces it comes to first.
    entries: [usize; 3],
}

/// Four boxes, as their lowest and their highest corners.
pub(super) struct Boxes([Four; 2]);

/// Four triangles, as a corner of each and the two edges from it. Unused lanes have no area, and so are never hit.
#[derive(Default)]
pub(super) struct Triangles([Four; 3]);

impl WideRay {
    /// `None` if the ray has no direction or no finite origin.
    #[inline]
    pub fn new(ray: Ray) -> Option<Self> {
        /// An infinite inverse would make NaN of a ray in a box's face.
        const STEEPEST: Vec3 = Vec3::splat(1e20);
        let direction = ray.direction.try_normalize().filter(|_| ray.origin.is_finite())?;
        let inverse = direction.recip().min(STEEPEST).max(-STEEPEST);
        let spread = |vector: Vec3| vector.to_array().map(Vec4::splat);
        let entries = inverse.to_array().map(|it| usize::from(it < 0.0));
        Some(Self { origin: spread(ray.origin), direction: spread(direction), inverse: spread(inverse), entries })
    }
}

/// The default boxes are inside out, so that no ray hits them.
impl Default for Boxes {
    fn default() -> Self {
        Self([[Vec4::INFINITY; 3], [Vec4::NEG_INFINITY; 3]])
    }
}

impl Boxes {
    pub fn set(&mut self, lane: usize, corners: [Vec3; 2]) {
        for (four, corner) in self.0.iter_mut().zip(corners) {
            set(four, lane, corner);
        }
    }

    /// A bit for each box that the ray hits within `reach`.
    #[inline]
    pub fn hits(&self, wide_ray: &WideRay, reach: f32) -> u32 {
        let mut enter = Vec4::ZERO;
        let mut leave = Vec4::splat(reach);
        for axis in 0..3 {
            let to_face = |face: usize| (self.0[face & 1][axis] - wide_ray.origin[axis]) * wide_ray.inverse[axis];
            enter = enter.max(to_face(wide_ray.entries[axis]));
            leave = leave.min(to_face(wide_ray.entries[axis] ^ 1));
        }
        enter.cmple(leave).bitmask()
    }
}

impl Triangles {
    /// Packs up to four triangles.
    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let mut all = Self::default();
        for (lane, [a, b, c]) in triangles.enumerate() {
            for (four, vector) in all.0.iter_mut().zip([a, b - a, c - a]) {
                set(four, lane, vector);
            }
        }
        all
    }

    /// The distance to the nearest triangle, from either side. It is infinite on a miss.
    #[inline]
    pub fn nearest(&self, wide_ray: &WideRay) -> f32 {
        self.distances(wide_ray).min_element()
    }

    /// Whether the ray comes to the nearest triangle from the side on which its corners run clockwise.
    pub fn is_nearest_from_behind(&self, wide_ray: &WideRay) -> bool {
        let [_, ab, ac] = self.0;
        dot(wide_ray.direction, cross(ab, ac))[self.distances(wide_ray).min_position()] > 0.0
    }

    /// The distance to each triangle by the Möller–Trumbore test, or infinity on a miss.
    #[inline]
    fn distances(&self, wide_ray: &WideRay) -> Vec4 {
        /// How far outside a triangle still counts as a hit. Without it a ray could slip between a wall's two halves.
        const SEAM: Vec4 = Vec4::splat(1e-5);
        let [corner, ab, ac] = self.0;
        let offset = [0, 1, 2].map(|axis| wide_ray.origin[axis] - corner[axis]);
        let across = cross(wide_ray.direction, ac);
        let up = cross(offset, ab);
        let scale = Vec4::ONE / dot(ab, across);
        let u = dot(offset, across) * scale;
        let v = dot(wide_ray.direction, up) * scale;
        let distance = dot(ac, up) * scale;
        let is_hit = u.cmpge(-SEAM) & v.cmpge(-SEAM) & (u + v).cmple(Vec4::ONE + SEAM) & distance.cmpge(Vec4::ZERO);
        Vec4::select(is_hit, distance, Vec4::INFINITY)
    }
}

fn set(four: &mut Four, lane: usize, vector: Vec3) {
    for axis in 0..3 {
        four[axis][lane] = vector[axis];
    }
}

#[inline]
fn dot(a: Four, b: Four) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
fn cross(a: Four, b: Four) -> Four {
    [a[1] * b[2] - b[1] * a[2], a[2] * b[0] - b[2] * a[0], a[0] * b[1] - b[0] * a[1]]
}
