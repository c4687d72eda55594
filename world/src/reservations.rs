//! What NPCs have reserved beside the slots of smart objects: parts of a count, and places.

use crate::facts::{FactKey, Subject};
use crate::id::EntityId;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// No other NPC can reserve a place within this of a reserved one. Metres.
pub const PLACE_SPACING: f32 = 2.5;

/// Something that can be reserved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reservable {
    /// An amount of a fact that is a number, such as one log of a pile's `wood`.
    Count(Subject, FactKey, f32),
    /// A place to stand, such as cover.
    Place(Vec3),
}

/// The task of an NPC that holds a reservation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holder {
    /// The NPC.
    pub npc: EntityId,
    /// The task's serial number.
    pub task: u32,
}

/// Every reservation, in the order of `Reservable::rank`. Cheap to clone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reservations(Arc<Vec<(Reservable, Holder)>>);

impl Reservable {
    /// Keeps the reservations of one count together, and places in strips by their X.
    fn rank(&self) -> (Option<FactKey>, i64) {
        match *self {
            Self::Count(Subject::Entity(id) | Subject::Pair(id, _), key, _) => (Some(key), id.index() as i64),
            Self::Count(Subject::World, key, _) => (Some(key), -1),
            Self::Place(position) => (None, (position.x / PLACE_SPACING).floor() as i64),
        }
    }

    /// How much of `wanted` this takes away. A place that is too near takes 1, which is all of it.
    fn takes_from(&self, wanted: &Self) -> f32 {
        match (self, wanted) {
            (Self::Count(subject, key, amount), Self::Count(other, other_key, _))
                if (subject, key) == (other, other_key) =>
            {
                *amount
            }
            (Self::Place(one), Self::Place(other)) => (one.distance(*other) < PLACE_SPACING).into(),
            _ => 0.0,
        }
    }
}

impl Reservations {
    /// How much of a thing is reserved by the NPCs that `counts` accepts.
    pub fn taken(&self, wanted: &Reservable, counts: impl Fn(EntityId) -> bool) -> f32 {
        let rivals = self.0[self.near(wanted)].iter().filter(|(_, holder)| counts(holder.npc));
        rivals.fold(0.0, |sum, (reserved, _)| sum + reserved.takes_from(wanted))
    }

    /// Whether a task has a reservation of this count, or of about this place.
    pub fn is_held(&self, what: &Reservable, holder: Holder) -> bool {
        self.0[self.near(what)].iter().any(|(_, other)| *other == holder)
    }

    /// The NPC of each reservation.
    pub fn holders(&self) -> impl Iterator<Item = EntityId> {
        self.0.iter().map(|(_, holder)| holder.npc)
    }

    /// Adds a reservation, with no check that it is free.
    pub fn add(&mut self, what: Reservable, holder: Holder) {
        let at = self.0.partition_point(|(other, _)| other.rank() <= what.rank());
        Arc::make_mut(&mut self.0).insert(at, (what, holder));
    }

    /// Ends the reservations of the holders that `is_over` accepts.
    pub fn remove(&mut self, is_over: impl Fn(Holder) -> bool) {
        if self.0.iter().any(|(_, holder)| is_over(*holder)) {
            Arc::make_mut(&mut self.0).retain(|(_, holder)| !is_over(*holder));
        }
    }

    /// Shrinks an NPC's reservations of a count by the `amount` that it has taken.
    pub fn spend(&mut self, npc: EntityId, subject: Subject, key: FactKey, mut amount: f32) {
        let spent = Reservable::Count(subject, key, amount);
        for at in self.near(&spent) {
            let (reserved, holder) = self.0[at];
            let held = reserved.takes_from(&spent);
            if holder.npc == npc && held > 0.0 {
                Arc::make_mut(&mut self.0)[at].0 = Reservable::Count(subject, key, (held - amount).max(0.0));
                amount = (amount - held).max(0.0);
            }
        }
    }

    /// The part of the list that can bear on a thing.
    fn near(&self, what: &Reservable) -> std::ops::Range<usize> {
        let (key, number) = what.rank();
        let reach = i64::from(key.is_none());
        let start = self.0.partition_point(|(other, _)| other.rank() < (key, number.saturating_sub(reach)));
        start..start + self.0[start..].partition_point(|(other, _)| other.rank() <= (key, number.saturating_add(reach)))
    }
}
