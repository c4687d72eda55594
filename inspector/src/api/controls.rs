//! The requests that act on a live stage: its clock, rewinding, and the demo's player.

use super::session::Session;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub(super) struct ClockChange {
    paused: Option<bool>,
    speed: Option<f32>,
    #[serde(default)]
    step: bool,
}

#[derive(Deserialize)]
pub(super) struct RewindRequest {
    at: f64,
}

impl Session {
    pub(super) fn set_clock(&self, ClockChange { paused, speed, step }: ClockChange) -> Result<Value, String> {
        let remote = self.remote().ok_or("only a live stage has a clock")?;
        remote.change_clock(|clock| {
            clock.paused = step || paused.unwrap_or(clock.paused);
            clock.speed = speed.map_or(clock.speed, |speed| speed.clamp(0.05, 16.0));
            clock.steps = if clock.paused { clock.steps.saturating_add(step.into()) } else { 0 };
        });
        Ok(json!(remote.clock()))
    }

    /// Asks the game to go back to the frame that the page shows at this time, and answers with that frame.
    pub(super) fn rewind(&self, RewindRequest { at }: RewindRequest) -> Result<Value, String> {
        let frame = self.frame(Some(at));
        let is_asked = self.remote().is_some_and(|remote| remote.rewind(frame));
        is_asked.then_some(frame.into()).ok_or_else(|| "only a live stage with a rewinder can go back".to_owned())
    }

    /// Passes an input on to the demo, and answers whether there was room for it.
    pub(super) fn play(&self, input: Value) -> Result<Value, String> {
        Ok(self.game().ok_or("there is no game to play")?.inputs.try_send(input).is_ok().into())
    }
}
