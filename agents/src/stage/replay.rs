//! Plays a recording back, and checks that the game goes as it did.

use super::stage::Stage;
use crate::api::{Error, Frame, Misfit, Result};
use crate::persist::{Checkpoint, Recording, replay_threats};
use crate::records::{RecordedInput, RecordedThreat};
use crate::sim::{DesyncDetector, Divergence};

/// A recording that is being played back, step by step.
#[derive(Debug)]
pub struct Replay {
    stage: Stage,
    inputs: Vec<RecordedInput>,
    /// How many of the inputs have been fed to the stage.
    played: usize,
    /// The recorded threats. They are held back until the first step, so that a trace that is switched on before then
    /// has them all.
    threats: Vec<RecordedThreat>,
    /// The places that [`seek`](Self::seek) can go back to, each with how many inputs had been played.
    marks: Vec<(Checkpoint, usize)>,
    /// How many frames there are at least between two of those.
    mark_interval: u64,
    /// The hash to end with. `None` for a recording from another simulation version, which isn't checked.
    final_hash: Option<u64>,
}

impl Replay {
    pub(super) fn new(stage: Stage, recording: Recording) -> Self {
        let final_hash = recording.is_exact().then_some(recording.final_hash);
        let log = recording.log;
        if final_hash.is_some() {
            stage.sim.lock().desync = Some(DesyncDetector::for_replay(log.checksums.into()));
        }
        Self {
            stage,
            inputs: log.inputs,
            played: 0,
            threats: log.threats,
            marks: Vec::new(),
            mark_interval: 60,
            final_hash,
        }
    }

    /// The stage, to trace it and to view its NPCs. A command of your own makes the replay diverge.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Plays the next step. `None` at the end.
    ///
    /// # Errors
    /// When a recorded command doesn't fit the content, and [`Error::Diverged`] for the first step that differs. To
    /// find out who differs it may have played a few more. It can be played on from there, unchecked.
    ///
    /// A recording that isn't [exact](Recording::is_exact) gives neither error. A command of it that doesn't fit is
    /// skipped, and is added to the stage's [`misfits`](Stage::misfits).
    pub fn step(&mut self) -> Result<Option<Frame>> {
        /// How many more steps may be played to find who differs. Each has an even chance or better of telling.
        const LOOK_AHEAD: usize = 32;
        let played = self.play()?;
        for _ in 0..LOOK_AHEAD {
            let lacks_actor = self.divergence().is_some_and(|divergence| divergence.actor.is_none());
            if !lacks_actor || !matches!(self.play(), Ok(Some(_))) {
                break;
            }
        }
        let Some(Divergence { frame, actor }) = self.divergence() else { return Ok(played) };
        self.stage.sim.lock().desync = None;
        Err(Error::Diverged { frame, actor })
    }

    fn divergence(&self) -> Option<Divergence> {
        self.stage.sim.lock().desync.as_ref()?.divergence.clone()
    }

    /// Feeds the stage the recorded inputs up to and including the next step.
    fn play(&mut self) -> Result<Option<Frame>> {
        if self.played == 0 {
            replay_threats(&mut self.stage.sim.lock(), self.threats.clone());
        }
        while let Some(input) = self.inputs.get(self.played) {
            self.played += 1;
            match self.stage.feed(input) {
                Ok(Some(dt)) => return self.stage.run(dt).map(Some),
                Err(error) if self.final_hash.is_none() => {
                    self.stage.misfits.push(Misfit::general(format!("a recorded command is skipped: {error}")));
                }
                outcome => _ = outcome?,
            }
        }
        Ok(None)
    }

    /// Plays up to the end of a frame, or of the recording if that comes first. It goes back too, as far as the place where it was
    /// first called. The replay is no longer checked after that.
    ///
    /// # Errors
    /// As [`step`](Self::step).
    pub fn seek(&mut self, frame: u64) -> Result<()> {
        let now = self.stage.snapshot().frame();
        let nearest = self.marks.iter().rfind(|(checkpoint, _)| checkpoint.frame() <= frame).or(self.marks.first());
        if let Some((checkpoint, played)) = nearest.filter(|(checkpoint, _)| frame < now || checkpoint.frame() > now) {
            self.stage.restore(checkpoint)?;
            self.played = *played;
            self.final_hash = None;
            let mut sim = self.stage.sim.lock();
            sim.desync = None;
            sim.recorded_threats =
                self.threats.iter().filter(|threat| threat.frame > checkpoint.frame()).copied().collect();
        }
        loop {
            self.mark()?;
            if self.stage.snapshot().frame() >= frame || self.step()?.is_none() {
                return Ok(());
            }
        }
    }

    /// Takes a checkpoint if one is due. When there are too many, every other one is dropped.
    fn mark(&mut self) -> Result<()> {
        const MAX_MARKS: usize = 64;
        let frame = self.stage.snapshot().frame();
        if self.marks.last().is_none_or(|(last, _)| frame >= last.frame() + self.mark_interval) {
            self.marks.push((self.stage.checkpoint()?, self.played));
            if self.marks.len() > self.stage.room_for_checkpoints(MAX_MARKS) {
                self.marks = self.marks.drain(..).step_by(2).collect();
                self.mark_interval *= 2;
            }
        }
        Ok(())
    }

    /// Plays what is left, checks that it ends as the recording did, and hands the stage over.
    ///
    /// # Errors
    /// [`Error::Diverged`] when it doesn't: the content or the game's own actions have changed, or
    /// one of them isn't deterministic.
    pub fn finish(mut self) -> Result<Stage> {
        while self.step()?.is_some() {}
        let hash = self.stage.state_hash()?;
        self.stage.sim.lock().desync = None;
        if self.final_hash.is_none_or(|recorded| recorded == hash) {
            Ok(self.stage)
        } else {
            Err(Error::Diverged { frame: self.stage.snapshot().frame(), actor: None })
        }
    }
}
