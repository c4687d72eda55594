//! Seeded random streams.

use glam::{Vec2, Vec3};
use rand_pcg::{Pcg32, rand_core::Rng as _};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A savable random stream whose values are the same on every platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rng(Pcg32);

impl Rng {
    /// The stream that `owner` uses for `purpose` in a game with this `seed`.
    ///
    /// Streams are independent, so drawing more from one never shifts another.
    pub fn new(seed: u64, owner: &str, purpose: &str) -> Self {
        let state = xxh3_64_with_seed(owner.as_bytes(), seed);
        Self(Pcg32::new(state, xxh3_64_with_seed(purpose.as_bytes(), state)))
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number between `low` and `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// An index below `len`, or 0 when `len` is 0.
    pub fn index(&mut self, len: usize) -> usize {
        ((u128::from(self.0.next_u32()) * len as u128) >> 32) as usize
    }

    /// A horizontal unit vector.
    pub fn heading(&mut self) -> Vec3 {
        let flat = Vec2::from_angle(self.unit() * TAU);
        Vec3::new(flat.x, 0.0, flat.y)
    }

    /// Picks an item in proportion to its weight. `None` when no weight is above 0.
    pub fn weighted<T>(&mut self, items: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        let items = items.filter(|(_, weight)| *weight > 0.0);
        let mut left = self.unit() * items.clone().map(|(_, weight)| weight).sum::<f32>();
        let mut picked = None;
        for (item, weight) in items {
            picked = Some(item);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        picked
    }
}
