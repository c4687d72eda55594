//! Who is walking, and who is around them.

use super::slide::STOREY;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// How many of the nearest neighbours a walker avoids.
const MAX_AVOIDED: usize = 8;
/// How many neighbours are collected before the nearest are picked out.
const BATCH: usize = 24;

/// The agent that a [`Walker`](super::Walker) moves. Any of it may change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mover {
    /// The id that others know it by as a [`Neighbour`]. The lower id wins a deadlock.
    pub id: u64,
    /// Its radius. Metres, 0 or more.
    pub radius: f32,
    /// Its full speed. Metres a second, 0 or more.
    pub max_speed: f32,
    /// The [`Area::flag`](crate::Area::flag)s of the ground that it may enter.
    pub areas: u16,
}

impl Mover {
    /// A mover that may enter every area.
    pub const fn new(id: u64, radius: f32, max_speed: f32) -> Self {
        Self { id, radius, max_speed, areas: u16::MAX }
    }

    /// Keeps the mover to a set of [`Area::flag`](crate::Area::flag)s.
    #[must_use]
    pub const fn within(self, areas: u16) -> Self {
        Self { areas, ..self }
    }

    /// How far to search for neighbours, from centre to centre. Add the difference if some are wider. Metres.
    pub const fn search_radius(&self) -> f32 {
        2.0 * self.radius + self.lookahead()
    }

    /// How much free ground it wants ahead. Metres.
    pub(super) const fn lookahead(&self) -> f32 {
        1.0 + 0.4 * self.max_speed
    }
}

/// Another agent, as it was when the frame began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Neighbour {
    /// An id that is unique among agents. A neighbour with the mover's own id is skipped.
    pub id: u64,
    /// Where its feet are.
    pub position: Vec3,
    /// Its [`Walker::velocity`](super::Walker::velocity). Exactly zero means that it stands and won't give way.
    pub velocity: Vec3,
    /// Its radius. Metres.
    pub radius: f32,
}

impl Neighbour {
    /// A neighbour from its parts.
    pub const fn new(id: u64, position: Vec3, velocity: Vec3, radius: f32) -> Self {
        Self { id, position, velocity, radius }
    }
}

/// A neighbour as the mover sees it, from above.
#[derive(Clone, Copy, Default)]
pub(super) struct NearAgent {
    pub id: u64,
    /// The way from the mover's centre to the neighbour's.
    pub offset: Vec2,
    pub velocity: Vec2,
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

    /// Whether it stands still, and so won't give way.
    pub fn stands(&self) -> bool {
        self.velocity == Vec2::ZERO
    }
}

/// The nearest neighbours on the mover's storey, nearest first whatever order they came in.
#[derive(Default)]
pub(super) struct Nearby {
    others: [NearAgent; BATCH],
    len: usize,
}

impl Nearby {
    /// Picks the nearest of `neighbours` for a mover whose feet are `at`.
    pub fn gather(&mut self, mover: &Mover, at: Vec3, neighbours: impl Iterator<Item = Neighbour>) {
        let lookahead = mover.lookahead();
        // Whether a neighbour is in range is too hard to predict to be worth a branch.
        self.len = neighbours.fold(0, |len, Neighbour { id, position, velocity, radius }| {
            let offset = position - at;
            let touch = mover.radius + radius;
            let distance = offset.xz().length();
            self.others[len] = NearAgent { id, offset: offset.xz(), velocity: velocity.xz(), distance, touch };
            let is_near = (distance - touch < lookahead) & (offset.y.abs() < STOREY.max(touch)) & (id != mover.id);
            let len = len + usize::from(is_near);
            if len == BATCH { self.keep_nearest(len) } else { len }
        });
        self.len = self.keep_nearest(self.len);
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
        for other in self.others[..MAX_AVOIDED].iter_mut().filter(|other| !other.velocity.is_finite()) {
            other.velocity = Vec2::ZERO;
        }
        len.min(MAX_AVOIDED)
    }
}
