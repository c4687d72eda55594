//! Feeds a stage the inputs that were logged, for a replay and for a rewind.

use super::stage::Stage;
use crate::api::Result;
use crate::records::RecordedInput;
use crate::sim::send_command;
use std::sync::atomic::Ordering::Relaxed;

/// A replay or a rewinder keeps checkpoints of about this many minds in all, which is some hundreds of megabytes.
const MAX_KEPT_MINDS: usize = 60_000;

impl Stage {
    /// Carries out one input. For a step it only gets ready, and returns the `dt` that the caller is to run.
    pub(super) fn feed(&self, input: &RecordedInput) -> Result<Option<f32>> {
        match input {
            RecordedInput::Command(sender, command) => _ = send_command(&self.shared, sender, command.clone())?,
            RecordedInput::TakeOut(npc) => _ = self.take_out(*npc)?,
            RecordedInput::SetAside(npc) => self.set_aside(*npc)?,
            RecordedInput::HandOver(npc, zone) => _ = self.idle_sim()?.hand_over(*npc, *zone)?,
            RecordedInput::Forget(ids) => self.shared.commands.lock().forget(ids.clone()),
            RecordedInput::Step(dt, units) => {
                self.shared.budget.measured_units.store(*units, Relaxed);
                return Ok(Some(*dt));
            }
        }
        Ok(None)
    }

    /// Runs a step that has been played before, with no regard to the inspector's clock, its console or any breakpoint.
    pub(super) fn step_again(&mut self, dt: f32) -> Result<()> {
        let mut sim = self.idle_sim()?;
        let input = self.shared.commands.lock().take_step_input(dt, self.shared.budget.measured_units.load(Relaxed));
        drop(sim.step(Some(input)));
        self.shared.lanes.timer.forget_all();
        self.shared.tracer.take_hit();
        Ok(())
    }

    /// How many checkpoints of this stage there is room for, and at most `most`.
    pub(super) fn room_for_checkpoints(&self, most: usize) -> usize {
        (MAX_KEPT_MINDS / self.sim.lock().npcs.capacity().max(1)).clamp(3, most)
    }
}
