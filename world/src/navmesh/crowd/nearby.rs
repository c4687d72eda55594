//! Who is walking, and who is around them.

use super::slide::STOREY;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// How many of the nearest neighbours are heeded.
const HEEDED: usize = 8;
/// How many are collected before the nearest are picked out.
const BATCH: usize = 24;

/// The agent that a [`Walker`](super::Walker) moves. Any of it may change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Mover {
    /// The id that others know it by as a [`Neighbour`]. The lower id wins a deadlock.
    pub id: u64,
    /// Metres, 0 or more.
    pub radius: f32,
    /// Metres a second, 0 or more.
    pub max_speed: f32,
    /// The [`Area::flag`](crate::Area::flag)s of the ground that it may enter.
    pub areas: u16,
}

impl Mover {
    /// One that may enter every area.
    pub const fn new(id: u64, radius: f32, max_speed: f32) -> Self {
        Self { id, radius, max_speed, areas: u16::MAX }
    }

    /// The same, kept to a set of [`Area::flag`](crate::Area::flag)s.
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
    /// Unique among agents. One with the mover's own id is skipped.
    pub id: u64,
    /// Where its feet are.
    pub position: Vec3,
    /// Its [`Walker::velocity`](super::Walker::velocity). Exactly zero means that it stands and won't give way.
    pub velocity: Vec3,
    /// Metres.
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
pub(super) struct Other {
    pub id: u64,
    pub offset: Vec2,
    pub velocity: Vec2,
    pub distance: f32,
    /// The distance at which the two touch.
    pub touch: f32,
}

impl Other {
    pub fn gap(&self) -> f32 {
        self.distance - self.touch
    }

    pub fn stands(&self) -> bool {
        self.velocity == Vec2::ZERO
    }
}

/// The nearest neighbours on the mover's storey, nearest first whatever order they came in.
#[derive(Default)]
pub(super) struct Nearby {
    others: [Other; BATCH],
    len: usize,
}

impl Nearby {
    // Whether a neighbour is in range, or nearer than another, is too hard to predict to be worth a branch.
    pub fn gather(&mut self, mover: &Mover, at: Vec3, neighbours: impl Iterator<Item = Neighbour>) {
        let lookahead = mover.lookahead();
        self.len = neighbours.fold(0, |len, Neighbour { id, position, velocity, radius }| {
            let (offset, touch) = (position - at, mover.radius + radius);
            let distance = offset.xz().length();
            self.others[len] = Other { id, offset: offset.xz(), velocity: velocity.xz(), distance, touch };
            let is_near = (distance - touch < lookahead) & (offset.y.abs() < STOREY.max(touch)) & (id != mover.id);
            let len = len + usize::from(is_near);
            if len == BATCH { self.keep_nearest(len) } else { len }
        });
        self.len = self.keep_nearest(self.len);
    }

    pub fn others(&self) -> &[Other] {
        &self.others[..self.len]
    }

    /// Moves the nearest of the first `len` to the front, in order, and says how many those are.
    fn keep_nearest(&mut self, len: usize) -> usize {
        if len == 0 {
            return 0;
        }
        let (mut gaps, mut nearest) = ([f32::INFINITY; BATCH], [0; HEEDED + 1]);
        gaps.iter_mut().zip(&self.others[..len]).for_each(|(gap, other)| *gap = other.gap());
        let mut taken = 0_u32;
        for (index, &gap) in gaps[..len].iter().enumerate() {
            let rank = gaps.iter().map(|&rival| u32::from(rival < gap)).sum::<u32>();
            nearest[(rank as usize).min(HEEDED)] = index;
            taken |= 1 << rank;
        }
        if taken.count_ones() as usize == len {
            let sorted: [Other; HEEDED] = std::array::from_fn(|rank| self.others[nearest[rank]]);
            self.others[..HEEDED].copy_from_slice(&sorted);
        } else {
            // Some share a rank, so ids have to decide.
            self.others[..len].sort_unstable_by(|a, b| a.gap().total_cmp(&b.gap()).then(a.id.cmp(&b.id)));
        }
        for other in self.others[..HEEDED].iter_mut().filter(|other| !other.velocity.is_finite()) {
            other.velocity = Vec2::ZERO;
        }
        len.min(HEEDED)
    }
}
