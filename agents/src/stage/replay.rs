use super::Stage;
use crate::{Error, Frame, Handle, Recording, Result, intake::Input, lanes::Landed, stored::Witness};
use std::sync::atomic::Ordering::Relaxed;

/// A recording that is being played back, step by step.
#[derive(Debug)]
pub struct Replay {
    stage: Stage,
    inputs: std::vec::IntoIter<Input>,
    /// Held back until the first step, so that a trace that is switched on before then has them all.
    threats: Option<Vec<Landed>>,
    final_hash: u64,
}

impl Replay {
    pub(super) fn new(stage: Stage, Recording { inputs, threats, checkpoints, final_hash, .. }: Recording) -> Self {
        stage.engine.lock().witness = Some(Witness::of_replay(checkpoints));
        Self { stage, inputs: inputs.into_iter(), threats: Some(threats), final_hash }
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
            match input {
                Input::Command(sender, command) => Handle { sender, ..self.stage.handle() }.send(command)?,
                Input::Step(dt, units) => {
                    self.stage.shared.measured_units.store(units, Relaxed);
                    return self.stage.step(dt).map(Some);
                }
            };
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
        if end.state_hash()? == self.final_hash {
            Ok(self.stage)
        } else {
            Err(Error::Diverged { frame: end.frame(), actor: None })
        }
    }
}
