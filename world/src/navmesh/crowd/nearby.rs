//! The nearest neighbours, as one walker sees them.

use super::agent::{Mover, Neighbour};
use super::slide::STOREY;
use glam::{Vec2, Vec3, Vec3Swizzles};

/// How many of the nearest neighbours a walker avoids.
pub(super) const MAX_AVOIDED: usize = 8;
/// How many neighbours are collected before the nearest are picked out.
const BATCH: usize = 24;

/// A neighbour as the mover sees it, from above.
#[derive(Clone, Copy, Default)]
pub(super) struct NearAgent {
    pub id: u64,
    /// The way from the mover's centre to the neighbour's.
    pub offset: Vec2,
    pub velocity: Vec2,
    /// The unit vector along which it wants to go, or zero if it stands.
    pub heading: Vec2,
    pub priority: i8,
    /// The length of `offset`.
    pub distance: f32,
    /// The distance at which the two touch.
    pub touch: f32,
}

impl NearAgent {
    /// The room between the two bodies, which is negative if they overlap.
    pub fn gap(&self) -> f32 {
        self.distance - self.touch
    }

    /// Whether it stands still, and so has to be gone round.
    pub fn stands(&self) -> bool {
        self.heading == Vec2::ZERO
    }
}

/// The nearest neighbours on the mover's storey, nearest first whatever order they came in.
#[derive(Default)]
pub(super) struct Nearby {
    others: [NearAgent; BATCH],
    len: usize,
}

impl Nearby {
    /// Picks the nearest of `neighbours` for a mover whose feet are `at`, up to a gap of `range` metres.
    pub fn gather(&mut self, mover: &Mover, at: Vec3, range: f32, neighbours: impl Iterator<Item = Neighbour>) {
        // Whether a neighbour is in range is too hard to predict to be worth a branch.
        self.len =
            neighbours.fold(0, |len, Neighbour { id, position, velocity, radius, desired_velocity, priority }| {
                let offset = position - at;
                let touch = mover.radius + radius;
                let distance = offset.xz().length();
                self.others[len] = NearAgent {
                    id,
                    offset: offset.xz(),
                    velocity: velocity.xz(),
                    heading: desired_velocity,
                    priority,
                    distance,
                    touch,
                };
                let is_near = (distance - touch < range) & (offset.y.abs() < STOREY.max(touch)) & (id != mover.id);
                let len = len + usize::from(is_near);
                if len == BATCH { self.keep_nearest(len) } else { len }
            });
        self.len = self.keep_nearest(self.len);
        for other in &mut self.others[..self.len] {
            if !other.velocity.is_finite() {
                other.velocity = Vec2::ZERO;
            }
            other.heading = other.heading.try_normalize().unwrap_or_else(|| other.velocity.normalize_or_zero());
        }
    }

    pub fn others(&self) -> &[NearAgent] {
        &self.others[..self.len]
    }

    /// Moves the nearest of the first `len` to the front, in order, and says how many those are.
    fn keep_nearest(&mut self, len: usize) -> usize {
        if len == 0 {
            return 0;
        }
        let mut gaps = [f32::INFINITY; BATCH];
        let mut nearest = [0; MAX_AVOIDED + 1];
        for (gap, other) in gaps.iter_mut().zip(&self.others[..len]) {
            *gap = other.gap();
        }
        // Each is ranked by counting those that are nearer, which needs no branches, unlike a sort.
        let mut taken = 0_u32;
        for (index, &gap) in gaps[..len].iter().enumerate() {
            let rank = gaps.iter().map(|&rival| u32::from(rival < gap)).sum::<u32>();
            nearest[(rank as usize).min(MAX_AVOIDED)] = index;
            taken |= 1 << rank;
        }
        if taken.count_ones() as usize == len {
            let sorted: [NearAgent; MAX_AVOIDED] = std::array::from_fn(|rank| self.others[nearest[rank]]);
            self.others[..MAX_AVOIDED].copy_from_slice(&sorted);
        } else {
            // Some share a rank, so ids have to decide.
            self.others[..len].sort_unstable_by(|a, b| a.gap().total_cmp(&b.gap()).then(a.id.cmp(&b.id)));
        }
        len.min(MAX_AVOIDED)
    }
}
