//! The requests that act on a live stage: its clock, and the demo's player.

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

    /// Passes an input on to the demo, and answers whether there was room for it.
    pub(super) fn play(&self, input: Value) -> Result<Value, String> {
        Ok(self.game().ok_or("there is no game to play")?.inputs.try_send(input).is_ok().into())
    }
}
