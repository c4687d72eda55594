//! The slots that an NPC holds or has asked for.

use crate::protocol::{ClaimChange, Turn};
use crate::records::ClaimRecord;
use greenroom_world::EntityId;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::clone_in_place;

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

/// The slots that an NPC's tasks hold or have asked for.
#[derive(Debug, Default)]
pub(crate) struct Claims(Vec<HeldSlot>);

clone_in_place!(Claims { 0 });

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
        self.0.iter().map(|&HeldSlot { task, object, slot, frame }| ClaimRecord { task, object, slot, frame }).collect()
    }

    pub fn restore(records: Vec<ClaimRecord>) -> Self {
        Self(
            records
                .into_iter()
                .map(|ClaimRecord { task, object, slot, frame }| HeldSlot { task, object, slot, frame })
                .collect(),
        )
    }

    /// Claims the nearest free slot of `object` for a task, or says how that task's claim stands.
    pub fn claim(&mut self, turn: &mut Turn, task: u32, object: EntityId) -> Claim {
        if let Some(index) = self.0.iter().position(|held| (held.task, held.object) == (task, object)) {
            match self.0[index].position(turn) {
                Some(position) => return Claim::Held(position),
                None if self.0[index].frame == turn.world.frame() => return Claim::Pending,
                None => self.drop_slot(turn, index),
            }
        }
        // Serial 0 is a message handler, which has no end at which a slot would be released.
        if task == 0 {
            return Claim::Refused;
        }
        let Some((body, kind)) = turn.object(object) else { return Claim::Refused };
        if let Some(&shared) = self.0.iter().find(|held| held.object == object) {
            self.0.push(HeldSlot { task, ..shared });
            return shared.position(turn).map_or(Claim::Pending, Claim::Held);
        }
        let Some(slot) = kind.best_slot(turn, body) else { return Claim::Refused };
        self.0.push(HeldSlot { task, object, slot, frame: turn.world.frame() });
        turn.out.claims.push(ClaimChange { npc: turn.me.id, object, slot, takes: true });
        Claim::Pending
    }

    /// The position of the slot that was asked for last, once the NPC holds it.
    pub fn position(&self, turn: &Turn) -> Option<Vec3> {
        self.0.last()?.position(turn)
    }

    /// The object and the number of the slot that was asked for last, once the NPC holds it.
    pub fn last_held(&self, turn: &Turn) -> Option<(EntityId, u8)> {
        let held = self.0.last()?;
        held.position(turn).map(|_| (held.object, held.slot))
    }

    /// Gives up a task's slots, apart from those that another task shares.
    #[inline]
    pub fn release(&mut self, turn: &mut Turn, task: u32) {
        while let Some(index) = self.0.iter().position(|held| held.task == task) {
            self.drop_slot(turn, index);
        }
    }

    /// Forgets one claim, and frees its slot unless another of the NPC's tasks shares it.
    fn drop_slot(&mut self, turn: &mut Turn, index: usize) {
        let HeldSlot { object, slot, .. } = self.0.remove(index);
        if !self.0.iter().any(|other| (other.object, other.slot) == (object, slot)) {
            turn.out.claims.push(ClaimChange { npc: turn.me.id, object, slot, takes: false });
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
