//! Copying the whole state in memory, and going back to it in place.

use super::{Engine, record::Tape, state::State};
use crate::lanes::{LANE_SIZE, MindCopy};
use crate::{Error, Result, film::Camera, shared::Shared, stored::Witness};
use greenroom_mind::trace::Detail;
use std::fmt;
use std::sync::{Arc, Weak};

/// A stage's whole state at one moment, in memory, which [`Stage::restore`](crate::Stage::restore) goes back to.
///
/// It is good only for the stage that made it, and can be restored any number of times. Cheap to clone.
#[derive(Clone)]
pub struct Checkpoint(Arc<Contents>);

struct Contents {
    stage: Weak<Shared>,
    state: State,
    /// In order of id.
    minds: Vec<MindCopy>,
    /// The recording that was under way.
    recording: Option<(Tape, Witness)>,
    /// When it was taken, on the trace's wall clock.
    ts: f64,
    recycler: flume::Sender<Vec<MindCopy>>,
}

/// The minds of the last checkpoint to be dropped, whose memory the next one reuses.
pub(super) struct CopyPool(flume::Sender<Vec<MindCopy>>, flume::Receiver<Vec<MindCopy>>);

impl CopyPool {
    pub fn new() -> Self {
        let (sender, receiver) = flume::bounded(1);
        Self(sender, receiver)
    }
}

/// A checkpoint that outlives its stage keeps the channel open, and must not keep what is in it too.
impl Drop for CopyPool {
    fn drop(&mut self) {
        self.1.drain().for_each(drop);
    }
}

impl Drop for Contents {
    fn drop(&mut self) {
        let _ = self.recycler.try_send(std::mem::take(&mut self.minds));
    }
}

impl Checkpoint {
    /// The number of the last frame before it.
    pub fn frame(&self) -> u64 {
        self.0.state.world.frame()
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("frame", &self.frame()).finish_non_exhaustive()
    }
}

impl Engine {
    pub fn checkpoint(&mut self) -> Result<Checkpoint> {
        let mut minds = Vec::with_capacity(self.posts.len() * LANE_SIZE);
        let mut spares = self.copies.1.try_recv().unwrap_or_default().into();
        let state =
            self.cutting_log(|engine, logging| engine.capture(logging, |lane| lane.copy(&mut minds, &mut spares)))?;
        self.flush_trace();
        let recording = self.tape.clone().and_then(|tape| Some((tape, self.witness.clone()?)));
        let (stage, ts) = (Arc::downgrade(&self.shared), self.shared.journal.ts());
        Ok(Checkpoint(Arc::new(Contents { stage, state, minds, recording, ts, recycler: self.copies.0.clone() })))
    }

    pub fn restore(&mut self, Checkpoint(checkpoint): &Checkpoint) -> Result<()> {
        if checkpoint.stage.as_ptr() != Arc::as_ptr(&self.shared) {
            return Err(Error::Invalid(
                "the checkpoint is another stage's. To move a game between stages, save and load it".to_owned(),
            ));
        }
        self.flush_trace();
        let (from_frame, journal) = (self.world.frame(), self.shared.journal.clone());
        journal.follow(checkpoint.state.published.clone());
        journal.note(None, [None; 2], |_| Detail::Rewind { from_frame, checkpoint_ts: checkpoint.ts });
        journal.publish(&mut self.records);

        let awaited = checkpoint.minds.iter().flat_map(|copy| copy.mind.awaited()).collect();
        self.install(checkpoint.state.clone(), awaited);
        // A stage never closes a lane, so it has one for each of the minds.
        let mut minds = &checkpoint.minds[..];
        for (number, door) in self.shared.lanes.load().iter().enumerate() {
            let (own, rest) = minds.split_at(minds.partition_point(|copy| copy.id.index() / LANE_SIZE <= number));
            minds = rest;
            door.with(|lane| {
                lane.landed.iter_mut().for_each(Vec::clear);
                lane.restore(own, &checkpoint.state.published);
            });
        }
        self.camera = Camera::default();
        self.shared.stopwatch.forget_all();

        match (&self.tape, &checkpoint.recording) {
            (None, _) => Ok(()),
            (Some(tape), Some((earlier, witness))) if tape.is_same_recording(earlier) => {
                self.tape = Some(earlier.clone());
                self.witness = Some(witness.clone());
                Ok(())
            }
            (Some(_), _) => self.start_recording(),
        }
    }

    /// Sends out the records from between frames, so that each is clearly before this moment in the trace.
    fn flush_trace(&mut self) {
        for door in self.shared.lanes.load().iter() {
            door.with(|lane| lane.collect(|out| self.records.append(&mut out.records)));
        }
        self.shared.journal.publish(&mut self.records);
    }
}
