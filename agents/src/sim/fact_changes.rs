//! Gives each change to a fact its record in the trace.

use super::simulation::Simulation;
use greenroom_mind::internal::ChangedFact;

/// The changes that have been made while the trace is on, and have yet to get their records.
#[derive(Default)]
pub(crate) struct FactChanges {
    pub waiting: Vec<ChangedFact>,
    /// How many records this frame has had.
    sequence: u32,
}

impl Simulation {
    /// Traces the changes that the game's commands have made, as the first of a frame that has just begun.
    pub(super) fn trace_commanded_facts(&mut self) {
        self.pending.facts.sequence = 0;
        self.trace_changed_facts();
    }

    pub(super) fn trace_changed_facts(&mut self) {
        let FactChanges { waiting, sequence } = &mut self.pending.facts;
        if waiting.is_empty() {
            return;
        }
        let ts = self.shared.tracer.ts();
        for change in waiting.drain(..) {
            if let Some(mut record) = change.into_record(*sequence, &mut self.world.current, self.content.behaviour()) {
                *sequence += 1;
                record.ts = ts;
                self.pending.records.push(record);
            }
        }
    }
}
