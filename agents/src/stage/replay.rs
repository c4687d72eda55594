use super::Stage;
use crate::records::{Input, Landed};
use crate::{Error, Frame, Handle, Misfit, Recording, Result, stored::Witness};
use std::sync::atomic::Ordering::Relaxed;

/// A recording that is being played back, step by step.
#[derive(Debug)]
pub struct Replay {
    stage: Stage,
    inputs: std::vec::IntoIter<Input>,
    /// Held back until the first step, so that a trace that is switched on before then has them all.
    threats: Option<Vec<Landed>>,
    /// `None` for a recording from another simulation version, which isn't checked.
    final_hash: Option<u64>,
}

impl Replay {
    pub(super) fn new(stage: Stage, recording: Recording) -> Self {
        let (final_hash, log) = (recording.is_exact().then_some(recording.final_hash), recording.log);
        stage.engine.lock().witness = final_hash.map(|_| Witness::of_replay(log.checksums.into()));
        Self { stage, inputs: log.inputs.into_iter(), threats: Some(log.threats), final_hash }
    }

    /// The stage, to trace it and to view its NPCs. A command of your own makes the replay diverge.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Plays the next step. `None` at the end.
    ///
    /// # Errors
    /// When a recorded command doesn't fit the content, and [`Error::Diverged`] for the first step that differs. To find
    /// out who differs it may have played a few more. It can be played on from there, unchecked.
    ///
    /// A recording that isn't [exact](Recording::is_exact) gives neither error. A command of it that doesn't fit is
    /// skipped, and is added to the stage's [`misfits`](Stage::misfits).
    pub fn step(&mut self) -> Result<Option<Frame>> {
        /// Each frame has an even chance or better of telling who it is.
        const LOOK_AHEAD: usize = 32;
        let divergence = |this: &Self| this.stage.engine.lock().witness.as_ref()?.divergence.clone();
        let played = self.play()?;
        for _ in 0..LOOK_AHEAD {
            if !matches!(divergence(self), Some((_, None))) || !matches!(self.play(), Ok(Some(_))) {
                break;
            }
        }
        let Some((frame, actor)) = divergence(self) else { return Ok(played) };
        self.stage.engine.lock().witness = None;
        Err(Error::Diverged { frame, actor })
    }

    fn play(&mut self) -> Result<Option<Frame>> {
        if let Some(threats) = self.threats.take() {
            self.stage.engine.lock().follow_script(&threats);
        }
        for input in &mut self.inputs {
            let outcome = match input {
                Input::Command(sender, command) => Handle { sender, ..self.stage.handle() }.send(command).map(drop),
                Input::TakeOut(npc) => self.stage.take_out(npc).map(drop),
                Input::SetAside(npc) => self.stage.set_aside(npc),
                Input::Forget(ids) => {
                    self.stage.shared.intake.lock().forget(ids);
                    Ok(())
                }
                Input::Step(dt, units) => {
                    self.stage.shared.measured_units.store(units, Relaxed);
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
        let end = self.stage.save()?;
        self.stage.engine.lock().witness = None;
        let hash = end.state_hash()?;
        if self.final_hash.is_none_or(|recorded| recorded == hash) {
            Ok(self.stage)
        } else {
            Err(Error::Diverged { frame: end.frame(), actor: None })
        }
    }
}
