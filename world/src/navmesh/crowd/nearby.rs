//! Who is walking, and who is around them.

use super::slide::STOREY;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// How many of the nearest neighbours are heeded.
const HEEDED: usize = 8;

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

    fn is_before(&self, other: &Self) -> bool {
        (self.gap(), self.id) < (other.gap(), other.id)
    }
}

/// The nearest neighbours on the mover's storey, nearest first whatever order they came in.
#[derive(Default)]
pub(super) struct Nearby {
    others: [Other; HEEDED],
    len: usize,
}

impl Nearby {
    pub fn gather(&mut self, mover: &Mover, at: Vec3, neighbours: impl Iterator<Item = Neighbour>) {
        let lookahead = mover.lookahead();
        neighbours.for_each(|neighbour| {
            let (offset, touch) = (neighbour.position - at, mover.radius + neighbour.radius);
            let (squared, range) = (offset.xz().length_squared(), touch + lookahead);
            if squared < range * range && offset.y.abs() < STOREY.max(touch) && neighbour.id != mover.id {
                let velocity = if neighbour.velocity.is_finite() { neighbour.velocity.xz() } else { Vec2::ZERO };
                self.insert(Other { id: neighbour.id, offset: offset.xz(), velocity, distance: squared.sqrt(), touch });
            }
        });
    }

    pub fn others(&self) -> &[Other] {
        &self.others[..self.len]
    }

    fn insert(&mut self, other: Other) {
        if self.len == HEEDED && !other.is_before(&self.others[HEEDED - 1]) {
            return;
        }
        self.len = (self.len + 1).min(HEEDED);
        let mut place = self.len - 1;
        while place > 0 && other.is_before(&self.others[place - 1]) {
            self.others[place] = self.others[place - 1];
            place -= 1;
        }
        self.others[place] = other;
    }
}
