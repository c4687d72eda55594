//! Copying the whole state in memory, and going back to it in place.

use super::recorder::{Recorder, RecordingMark};
use super::state::SimState;
use crate::api::{Error, Result};
use crate::buffers::RecyclePool;
use crate::scheduler::{LANE_SIZE, MindCheckpoint};
use crate::sim::{Sampler, SharedState, Simulation};
use greenroom_mind::trace::Detail;
use std::sync::{Arc, Weak};
use std::{fmt, mem};

/// A stage's whole state at one moment, in memory, which [`Stage::restore`](crate::Stage::restore) goes back to.
///
/// It is good only for the stage that made it, and can be restored any number of times. Cheap to clone.
#[derive(Clone)]
pub struct Checkpoint(Arc<Contents>);

struct Contents {
    stage: Weak<SharedState>,
    state: SimState,
    /// The minds, in order of id.
    minds: Vec<MindCheckpoint>,
    /// The recording that was under way.
    recording: Option<RecordingMark>,
    /// When the checkpoint was taken, on the trace's wall clock.
    ts: f64,
    pool: Weak<RecyclePool<Vec<MindCheckpoint>>>,
}

/// Takes and restores a stage's checkpoints.
pub(crate) struct Checkpointer {
    /// The minds of a checkpoint that has been dropped, whose memory the next one reuses.
    pool: Arc<RecyclePool<Vec<MindCheckpoint>>>,
}

impl Drop for Contents {
    fn drop(&mut self) {
        if let Some(pool) = self.pool.upgrade() {
            pool.give_back(mem::take(&mut self.minds));
        }
    }
}

impl Checkpoint {
    /// The number of the last frame before the checkpoint.
    pub fn frame(&self) -> u64 {
        self.0.state.world.frame()
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("frame", &self.frame()).finish_non_exhaustive()
    }
}

impl Checkpointer {
    pub fn new() -> Self {
        Self { pool: RecyclePool::new(1) }
    }

    pub fn take(&self, sim: &mut Simulation, recorder: &mut Recorder) -> Result<Checkpoint> {
        let mut minds = Vec::with_capacity(sim.npcs.capacity());
        let mut spares = self.pool.take().into();
        let state = recorder.end_segment(sim, |sim, logging| {
            SimState::capture(sim, sim.world.current.clone(), logging, &mut |lane| lane.copy(&mut minds, &mut spares))
        })?;
        flush_trace(sim);
        Ok(Checkpoint(Arc::new(Contents {
            stage: Arc::downgrade(&sim.shared),
            state,
            minds,
            recording: recorder.mark(sim),
            ts: sim.shared.tracer.ts(),
            pool: Arc::downgrade(&self.pool),
        })))
    }

    pub fn restore(
        &self,
        Checkpoint(checkpoint): &Checkpoint,
        sim: &mut Simulation,
        recorder: &mut Recorder,
    ) -> Result<()> {
        if checkpoint.stage.as_ptr() != Arc::as_ptr(&sim.shared) {
            return Err(Error::Invalid(
                "the checkpoint is another stage's. To move a game between stages, save and load it".to_owned(),
            ));
        }
        if sim.border.outgoing.is_some() {
            return Err(Error::Invalid("a zone can't go back, because its neighbours have gone on".to_owned()));
        }
        flush_trace(sim);
        let from_frame = sim.world.current.frame();
        let tracer = &sim.shared.tracer;
        tracer.set_snapshot(checkpoint.state.published.clone());
        tracer.note(None, [None; 2], |_| Detail::Rewind { from_frame, checkpoint_ts: checkpoint.ts });
        tracer.publish(&mut sim.pending.records);

        let awaited = checkpoint.minds.iter().flat_map(|copy| copy.mind.awaited()).collect();
        checkpoint.state.clone().install(sim, awaited);
        // A stage never removes a lane, so it has one for each of the minds.
        let mut minds = &checkpoint.minds[..];
        let mut lane_end = 0;
        sim.shared.lanes.for_each(&mut |lane| {
            lane_end += LANE_SIZE;
            let (own, rest) = minds.split_at(minds.partition_point(|copy| copy.id.index() < lane_end));
            minds = rest;
            if let Some(threats) = &mut lane.threat_log {
                threats.clear();
            }
            lane.restore(own, &checkpoint.state.published);
        });
        sim.sampler = Sampler::default();
        sim.shared.lanes.timer.forget_all();
        recorder.rewind(sim, checkpoint.recording.as_ref())
    }
}

/// Sends out the records from between frames, so that each is clearly before this moment in the trace.
fn flush_trace(sim: &mut Simulation) {
    let records = &mut sim.pending.records;
    sim.shared.lanes.for_each(&mut |lane| lane.collect(|out| records.append(&mut out.records)));
    sim.shared.tracer.publish(records);
}
