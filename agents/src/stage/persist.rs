//! A stage's saves, checkpoints and recordings, and the NPCs that leave it.

use super::stage::Stage;
use crate::api::{Misfit, Result, SavedNpc};
use crate::persist::{Checkpoint, Recording, Save, make_save, state_hash};
use greenroom_world::EntityId;

impl Stage {
    /// All of the simulation's state, with the commands that are waiting. [`load`](crate::StageBuilder::load) goes on
    /// from it.
    ///
    /// # Errors
    /// When a frame is in flight, or an action's state can't be serialised.
    pub fn save(&self) -> Result<Save> {
        make_save(&mut *self.idle_sim()?)
    }

    /// What no longer fitted the content or the level when this stage was loaded, and each archetype that was too large
    /// for its navmeshes when it was built or loaded.
    pub fn misfits(&self) -> &[Misfit] {
        &self.misfits
    }

    /// The NPCs that a load has found no place for, and those that were [set aside](Self::set_aside). They are away,
    /// and are kept through later saves, until the game [brings them back](crate::Handle::bring_back) somewhere or
    /// despawns them. It waits for a frame in flight.
    pub fn stranded(&self) -> Vec<SavedNpc> {
        self.sim.lock().stranded()
    }

    /// A hash of the values in the simulation's state. The same seed and commands give the same hash at any thread
    /// count and in any locale, with or without a trace or an LLM, unless a [`Budget`](crate::Budget) in milliseconds
    /// has put NPCs off.
    ///
    /// # Errors
    /// As [`save`](Self::save).
    pub fn state_hash(&self) -> Result<u64> {
        state_hash(&mut *self.idle_sim()?)
    }

    /// A copy of all the state in memory, which is quick enough to take in every frame.
    ///
    /// # Errors
    /// When a frame is in flight.
    pub fn checkpoint(&self) -> Result<Checkpoint> {
        self.checkpoints.take(&mut *self.idle_sim()?, &mut self.recorder.lock())
    }

    /// Goes back to a checkpoint in place, so that the same commands give the same frames again.
    ///
    /// Handles, plug-ins, subscriptions and the inspector go on working. The commands that are waiting give way to the
    /// checkpoint's. No action is stopped or started, and no event tells of what is undone. As after a load, the next
    /// frame asks again for what the checkpoint's NPCs were waiting for.
    ///
    /// # Errors
    /// When a frame is in flight, or the checkpoint is another stage's.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        self.checkpoints.restore(checkpoint, &mut *self.idle_sim()?, &mut self.recorder.lock())
    }

    /// Takes one NPC off the stage, in mid-action if need be, for [`bring_back`](crate::Handle::bring_back).
    ///
    /// The commands that are waiting for it take effect, and its actions are stopped, during this call. The next frame
    /// has the events. Its claims, purposes and talks end. Its id and its name are kept for it, with what others know
    /// of it and what they send it, until it is back or is despawned.
    ///
    /// # Errors
    /// When it is no living NPC, and as [`save`](Self::save).
    pub fn take_out(&self, npc: EntityId) -> Result<SavedNpc> {
        self.idle_sim()?.take_out(npc)
    }

    /// Like [`take_out`](Self::take_out), but the stage keeps the NPC, in its saves too. It is among those that are
    /// [`stranded`](Self::stranded) until it is brought back or despawned.
    ///
    /// # Errors
    /// As [`take_out`](Self::take_out).
    pub fn set_aside(&self, npc: EntityId) -> Result<()> {
        self.idle_sim()?.set_aside(npc)
    }

    /// Starts recording every command, step and threat from here on, in memory.
    ///
    /// # Errors
    /// As [`save`](Self::save).
    pub fn start_recording(&mut self) -> Result<()> {
        let mut sim = self.idle_sim()?;
        self.recorder.lock().start(&mut sim)
    }

    /// Ends the recording. [`replay`](crate::StageBuilder::replay) plays it.
    ///
    /// # Errors
    /// When none was started, and as [`save`](Self::save).
    pub fn finish_recording(&mut self) -> Result<Recording> {
        let mut sim = self.idle_sim()?;
        self.recorder.lock().finish(&mut sim)
    }
}
