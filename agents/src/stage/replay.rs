//! Plays a recording back, and checks that the game goes as it did.

use super::stage::Stage;
use crate::api::{Error, Frame, Misfit, Result};
use crate::persist::{Recording, replay_threats};
use crate::records::{RecordedInput, RecordedThreat};
use crate::sim::{DesyncDetector, Divergence, send_command};
use std::sync::atomic::Ordering::Relaxed;

/// A recording that is being played back, step by step.
#[derive(Debug)]
pub struct Replay {
    stage: Stage,
    inputs: std::vec::IntoIter<RecordedInput>,
    /// The recorded threats. They are held back until the first step, so that a trace that is switched on before then
    /// has them all.
    threats: Option<Vec<RecordedThreat>>,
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
        Self { stage, inputs: log.inputs.into_iter(), threats: Some(log.threats), final_hash }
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
        if let Some(threats) = self.threats.take() {
            replay_threats(&mut self.stage.sim.lock(), threats);
        }
        for input in &mut self.inputs {
            let outcome = match input {
                RecordedInput::Command(sender, command) => send_command(&self.stage.shared, &sender, command).map(drop),
                RecordedInput::TakeOut(npc) => self.stage.take_out(npc).map(drop),
                RecordedInput::SetAside(npc) => self.stage.set_aside(npc),
                RecordedInput::Forget(ids) => {
                    self.stage.shared.commands.lock().forget(ids);
                    Ok(())
                }
                RecordedInput::Step(dt, units) => {
                    self.stage.shared.budget.measured_units.store(units, Relaxed);
                    return self.stage.run(dt).map(Some);
                }
            };
            match outcome {
                Err(error) if self.final_hash.is_none() => {
                    self.stage.misfits.push(Misfit::general(format!("a recorded command is skipped: {error}")));
                }
                outcome => outcome?,
            }
        }
        Ok(None)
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
