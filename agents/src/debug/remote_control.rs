//! The inspector's end of a live stage. The stage never waits for it.

use crate::api::FrameStats;
use crate::stage::{Handle, Stage, StageTask, TimeControl};
use crate::trace::samples::{SampleBatch, SampleFocus};
use greenroom_mind::trace::Record;
use serde::Serialize;
use std::sync::Arc;

/// How many batches may wait for the inspector. A frame sends at most two.
const BACKLOG: usize = 1024;
/// How many console lines and other questions may wait for the game's thread.
const MAX_WAITING_TASKS: usize = 16;

/// How rewinding stands.
#[derive(Clone, Debug, Serialize)]
pub struct RewindStatus {
    /// The earliest time that the stage can go back to. Seconds.
    pub earliest: f64,
    /// Why the last one has failed.
    pub error: Option<String>,
}

/// Lets another thread receive a stage's trace, pause it, and use its console.
#[derive(Clone, Debug)]
pub struct RemoteControl {
    /// The stage that is controlled.
    pub stage: Handle,
}

impl RemoteControl {
    /// All remote controls of one stage share its settings.
    pub fn new(stage: &Handle) -> Self {
        Self { stage: stage.clone() }
    }

    /// Starts receiving records and samples. The first batch holds the level and the content, and the channel closes
    /// with the stage.
    pub fn subscribe(&self) -> flume::Receiver<Arc<SampleBatch>> {
        let (sender, receiver) = flume::bounded(BACKLOG);
        self.stage.shared.tracer.add_inspector(sender, &self.stage.content());
        receiver
    }

    /// Whether the stage is paused, and its speed.
    pub fn clock(&self) -> TimeControl {
        self.stage.controls.lock().time
    }

    /// Pauses or resumes the stage, changes its speed, or grants it single steps.
    pub fn change_clock(&self, change: impl FnOnce(&mut TimeControl)) {
        change(&mut self.stage.controls.lock().time);
    }

    /// Returns how much time to simulate for `elapsed` seconds, or `None` while paused.
    ///
    /// This is for a game with a fixed step, which runs more frames or fewer. From the first call on, the stage takes
    /// each `dt` as it is.
    pub fn pace(&self, elapsed: f32) -> Option<f32> {
        let mut controls = self.stage.controls.lock();
        controls.is_paced_by_game = true;
        controls.time.scale(elapsed)
    }

    /// Says what the inspector is looking at, so that the NPCs there are the ones that are sampled.
    pub fn look_at(&self, focus: SampleFocus) {
        *self.stage.shared.tracer.focus.lock() = focus;
    }

    /// The figures of the last step.
    pub fn stats(&self) -> FrameStats {
        *self.stage.shared.budget.last_stats.lock()
    }

    /// Has some work done on the game's thread when the next step ends. With too much waiting, `work` is dropped.
    pub fn run(&self, label: String, work: impl FnOnce(&Stage) + Send + 'static) {
        let tasks = &mut self.stage.controls.lock().tasks;
        if tasks.len() < MAX_WAITING_TASKS {
            tasks.push(StageTask { label, run: Box::new(work) });
        }
    }

    /// The words of each breakpoint.
    pub fn breakpoints(&self) -> Vec<String> {
        self.stage.shared.tracer.with_breakpoints(|all| all.iter().map(|(words, _)| words.clone()).collect())
    }

    /// Removes every breakpoint.
    pub fn clear_breakpoints(&self) {
        self.stage.shared.tracer.with_breakpoints(Vec::clear);
    }

    /// The record at which a breakpoint has paused the stage.
    pub fn hit(&self) -> Option<Record> {
        self.stage.controls.lock().hit.clone()
    }

    /// How rewinding stands. `None` if the game has no rewinder.
    pub fn rewind_status(&self) -> Option<RewindStatus> {
        let controls = self.stage.controls.lock();
        let control = controls.rewind.as_ref()?;
        Some(RewindStatus { earliest: control.earliest, error: control.error.clone() })
    }

    /// Pauses the stage, and has the game's rewinder go back to a frame. Returns whether the game has one.
    pub fn rewind(&self, frame: u64) -> bool {
        let controls = &mut *self.stage.controls.lock();
        let Some(control) = &mut controls.rewind else { return false };
        control.wanted = Some(frame);
        controls.time.paused = true;
        true
    }

    /// Whether new content has been accepted, and waits for the next frame.
    pub fn has_waiting_reload(&self) -> bool {
        self.stage.shared.commands.lock().waiting.iter().any(|waiting| waiting.content.is_some())
    }

    /// Takes back the work with this label that the game hasn't come to, so that it doesn't run long after it was given up on.
    pub fn withdraw(&self, label: &str) {
        self.stage.controls.lock().tasks.retain(|task| task.label != label);
    }
}
