//! The slots, counts and places that an NPC holds or has asked for.

use super::claim_set::{ClaimSet, SetStatus};
use crate::protocol::{ClaimChange, Turn};
use crate::records::{ClaimRecord, ClaimSetRecord};
use greenroom_world::EntityId;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{Holder, WorldInternals, clone_in_place};
use thin_vec::ThinVec;

/// How a claim to a slot stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Claim {
    /// The slot has been asked for. Ask again in the next frame.
    Pending,
    /// The NPC holds a slot, which is now at this position.
    Held(Vec3),
    /// Every slot is taken, or the entity is gone or has none.
    Refused,
}

/// The slots, counts and places that an NPC's tasks hold or have asked for.
#[derive(Debug, Default)]
pub(crate) struct Claims {
    slots: ThinVec<HeldSlot>,
    /// The sets that have been asked for as a whole. Their slots are among `slots`.
    pub sets: ThinVec<ClaimSetRecord>,
}

clone_in_place!(Claims { slots, sets });

/// A slot that one task holds or has asked for.
#[derive(Clone, Copy, Debug)]
struct HeldSlot {
    /// The serial number of the task.
    task: u32,
    object: EntityId,
    slot: u8,
    /// The frame in which the slot was asked for.
    frame: u64,
}

impl Claims {
    pub fn record(&self) -> Vec<ClaimRecord> {
        self.slots
            .iter()
            .map(|&HeldSlot { task, object, slot, frame }| ClaimRecord { task, object, slot, frame })
            .collect()
    }

    pub fn restore(slots: Vec<ClaimRecord>, sets: Vec<ClaimSetRecord>) -> Self {
        let slots =
            slots.into_iter().map(|ClaimRecord { task, object, slot, frame }| HeldSlot { task, object, slot, frame });
        Self { slots: slots.collect(), sets: sets.into() }
    }

    /// Asks for a whole set for a task.
    pub fn ask_for_all(&mut self, turn: &mut Turn, task: u32, ClaimSet { slots, others }: ClaimSet) {
        let frame = turn.world.frame();
        self.slots.extend(slots.iter().map(|&(object, slot)| HeldSlot { task, object, slot, frame }));
        self.sets.push(ClaimSetRecord { task, frame, first: others.first().copied() });
        turn.out.claims.push(ClaimChange::All(Holder { npc: turn.me.id, task }, slots, others));
    }

    /// How a task's claim to a set stands, if it has made one.
    pub fn status_of_set(&self, turn: &Turn, task: u32) -> Option<SetStatus> {
        let set = self.sets.iter().find(|set| set.task == task)?;
        if set.frame == turn.world.frame() {
            return Some(SetStatus::Pending);
        }
        let is_held = self.slots.iter().filter(|held| held.task == task).all(|held| held.position(turn).is_some())
            && set
                .first
                .is_none_or(|first| turn.world.reservations().is_held(&first, Holder { npc: turn.me.id, task }));
        Some(if is_held { SetStatus::Held } else { SetStatus::Refused })
    }

    pub fn holds_last_set(&self, turn: &Turn) -> bool {
        self.sets.last().and_then(|set| self.status_of_set(turn, set.task)) == Some(SetStatus::Held)
    }

    /// Asks for the first of some slots that is still free when the frame commits.
    pub fn ask_for_first_of(&mut self, turn: &mut Turn, task: u32, slots: Vec<(EntityId, u8)>) {
        let frame = turn.world.frame();
        self.slots.extend(slots.iter().map(|&(object, slot)| HeldSlot { task, object, slot, frame }));
        turn.out.claims.push(ClaimChange::FirstOf(turn.me.id, slots));
    }

    /// Forgets the slots that a task has asked for in vain, and returns the object of the one that it has won.
    pub fn keep_won(&mut self, turn: &Turn, task: u32) -> Option<EntityId> {
        self.slots.retain(|held| held.task != task || held.position(turn).is_some());
        self.slots.shrink_to_fit();
        self.slots.iter().find(|held| held.task == task).map(|held| held.object)
    }

    /// Claims the nearest free slot of `object` for a task, or says how that task's claim stands.
    pub fn claim(&mut self, turn: &mut Turn, task: u32, object: EntityId) -> Claim {
        if let Some(index) = self.slots.iter().position(|held| (held.task, held.object) == (task, object)) {
            match self.slots[index].position(turn) {
                Some(position) => return Claim::Held(position),
                None if self.slots[index].frame == turn.world.frame() => return Claim::Pending,
                None => self.drop_slot(turn, index),
            }
        }
        // Serial 0 is a message handler, which has no end at which a slot would be released.
        if task == 0 {
            return Claim::Refused;
        }
        let Some((body, kind)) = turn.object(object) else { return Claim::Refused };
        if let Some(&shared) = self.slots.iter().find(|held| held.object == object) {
            self.slots.push(HeldSlot { task, ..shared });
            return shared.position(turn).map_or(Claim::Pending, Claim::Held);
        }
        let Some(slot) = kind.best_slot(turn, body) else { return Claim::Refused };
        self.slots.push(HeldSlot { task, object, slot, frame: turn.world.frame() });
        turn.out.claims.push(ClaimChange::Slot(turn.me.id, (object, slot)));
        Claim::Pending
    }

    /// The position of the slot that was asked for last, once the NPC holds it.
    pub fn position(&self, turn: &Turn) -> Option<Vec3> {
        self.slots.last()?.position(turn)
    }

    /// The object and the number of the slot that was asked for last, once the NPC holds it.
    pub fn last_held(&self, turn: &Turn) -> Option<(EntityId, u8)> {
        let held = self.slots.last()?;
        held.position(turn).map(|_| (held.object, held.slot))
    }

    /// Gives up all that a task holds, apart from the slots that another task shares.
    #[inline]
    pub fn release(&mut self, turn: &mut Turn, task: u32) {
        while let Some(index) = self.slots.iter().position(|held| held.task == task) {
            self.drop_slot(turn, index);
        }
        if let Some(index) = self.sets.iter().position(|set| set.task == task)
            && self.sets.remove(index).first.is_some()
        {
            turn.out.claims.push(ClaimChange::FreeReserved(Holder { npc: turn.me.id, task }));
        }
    }

    /// Forgets one claim, and frees its slot unless another of the NPC's tasks shares it.
    fn drop_slot(&mut self, turn: &mut Turn, index: usize) {
        let HeldSlot { object, slot, .. } = self.slots.remove(index);
        if !self.slots.iter().any(|other| (other.object, other.slot) == (object, slot)) {
            turn.out.claims.push(ClaimChange::FreeSlot(turn.me.id, (object, slot)));
        }
    }
}

impl HeldSlot {
    /// The slot's position, if the snapshot shows that the NPC holds it.
    fn position(&self, turn: &Turn) -> Option<Vec3> {
        let (body, kind) = turn.object(self.object)?;
        // In the frame of asking, the snapshot may show a hold that the NPC has just given up.
        let is_held = self.frame < turn.world.frame() && turn.world.holder(self.object, self.slot) == Some(turn.me.id);
        // A reload can take slots away.
        (is_held && usize::from(self.slot) < kind.slot_count()).then(|| kind.position(body, self.slot))
    }
}
