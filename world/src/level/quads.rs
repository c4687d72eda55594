//! A ray against four boxes or four triangles at once.

use super::Ray;
use glam::{Vec3, Vec4};

/// The x, y and z of four vectors.
type Four = [Vec4; 3];

pub(super) struct Beam {
    origin: Four,
    direction: Four,
    inverse: Four,
    /// Along each axis, which of a box's two faces it comes to first.
    entries: [usize; 3],
}

pub(super) struct Boxes([Four; 2]);

/// A corner of each, and the two edges from it. Those that are unused have no area, and so are never met.
#[derive(Default)]
pub(super) struct Triangles([Four; 3]);

impl Beam {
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

/// Inside out, so that no ray meets them.
impl Default for Boxes {
    fn default() -> Self {
        Self([[Vec4::INFINITY; 3], [Vec4::NEG_INFINITY; 3]])
    }
}

impl Boxes {
    pub fn set(&mut self, lane: usize, corners: [Vec3; 2]) {
        self.0.iter_mut().zip(corners).for_each(|(four, corner)| set(four, lane, corner));
    }

    /// A bit for each that the beam meets within `reach`.
    #[inline]
    pub fn met(&self, beam: &Beam, reach: f32) -> u32 {
        let (mut enter, mut leave) = (Vec4::ZERO, Vec4::splat(reach));
        for axis in 0..3 {
            let to_face = |face: usize| (self.0[face & 1][axis] - beam.origin[axis]) * beam.inverse[axis];
            (enter, leave) = (enter.max(to_face(beam.entries[axis])), leave.min(to_face(beam.entries[axis] ^ 1)));
        }
        enter.cmple(leave).bitmask()
    }
}

impl Triangles {
    /// From up to four.
    pub fn new(triangles: impl Iterator<Item = [Vec3; 3]>) -> Self {
        let mut all = Self::default();
        for (lane, [a, b, c]) in triangles.enumerate() {
            all.0.iter_mut().zip([a, b - a, c - a]).for_each(|(four, vector)| set(four, lane, vector));
        }
        all
    }

    /// The distance to the nearest, from either side. Infinite on a miss.
    #[inline]
    pub fn nearest(&self, beam: &Beam) -> f32 {
        self.distances(beam).min_element()
    }

    /// Whether the beam comes to the nearest from the side on which its corners run clockwise.
    pub fn is_nearest_from_behind(&self, beam: &Beam) -> bool {
        let [_, ab, ac] = self.0;
        dot(beam.direction, cross(ab, ac))[self.distances(beam).min_position()] > 0.0
    }

    /// The Möller–Trumbore test.
    #[inline]
    fn distances(&self, beam: &Beam) -> Vec4 {
        /// Without it a ray could slip along the seam between a wall's two halves.
        const SEAM: Vec4 = Vec4::splat(1e-5);
        let [corner, ab, ac] = self.0;
        let offset = [0, 1, 2].map(|axis| beam.origin[axis] - corner[axis]);
        let (across, up) = (cross(beam.direction, ac), cross(offset, ab));
        let scale = Vec4::ONE / dot(ab, across);
        let (u, v, distance) = (dot(offset, across) * scale, dot(beam.direction, up) * scale, dot(ac, up) * scale);
        let is_met = u.cmpge(-SEAM) & v.cmpge(-SEAM) & (u + v).cmple(Vec4::ONE + SEAM) & distance.cmpge(Vec4::ZERO);
        Vec4::select(is_met, distance, Vec4::INFINITY)
    }
}

fn set(four: &mut Four, lane: usize, vector: Vec3) {
    (0..3).for_each(|axis| four[axis][lane] = vector[axis]);
}

#[inline]
fn dot(a: Four, b: Four) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline]
fn cross(a: Four, b: Four) -> Four {
    [a[1] * b[2] - b[1] * a[2], a[2] * b[0] - b[2] * a[0], a[0] * b[1] - b[0] * a[1]]
}
