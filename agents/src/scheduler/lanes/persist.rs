//! Taking minds out of a lane and putting them back, between two frames.

use super::lane::Lane;
use super::slot::{MindCheckpoint, Slot};
use super::slots::LANE_SIZE;
use crate::api::Result;
use crate::clock::Timestamp;
use crate::scheduler::actors::{LaneContext, NpcRequest, SharedMind, enter_runtime};
use greenroom_mind::internal::Letter;
use greenroom_mind::internal::records::MindRecord;
use greenroom_world::{EntityId, Snapshot};
use std::{collections::VecDeque, mem, sync::Arc};

impl Lane {
    /// Adds each of the lane's minds to `minds`, in order of id.
    pub fn share(&mut self, minds: &mut Vec<SharedMind>) -> Result<()> {
        for at in 0..LANE_SIZE {
            minds.extend(self.slots.at(at, |slot| slot.copy(None)).transpose()?.map(|copy| copy.mind));
        }
        Ok(())
    }

    pub fn save_one(&mut self, npc: EntityId) -> Option<Result<MindRecord>> {
        self.slots.with(npc, |slot| slot.copy(None)?.mind.save())
    }

    /// Adds a checkpoint's copy of each of the lane's minds to `minds`, in order of id. The `spares` are in that order
    /// too.
    pub fn copy(&mut self, minds: &mut Vec<MindCheckpoint>, spares: &mut VecDeque<MindCheckpoint>) -> Result<()> {
        for at in 0..LANE_SIZE {
            self.prefetch_ahead(at);
            let Some(index) = self.slots.peek(at).map(|slot| slot.id.index()) else { continue };
            while spares.pop_front_if(|spare| spare.id.index() < index).is_some() {}
            let spare = spares.pop_front_if(|spare| spare.id.index() == index);
            minds.extend(self.slots.at(at, |slot| slot.copy(spare)).transpose()?);
        }
        Ok(())
    }

    /// Sets the snapshot that the lane's NPCs see until the next frame.
    pub fn set_world(&mut self, world: &Arc<Snapshot>) {
        LaneContext::with(|context| context.world = world.clone());
    }

    /// Replaces the lane's minds with these, which are in order of id. No action is started or stopped.
    pub fn restore(&mut self, minds: &[MindCheckpoint], world: &Arc<Snapshot>) {
        self.set_world(world);
        let mut minds = minds.iter().peekable();
        for at in 0..LANE_SIZE {
            self.prefetch_ahead(at);
            match minds.next_if(|copy| copy.id.index() % LANE_SIZE == at) {
                Some(copy) => {
                    if self.slots.at(at, |slot| slot.restore(copy)).is_none() {
                        self.slots.insert(Slot::resume(copy));
                    }
                }
                None => {
                    if let Some(id) = self.slots.peek(at).map(|slot| slot.id) {
                        self.abandon(id);
                    }
                }
            }
        }
    }

    /// Has an NPC read `letters` and stop its actions in `world`, and ends its actor. Returns its mind as that left it.
    pub fn take_out(
        &mut self,
        npc: EntityId,
        letters: Vec<Letter>,
        keeps_purpose: bool,
        world: &Arc<Snapshot>,
    ) -> Option<Result<MindRecord>> {
        let published = LaneContext::with(|context| mem::replace(&mut context.world, world.clone()));
        self.slots.with(npc, |slot| {
            for letter in letters {
                slot.deliver(&Arc::new(letter));
            }
            slot.poll(Some(NpcRequest::Suspend { keeps_purpose }));
        });
        let record = self.save_one(npc);
        self.abandon(npc);
        LaneContext::with(|context| context.world = published);
        self.flush_timed_output(Timestamp::now());
        record
    }

    fn abandon(&mut self, npc: EntityId) {
        let _runtime = enter_runtime();
        if let Some(slot) = self.slots.remove(npc) {
            slot.abandon();
        }
    }

    /// Prefetches the actor that a walk through the slots will reach two steps after `at`.
    fn prefetch_ahead(&self, at: usize) {
        if let Some(slot) = self.slots.peek(at + 2) {
            slot.prefetch_actor();
        }
    }
}
