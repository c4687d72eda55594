//! The rays from an observer's eyes to the parts of a body, and the answers that are kept while neither of them moves.

use greenroom_world::glam::Vec3;
use greenroom_world::internal::TerrainInternals;
use greenroom_world::{Body, BodyKind, Terrain};

/// The points of a body that sight aims at, each as a share of the body's eye height and a share of its radius to one
/// side. They are the head, the chest, the legs and the two arms.
const PARTS: [(f32, f32); 5] = [(1.0, 0.0), (0.72, 0.0), (0.3, 0.0), (0.6, -0.8), (0.6, 0.8)];
/// How many answers are kept.
const CACHED: usize = 16;

/// The answers to an observer's latest rays. Each is a hash of the ray's ends and of the terrain's revision, with the
/// answer as its lowest bit. Casting the ray again would give the same, so the cache is never saved.
#[derive(Clone, Debug, Default)]
pub(super) struct RayCache(Option<Box<[u64; CACHED]>>);

impl RayCache {
    #[inline]
    pub fn reserve(&mut self) -> &mut [u64; CACHED] {
        self.0.get_or_insert_default()
    }
}

/// Casts rays from one observer to one target.
pub(super) struct LineOfSight<'a> {
    pub terrain: &'a Terrain,
    pub observer: &'a Body,
    pub target: &'a Body,
    pub cache: &'a mut RayCache,
}

impl LineOfSight<'_> {
    /// The share of the target's parts that show, from 0 to 1.
    pub fn share_shown(&mut self) -> f32 {
        let parts = self.parts();
        parts.iter().filter(|part| self.shows(**part)).count() as f32 / parts.len() as f32
    }

    pub fn shows_any_part(&mut self) -> bool {
        self.parts().iter().any(|part| self.shows(*part))
    }

    /// Tries one part, which `draw` picks. Half of all draws pick the head, since that shows most often.
    pub fn shows_drawn_part(&mut self, draw: u32) -> bool {
        let parts = self.parts();
        self.shows(*parts.get(draw as usize % 8).unwrap_or(&parts[0]))
    }

    /// A prop counts as one point.
    fn parts(&self) -> &'static [(f32, f32)] {
        if self.target.kind == BodyKind::Prop { &PARTS[..1] } else { &PARTS }
    }

    fn shows(&mut self, (height, side): (f32, f32)) -> bool {
        let eye = self.observer.eye();
        let Body { position, size, .. } = *self.target;
        let middle = position + (self.target.eye() - position) * height;
        if side == 0.0 {
            return self.is_clear(eye, middle);
        }
        let arm = middle + Vec3::Y.cross(middle - eye).normalize_or_zero() * (side * size.radius);
        // The arm of one who is pressed against a thin wall would otherwise show on the wall's other side.
        self.is_clear(eye, arm) && self.is_clear(middle, arm)
    }

    fn is_clear(&mut self, from: Vec3, to: Vec3) -> bool {
        if self.observer.velocity != Vec3::ZERO || self.target.velocity != Vec3::ZERO {
            return self.terrain.is_clear(from, to);
        }
        let mut bytes = [0; 24];
        for (chunk, coordinate) in bytes.chunks_exact_mut(4).zip([from.x, from.y, from.z, to.x, to.y, to.z]) {
            chunk.copy_from_slice(&coordinate.to_le_bytes());
        }
        let hash = xxhash_rust::xxh3::xxh3_64_with_seed(&bytes, self.terrain.revision());
        let kept = &mut self.cache.reserve()[(hash >> 32) as usize % CACHED];
        if *kept >> 1 != hash >> 1 {
            *kept = (hash & !1) | u64::from(self.terrain.is_clear(from, to));
        }
        *kept & 1 == 1
    }
}
