//! Making a recording, and landing a recording's threats again.

use super::{Engine, state::Logging};
use crate::records::{Landed, LogRecord};
use crate::{Error, Recording, Result, Save, lanes::Knock, stored::Witness};
use std::{mem, sync::Arc, time::Instant};

/// A recording under way, as far as its last checkpoint. What has followed is in the intake, the lanes and the witness.
///
/// Checkpoints share its segments, so that restoring any of them takes the recording back to that very game.
#[derive(Clone)]
pub(super) struct Tape {
    start: Arc<Save>,
    last: Option<Arc<Segment>>,
}

/// What was logged from one checkpoint to the next.
struct Segment {
    log: LogRecord,
    earlier: Option<Arc<Segment>>,
}

impl Tape {
    pub fn is_same_recording(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.start, &other.start)
    }
}

/// A checkpoint in each frame makes a chain that is too long to drop by recursion.
impl Drop for Segment {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

impl Engine {
    pub fn start_recording(&mut self) -> Result<()> {
        match self.save_and(Logging::Start) {
            Ok(start) => {
                self.tape = Some(Tape { start: Arc::new(start), last: None });
                self.witness = Some(Witness::default());
                Ok(())
            }
            Err(error) => {
                self.stop_logging();
                Err(error)
            }
        }
    }

    pub fn finish_recording(&mut self) -> Result<Recording> {
        let none = || Error::Invalid("no recording was started".to_owned());
        self.tape.as_ref().ok_or_else(none)?;
        let end = self.cutting_log(Self::save_and);
        let tape = self.stop_logging().ok_or_else(none)?;
        let segments: Vec<&Segment> = std::iter::successors(tape.last.as_deref(), |it| it.earlier.as_deref()).collect();
        let mut log = LogRecord::default();
        for segment in segments.into_iter().rev() {
            log.inputs.extend_from_slice(&segment.log.inputs);
            log.threats.extend_from_slice(&segment.log.threats);
            log.checksums.extend_from_slice(&segment.log.checksums);
        }
        log.threats.sort_by_key(|landed| landed.frame);
        Ok(Recording { start: Arc::unwrap_or_clone(tape.start), log, final_hash: end?.state_hash()? })
    }

    /// Has `capture` take the state. While recording, all that has been logged up to that state goes onto the tape.
    pub(super) fn cutting_log<T>(&mut self, capture: impl FnOnce(&mut Self, Logging) -> Result<T>) -> Result<T> {
        if self.tape.is_none() {
            return capture(self, Logging::Leave);
        }
        let mut log = LogRecord::default();
        let captured = capture(self, Logging::Cut(&mut log));
        log.checksums.extend(self.witness.iter_mut().flat_map(|witness| mem::take(&mut witness.checksums)));
        if let Some(tape) = &mut self.tape {
            tape.last = Some(Arc::new(Segment { log, earlier: tape.last.take() }));
        }
        captured
    }

    /// Takes on a recording's threats. Those from before its first step land at once.
    pub fn follow_script(&mut self, threats: &[Landed]) {
        self.script = threats.iter().copied().collect();
        while let Some(Landed { npc, threat, .. }) = self.script.pop_front_if(|it| it.frame <= self.world.frame()) {
            if let Some(door) = self.shared.door(npc) {
                door.with(|lane| lane.answer(Knock { npc, threat, sent_at: Instant::now() }));
            }
        }
    }

    fn stop_logging(&mut self) -> Option<Tape> {
        self.shared.intake.lock().log = None;
        self.shared.lanes.load().iter().for_each(|door| door.with(|lane| lane.landed = None));
        self.witness = None;
        self.tape.take()
    }
}
