//! Commands for the selectors, the director, the clock and the budget.

use super::Handle;
use crate::api::{Budget, Command, Result};
use greenroom_mind::{Metric, Occurrence, Phase};
use greenroom_world::{EntityId, Name, glam::Vec3};

impl Handle {
    /// Says that something has happened. The event selector and the director get it in the next frame.
    pub fn raise(&self, occurrence: Occurrence) -> Result<()> {
        self.submit(Command::Raise(occurrence))
    }

    /// Tells the director how a player is doing. With no director in the content, it is a dead letter.
    pub fn report(&self, player: EntityId, metric: Metric) -> Result<()> {
        self.submit(Command::Report { player, metric })
    }

    /// Has the director begin a phase, and go on from there as usual.
    pub fn force_phase(&self, phase: Phase) -> Result<()> {
        self.submit(Command::ForcePhase(phase))
    }

    /// Holds the director's intensity at a value from 0 to 1. `None` lets go.
    pub fn force_intensity(&self, intensity: impl Into<Option<f32>>) -> Result<()> {
        self.submit(Command::ForceIntensity(intensity.into()))
    }

    /// Sets the game clock, in hours since the midnight that began day 0. So 30 is six in the morning on day 1.
    /// No time passes for the NPCs, as it does with [`skip_time`](Self::skip_time).
    pub fn set_clock(&self, hours: f64) -> Result<()> {
        self.submit(Command::SetClock(hours))
    }

    /// Lets this many `hours` of the game clock pass, spread over the next `frames` steps, whatever their `dt`. Every NPC is
    /// dormant meanwhile, and goes on with its routine. The last of those frames has [`Event::SkipEnded`](crate::Event::SkipEnded).
    ///
    /// Called during a skip, it adds the hours to those that are left, and spreads them all over `frames`.
    pub fn skip_time(&self, hours: f64, frames: u32) -> Result<()> {
        self.submit(Command::SkipTime { hours, frames })
    }

    /// Replaces the budget that the stage was built with.
    pub fn set_budget(&self, budget: Budget) -> Result<()> {
        self.submit(Command::SetBudget(budget))
    }

    /// Adds or moves a point, such as a camera, that NPCs are in full detail round, as they are round a player.
    pub fn set_focus(&self, name: impl Into<Name>, position: impl Into<Vec3>) -> Result<()> {
        self.submit(Command::SetFocus { name: name.into(), position: position.into() })
    }

    /// Removes a focus point.
    pub fn remove_focus(&self, name: impl Into<Name>) -> Result<()> {
        self.submit(Command::RemoveFocus(name.into()))
    }

    /// Keeps an NPC at one detail level wherever it is, with 0 for full detail. `None` goes back to distance.
    pub fn set_detail(&self, npc: EntityId, level: impl Into<Option<u8>>) -> Result<()> {
        self.set_fact(npc, "detail_override", level.into().map_or(-1.0, f32::from))
    }
}
