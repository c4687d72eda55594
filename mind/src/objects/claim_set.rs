//! Slots, counts and places that are claimed together or not at all.

use crate::protocol::Turn;
use greenroom_world::EntityId;
use greenroom_world::internal::{Reservable, WorldInternals};
use smallvec::SmallVec;

/// What one task asks for.
#[derive(Debug, Default)]
pub(crate) struct ClaimSet {
    pub(super) slots: SmallVec<[(EntityId, u8); 2]>,
    pub(super) others: SmallVec<[Reservable; 2]>,
}

/// How a task's claim to a set stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SetStatus {
    Pending,
    Held,
    Refused,
}

impl ClaimSet {
    /// Adds the nearest free slot of an object. Returns `None` if it has none.
    pub fn add_slot(&mut self, turn: &Turn, object: EntityId) -> Option<()> {
        let (body, kind) = turn.object(object)?;
        let own = kind.open_slots(turn, object).find(|slot| turn.world.holder(object, *slot).is_some());
        self.slots.push((object, own.or_else(|| kind.best_slot(turn, body))?));
        Some(())
    }

    /// Adds a count or a place. Returns `None` if too little of it is free.
    pub fn add(&mut self, turn: &Turn, wanted: Reservable) -> Option<()> {
        turn.world.can_reserve(turn.me.id, &wanted).then(|| self.others.push(wanted))
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty() && self.others.is_empty()
    }
}
