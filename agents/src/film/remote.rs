//! The inspector's end of a live stage. The stage never waits for it.

use super::Reel;
use crate::{FrameStats, Handle, Result, Stage};
use greenroom_world::{EntityId, glam::Vec3};
use parking_lot::Mutex;
use serde::Serialize;
use std::sync::Arc;

/// How many reels, two for each frame at most, may wait for the inspector.
const BACKLOG: usize = 1024;
const ERRANDS: usize = 16;
/// How long a single step is. Seconds.
const STEP: f32 = 1.0 / 60.0;

/// What the inspector does to the game's time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Clock {
    pub paused: bool,
    pub speed: f32,
    /// Frames to run though it is paused.
    pub steps: u32,
}

/// What the inspector is looking at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Focus {
    pub centre: Option<Vec3>,
    pub npc: Option<EntityId>,
}

type Errand = (String, Box<dyn FnOnce(Result<String>) + Send>);

/// The stage's end.
#[derive(Default)]
pub(crate) struct Controls(Mutex<Settings>);

#[derive(Default)]
struct Settings {
    clock: Clock,
    /// The game paces itself by the clock, so the stage needn't.
    is_obeyed: bool,
    focus: Focus,
    errands: Vec<Errand>,
    stats: FrameStats,
}

#[derive(Clone, Debug)]
pub struct Remote {
    pub stage: Handle,
}

impl Default for Clock {
    fn default() -> Self {
        Self { paused: false, speed: 1.0, steps: 0 }
    }
}

impl Clock {
    fn pace(&mut self, dt: f32) -> Option<f32> {
        if !self.paused {
            return Some(dt * self.speed);
        }
        self.steps = self.steps.checked_sub(1)?;
        Some(STEP)
    }
}

impl Controls {
    pub fn focus(&self) -> Focus {
        self.0.lock().focus
    }

    /// What a step's `dt` comes to. `None` while paused.
    pub fn pace(&self, dt: f32) -> Option<f32> {
        let settings = &mut *self.0.lock();
        if settings.is_obeyed { Some(dt) } else { settings.clock.pace(dt) }
    }

    pub fn note(&self, stats: FrameStats) {
        self.0.lock().stats = stats;
    }

    /// The console needs the stage itself, so its lines run on the game's thread, between frames.
    pub fn run_errands(&self, stage: &Stage) {
        let errands = std::mem::take(&mut self.0.lock().errands);
        errands.into_iter().for_each(|(line, answer)| answer(stage.console(&line)));
    }
}

impl Remote {
    pub fn new(stage: &Handle) -> Self {
        Self { stage: stage.clone() }
    }

    /// Starts filming. The first reel holds the level and the content, and the channel closes with the stage.
    pub fn reels(&self) -> flume::Receiver<Arc<Reel>> {
        let (sender, receiver) = flume::bounded(BACKLOG);
        self.stage.shared.journal.add_monitor(sender, self.stage.shared.opening_footage());
        receiver
    }

    pub fn clock(&self) -> Clock {
        self.settings().clock
    }

    pub fn change_clock(&self, change: impl FnOnce(&mut Clock)) {
        change(&mut self.settings().clock);
    }

    /// For a game with a fixed step, which runs more frames or fewer. From now on the stage takes each `dt` as it is.
    /// Returns how much time to simulate for `elapsed` seconds, or `None` while paused.
    pub fn pace(&self, elapsed: f32) -> Option<f32> {
        let settings = &mut *self.settings();
        settings.is_obeyed = true;
        settings.clock.pace(elapsed)
    }

    pub fn look_at(&self, focus: Focus) {
        self.settings().focus = focus;
    }

    /// Of the last step.
    pub fn stats(&self) -> FrameStats {
        self.settings().stats
    }

    /// Has a console line run when the next step ends. With too many waiting, `answer` is dropped.
    pub fn console(&self, line: String, answer: impl FnOnce(Result<String>) + Send + 'static) {
        let errands = &mut self.settings().errands;
        if errands.len() < ERRANDS {
            errands.push((line, Box::new(answer)));
        }
    }

    /// Takes back a line that the game hasn't come to, so that it doesn't run long after it was given up on.
    pub fn withdraw(&self, line: &str) {
        self.settings().errands.retain(|(other, _)| other != line);
    }

    fn settings(&self) -> parking_lot::MutexGuard<'_, Settings> {
        self.stage.shared.controls.0.lock()
    }
}
