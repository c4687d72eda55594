//! Takes a stage and its game back to any recent frame.
//!
//! A checkpoint in every frame would cost half as much again as the frame. So there is one only now and then, and the frames after it
//! are played again from the commands that were logged.

use super::controls::RewindControl;
use super::stage::Stage;
use crate::api::{Error, Result};
use crate::persist::{Checkpoint, replay_threats};
use crate::records::LogRecord;
use greenroom_mind::internal::is_same_content;
use std::collections::VecDeque;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

const DEFAULT_SECONDS: f64 = 120.0;
const MAX_CHECKPOINTS: usize = 60;

/// Keeps a stage's recent past, so that the game or the inspector can go back to any frame of it and play on.
///
/// `T` is the game's own state, as far as that has to go back with the stage. A game that has none uses `()`.
///
/// ```
/// # fn game(mut stage: greenroom_agents::Stage) -> greenroom_agents::Result<()> {
/// let mut score = 0;
/// let mut rewinder = greenroom_agents::Rewinder::new();
/// loop {
///     rewinder.update(&mut stage, &mut score)?;
///     score += stage.step(1.0 / 60.0)?.events().len();
/// }
/// # }
/// ```
pub struct Rewinder<T> {
    /// The frames that are kept, oldest first. The first has a checkpoint.
    steps: VecDeque<Step<T>>,
    seconds: f64,
    next_checkpoint: f64,
    /// How many checkpoints the stage had restored at the last update.
    restores: u64,
    /// The stage stops logging once this is dropped.
    alive: Arc<()>,
}

/// What the rewinder keeps of one step.
struct Step<T> {
    frame: u64,
    time: f64,
    /// All that the stage was given since the step before.
    log: LogRecord,
    game: T,
    checkpoint: Option<Checkpoint>,
}

impl<T: Clone> Rewinder<T> {
    /// A rewinder that keeps the last two minutes. A stage can have only one.
    pub fn new() -> Self {
        Self {
            steps: VecDeque::new(),
            seconds: DEFAULT_SECONDS,
            next_checkpoint: 0.0,
            restores: 0,
            alive: Arc::new(()),
        }
    }

    /// Keeps at least this much of the past. Simulated seconds, and at least 1.
    #[must_use]
    pub fn seconds(self, seconds: f64) -> Self {
        Self { seconds: seconds.max(1.0), ..self }
    }

    /// The frames that the stage can go back to. `None` before the first [`update`](Self::update).
    pub fn frames(&self) -> Option<RangeInclusive<u64>> {
        Some(self.steps.front()?.frame..=self.steps.back()?.frame)
    }

    /// Notes the present, and goes back if the inspector has asked for that. Call it between every two steps, also while the stage is
    /// paused. Returns whether it has gone back, and so has replaced `game`.
    ///
    /// When the game has [restored](Stage::restore) a checkpoint of its own, the past before that is dropped.
    ///
    /// # Errors
    /// When a frame is in flight, or the stage has another rewinder.
    pub fn update(&mut self, stage: &mut Stage, game: &mut T) -> Result<bool> {
        drop(stage.idle_sim()?);
        let wanted = self.attach(stage)?;
        if std::mem::replace(&mut self.restores, stage.recorder.lock().restores) != self.restores {
            self.steps.clear();
        }
        if self.steps.back().is_none_or(|last| last.frame != stage.snapshot().frame()) {
            self.add_step(stage, game)?;
        }
        let restores = self.restores;
        let outcome = wanted.map(|frame| self.rewind(stage, game, frame));
        if let Some(control) = &mut stage.controls.lock().rewind {
            control.earliest = self.steps.front().map_or(0.0, |first| first.time);
            if let Some(outcome) = &outcome {
                control.wanted = None;
                control.error = outcome.as_ref().err().map(Error::to_string);
            }
        }
        // A rewind can fail before it has gone back, or after.
        Ok(self.restores != restores)
    }

    /// Takes the stage and `game` back to the end of a frame, or of the last step before it. The past after it is dropped.
    ///
    /// The stage keeps the content that it has now, so that an edit can be tried on what has already happened.
    ///
    /// # Errors
    /// When a frame is in flight, or that frame isn't among the [`frames`](Self::frames). Also when the present content lacks an archetype
    /// that was in use then. The stage has gone back in that case, with the content that it had.
    pub fn rewind(&mut self, stage: &mut Stage, game: &mut T, frame: u64) -> Result<()> {
        let kept = self.steps.partition_point(|step| step.frame <= frame);
        let start = self.steps.range(..kept).enumerate().rev().find_map(|(at, it)| Some((at, it.checkpoint.as_ref()?)));
        let Some((start, checkpoint)) = start.filter(|_| frame <= stage.snapshot().frame()) else {
            let range = self.frames().map_or("none".to_owned(), |it| format!("{} to {}", it.start(), it.end()));
            return Err(Error::Invalid(format!("frame {frame} isn't among those that are kept, which are {range}")));
        };
        let content = stage.content();
        stage.restore(checkpoint)?;
        self.next_checkpoint = self.steps[start].time + self.checkpoint_interval(stage);
        self.restores = stage.recorder.lock().restores;
        self.steps.truncate(kept);
        *game = self.steps[kept - 1].game.clone();
        let played = self.steps.range(start + 1..).try_for_each(|step| play_again(stage, &step.log));
        stage.recorder.lock().take_recent(&mut stage.sim.lock(), true);
        stage.controls.lock().hit = None;
        if played.is_err() {
            self.steps.clear();
        }
        played?;
        if is_same_content(content.behaviour(), stage.content().behaviour()) {
            return Ok(());
        }
        stage.reload(content.behaviour().sources())
    }

    /// Makes this the stage's rewinder, and returns the frame that the inspector has asked for.
    fn attach(&self, stage: &Stage) -> Result<Option<u64>> {
        let mut controls = stage.controls.lock();
        let own = Arc::downgrade(&self.alive);
        match &controls.rewind {
            Some(control) if control.rewinder.ptr_eq(&own) => Ok(control.wanted),
            Some(control) if control.rewinder.strong_count() > 0 => {
                Err(Error::Invalid("the stage has another rewinder".to_owned()))
            }
            _ => {
                controls.rewind = Some(RewindControl { rewinder: own, earliest: 0.0, wanted: None, error: None });
                Ok(None)
            }
        }
    }

    fn add_step(&mut self, stage: &Stage, game: &T) -> Result<()> {
        let world = stage.snapshot();
        let time = world.time();
        if self.steps.is_empty() {
            stage.recorder.lock().take_recent(&mut stage.sim.lock(), true);
        }
        let is_due = self.steps.is_empty() || time >= self.next_checkpoint;
        let checkpoint = is_due.then(|| stage.checkpoint()).transpose()?;
        let log = stage.recorder.lock().take_recent(&mut stage.sim.lock(), !is_due);
        self.steps.push_back(Step { frame: world.frame(), time, log, game: game.clone(), checkpoint });
        if is_due {
            self.next_checkpoint = time + self.checkpoint_interval(stage);
            let is_old_start = |step: &Step<T>| step.checkpoint.is_some() && step.time <= time - self.seconds;
            let first_needed = self.steps.iter().rposition(is_old_start).unwrap_or(0);
            self.steps.drain(..first_needed);
        }
        Ok(())
    }

    /// Seconds.
    fn checkpoint_interval(&self, stage: &Stage) -> f64 {
        (self.seconds / stage.room_for_checkpoints(MAX_CHECKPOINTS) as f64).max(1.0)
    }
}

fn play_again(stage: &mut Stage, log: &LogRecord) -> Result<()> {
    let mut threats = log.threats.clone();
    threats.sort_by_key(|threat| threat.frame);
    replay_threats(&mut stage.sim.lock(), threats);
    for input in &log.inputs {
        if let Some(dt) = stage.feed(input)? {
            stage.step_again(dt)?;
        }
    }
    Ok(())
}

impl<T: Clone> Default for Rewinder<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> fmt::Debug for Rewinder<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rewinder")
            .field("frames", &self.steps.len())
            .field("seconds", &self.seconds)
            .finish_non_exhaustive()
    }
}
