//! The stage's end of the inspector's controls: pausing, changing speed, rewinding, and running console lines between frames.

use greenroom_mind::trace::Record;
use serde::Serialize;
use std::sync::Weak;

/// How long a single step is while the stage is paused. Seconds.
const SINGLE_STEP: f32 = 1.0 / 60.0;

/// What the inspector does to the game's time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimeControl {
    /// Whether steps give empty frames.
    pub paused: bool,
    /// The factor that each `dt` is multiplied by.
    pub speed: f32,
    /// How many frames are still to run although the stage is paused.
    pub steps: u32,
}

/// Work that needs the stage itself, and so runs on the game's thread when the next step ends.
pub(crate) struct StageTask {
    /// What the task is known by, so that it can be withdrawn.
    pub label: String,
    pub run: Box<dyn FnOnce(&super::Stage) + Send>,
}

#[derive(Default)]
pub(crate) struct Controls {
    pub time: TimeControl,
    /// Whether the game applies `time` itself, so that the stage must not.
    pub is_paced_by_game: bool,
    pub tasks: Vec<StageTask>,
    /// The record at which a breakpoint has paused the stage, until the next frame runs.
    pub hit: Option<Record>,
    /// `None` unless the game has a [`Rewinder`](crate::Rewinder).
    pub rewind: Option<RewindControl>,
}

/// What passes between a rewinder and the inspector.
pub(crate) struct RewindControl {
    /// It is dead once the rewinder has been dropped.
    pub rewinder: Weak<()>,
    /// The earliest time that the stage can go back to. Seconds.
    pub earliest: f64,
    /// The frame that the inspector has asked for.
    pub wanted: Option<u64>,
    /// Why the last rewind that it asked for has failed.
    pub error: Option<String>,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self { paused: false, speed: 1.0, steps: 0 }
    }
}

impl TimeControl {
    /// How much time to simulate for `dt` seconds, or `None` while paused.
    pub(crate) fn scale(&mut self, dt: f32) -> Option<f32> {
        if !self.paused {
            return Some(dt * self.speed);
        }
        self.steps = self.steps.checked_sub(1)?;
        Some(SINGLE_STEP)
    }
}

impl Controls {
    /// What a step's `dt` comes to, or `None` while paused.
    pub(super) fn scale(&mut self, dt: f32) -> Option<f32> {
        if self.is_paced_by_game { Some(dt) } else { self.time.scale(dt) }
    }
}
