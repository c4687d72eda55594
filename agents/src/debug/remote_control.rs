//! The inspector's end of a live stage. The stage never waits for it.

use crate::api::{FrameStats, Result};
use crate::stage::{Handle, StageTask, TimeControl};
use crate::trace::samples::{SampleBatch, SampleFocus};
use std::sync::Arc;

/// How many batches may wait for the inspector. A frame sends at most two.
const BACKLOG: usize = 1024;
/// How many console lines may wait for the game's thread.
const MAX_WAITING_LINES: usize = 16;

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

    /// Has a console line run when the next step ends. With too many waiting, `answer` is dropped.
    pub fn console(&self, line: String, answer: impl FnOnce(Result<String>) + Send + 'static) {
        let tasks = &mut self.stage.controls.lock().tasks;
        if tasks.len() < MAX_WAITING_LINES {
            tasks.push(StageTask { label: line.clone(), run: Box::new(move |stage| answer(stage.console(&line))) });
        }
    }

    /// Takes back a line that the game hasn't come to, so that it doesn't run long after it was given up on.
    pub fn withdraw(&self, line: &str) {
        self.stage.controls.lock().tasks.retain(|task| task.label != line);
    }
}
