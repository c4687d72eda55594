//! Makes a recording, and hands a recording's threats back to the NPCs in a replay.

use super::format::{Recording, Save};
use super::save::save_with_logging;
use super::state::Logging;
use crate::api::{Error, Result};
use crate::records::{LogRecord, RecordedThreat};
use crate::scheduler::PendingThreat;
use crate::sim::{DesyncDetector, Simulation};
use std::mem;
use std::sync::Arc;

#[derive(Default)]
pub(crate) struct Recorder {
    /// `None` while nothing is being recorded.
    log: Option<RecordingLog>,
    /// While the game has a rewinder, what has been logged since that last took it.
    recent: Option<LogRecord>,
    /// How many checkpoints have been restored.
    pub restores: u64,
}

/// A recording under way, as far as its last checkpoint. What has followed is still in the command queue, the lanes and
/// the desync detector.
///
/// Checkpoints share its segments, so that restoring any of them takes the recording back to that very game.
#[derive(Clone)]
struct RecordingLog {
    start: Arc<Save>,
    last: Option<Arc<Segment>>,
}

/// What was logged from one checkpoint to the next.
struct Segment {
    log: LogRecord,
    earlier: Option<Arc<Segment>>,
}

/// The point that a recording had reached at a checkpoint.
pub(super) struct RecordingMark {
    log: RecordingLog,
    desync: DesyncDetector,
}

/// A checkpoint in each frame makes a chain that is too long to drop by recursion.
impl Drop for Segment {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

impl Recorder {
    pub fn start(&mut self, sim: &mut Simulation) -> Result<()> {
        self.cut(sim);
        match save_with_logging(sim, Logging::Start) {
            Ok(start) => {
                self.log = Some(RecordingLog { start: Arc::new(start), last: None });
                sim.npcs.logs_threats = true;
                sim.desync = Some(DesyncDetector::default());
                Ok(())
            }
            Err(error) => {
                self.stop(sim);
                Err(error)
            }
        }
    }

    pub fn finish(&mut self, sim: &mut Simulation) -> Result<Recording> {
        let not_started = || Error::Invalid("no recording was started".to_owned());
        if self.log.is_none() {
            return Err(not_started());
        }
        let end = self.end_segment(sim, save_with_logging);
        let RecordingLog { start, last } = self.stop(sim).ok_or_else(not_started)?;
        let segments: Vec<&Segment> =
            std::iter::successors(last.as_deref(), |segment| segment.earlier.as_deref()).collect();
        let mut log = LogRecord::default();
        for segment in segments.into_iter().rev() {
            log.inputs.extend_from_slice(&segment.log.inputs);
            log.threats.extend_from_slice(&segment.log.threats);
            log.checksums.extend_from_slice(&segment.log.checksums);
        }
        log.threats.sort_by_key(|threat| threat.frame);
        Ok(Recording { start: Arc::unwrap_or_clone(start), log, final_hash: end?.state_hash()? })
    }

    /// Has `capture` take the state. While recording, all that has been logged up to that state becomes a new segment.
    pub(super) fn end_segment<T>(
        &mut self,
        sim: &mut Simulation,
        capture: impl FnOnce(&mut Simulation, Logging) -> Result<T>,
    ) -> Result<T> {
        if self.log.is_none() && self.recent.is_none() {
            return capture(sim, Logging::Leave);
        }
        let mut log = LogRecord::default();
        let captured = capture(sim, Logging::Cut(&mut log));
        self.keep(sim, log);
        captured
    }

    /// Starts logging for a rewinder, unless that is on already, and returns what has been logged since the last call. With `cuts` that
    /// is up to this moment, and otherwise up to the last checkpoint.
    pub fn take_recent(&mut self, sim: &mut Simulation, cuts: bool) -> LogRecord {
        if self.log.is_none() && self.recent.is_none() {
            sim.shared.commands.lock().start_log();
            sim.shared.lanes.for_each(&mut |lane| lane.threat_log = Some(Vec::new()));
            sim.npcs.logs_threats = true;
        }
        if cuts {
            self.cut(sim);
        }
        self.recent.replace(LogRecord::default()).unwrap_or_default()
    }

    pub fn stop_recent(&mut self, sim: &mut Simulation) {
        self.recent = None;
        self.stop_logging_if_unused(sim);
    }

    /// Ends a segment without taking the state.
    fn cut(&mut self, sim: &mut Simulation) {
        let inputs = sim.shared.commands.lock().log.as_mut().map(mem::take).unwrap_or_default();
        let mut log = LogRecord { inputs, ..LogRecord::default() };
        sim.shared.lanes.for_each(&mut |lane| log.threats.extend(lane.threat_log.iter_mut().flat_map(mem::take)));
        self.keep(sim, log);
    }

    /// Gives what has been logged to the rewinder and to the recording.
    fn keep(&mut self, sim: &mut Simulation, mut log: LogRecord) {
        let Some(recording) = &mut self.log else {
            if let Some(recent) = &mut self.recent {
                recent.inputs.append(&mut log.inputs);
                recent.threats.append(&mut log.threats);
            }
            return;
        };
        if let Some(recent) = &mut self.recent {
            recent.inputs.extend_from_slice(&log.inputs);
            recent.threats.extend_from_slice(&log.threats);
        }
        if let Some(desync) = &mut sim.desync {
            log.checksums.extend(mem::take(&mut desync.checksums));
        }
        recording.last = Some(Arc::new(Segment { log, earlier: recording.last.take() }));
    }

    /// The point that the recording has reached, if one is under way.
    pub(super) fn mark(&self, sim: &Simulation) -> Option<RecordingMark> {
        Some(RecordingMark { log: self.log.clone()?, desync: sim.desync.clone()? })
    }

    /// Takes the recording back to a checkpoint that has just been restored. If that checkpoint is from before the
    /// recording began, it begins again.
    pub(super) fn rewind(&mut self, sim: &mut Simulation, mark: Option<&RecordingMark>) -> Result<()> {
        self.restores += 1;
        if let Some(recent) = &mut self.recent {
            *recent = LogRecord::default();
        }
        let Some(log) = &mut self.log else { return Ok(()) };
        match mark {
            Some(mark) if Arc::ptr_eq(&log.start, &mark.log.start) => {
                *log = mark.log.clone();
                sim.desync = Some(mark.desync.clone());
                Ok(())
            }
            _ => self.start(sim),
        }
    }

    fn stop(&mut self, sim: &mut Simulation) -> Option<RecordingLog> {
        sim.desync = None;
        let log = self.log.take();
        self.stop_logging_if_unused(sim);
        log
    }

    fn stop_logging_if_unused(&self, sim: &mut Simulation) {
        if self.log.is_none() && self.recent.is_none() {
            sim.shared.commands.lock().log = None;
            sim.shared.lanes.for_each(&mut |lane| lane.threat_log = None);
            sim.npcs.logs_threats = false;
        }
    }
}

/// Has a recording's threats reach their NPCs in their frames. Those from before its first step do so at once.
pub(crate) fn replay_threats(sim: &mut Simulation, threats: Vec<RecordedThreat>) {
    sim.recorded_threats = threats.into();
    while let Some(threat) = sim.recorded_threats.pop_front_if(|threat| threat.frame <= sim.world.current.frame()) {
        if let Some(lock) = sim.shared.lanes.lane_of(threat.npc) {
            lock.with(|lane| lane.answer(PendingThreat::replayed(threat)));
        }
    }
}
