//! Taking minds out of a lane and putting them back, between two frames.

use super::desk::{Cue, Desk};
use super::{LANE_SIZE, Lane, MindCopy, SavedMind, slot::Slot};
use crate::Result;
use greenroom_mind::{Letter, records::MindRecord};
use greenroom_world::{EntityId, Snapshot};
use std::{collections::VecDeque, mem, sync::Arc, time::Instant};

impl Lane {
    /// Adds each of its minds to `minds`, in order of id.
    pub fn save(&mut self, minds: &mut Vec<SavedMind>) -> Result<()> {
        for at in 0..LANE_SIZE {
            minds.extend(self.slots.at(at, Slot::save).transpose()?);
        }
        Ok(())
    }

    pub fn save_one(&mut self, npc: EntityId) -> Option<Result<MindRecord>> {
        self.slots.with(npc, |slot| slot.save().map(|saved| saved.record))
    }

    /// Adds each of its minds to `minds`, in order of id. The `spares` are in that order too.
    pub fn copy(&mut self, minds: &mut Vec<MindCopy>, spares: &mut VecDeque<MindCopy>) -> Result<()> {
        for at in 0..LANE_SIZE {
            self.slots.peek(at + 2).into_iter().for_each(Slot::prefetch_actor);
            let Some(index) = self.slots.peek(at).map(|slot| slot.id.index()) else { continue };
            while spares.pop_front_if(|spare| spare.id.index() < index).is_some() {}
            let spare = spares.pop_front_if(|spare| spare.id.index() == index);
            minds.extend(self.slots.at(at, |slot| slot.copy(spare)).transpose()?);
        }
        Ok(())
    }

    /// Sets the snapshot that its NPCs meet until the next frame.
    pub fn set_world(&mut self, world: &Arc<Snapshot>) {
        Desk::with(|desk| desk.world = world.clone());
    }

    /// Has these minds, which are in order of id, in place of its own. No action is started or stopped.
    pub fn restore(&mut self, minds: &[MindCopy], world: &Arc<Snapshot>) {
        self.set_world(world);
        let mut minds = minds.iter().peekable();
        for at in 0..LANE_SIZE {
            self.slots.peek(at + 2).into_iter().for_each(Slot::prefetch_actor);
            match minds.next_if(|copy| copy.id.index() % LANE_SIZE == at) {
                Some(copy) if self.slots.at(at, |slot| slot.restore(copy)).is_some() => {}
                Some(copy) => self.slots.insert(Slot::resume(copy)),
                None => self.slots.at(at, |slot| slot.id).into_iter().for_each(|id| self.abandon(id)),
            }
        }
    }

    /// Has an NPC read `letters` and stop its actions in `world`, and ends its actor. Returns its mind as that left it.
    pub fn take_out(
        &mut self,
        npc: EntityId,
        letters: Vec<Letter>,
        world: &Arc<Snapshot>,
    ) -> Option<Result<MindRecord>> {
        let published = Desk::with(|desk| mem::replace(&mut desk.world, world.clone()));
        self.slots.with(npc, |slot| {
            letters.into_iter().for_each(|letter| _ = slot.deliver(Arc::new(letter)));
            slot.poll(Some(Cue::Suspend));
        });
        let record = self.save_one(npc);
        self.abandon(npc);
        Desk::with(|desk| desk.world = published);
        self.hand_over(Instant::now());
        record
    }

    fn abandon(&mut self, npc: EntityId) {
        // kameo calls `tokio::spawn` whenever an actor ends, and that panics outside a runtime.
        let _inside = self.runtime.enter();
        self.slots.remove(npc).into_iter().for_each(Slot::abandon);
    }
}
