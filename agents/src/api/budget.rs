//! The setting that limits how many NPCs think in a frame, and the figures that show its effect.

use super::error::{Error, Result};
use serde::{Deserialize, Serialize};

/// How much deciding a frame may hold. Reflexes, perception and movement are never put off by it.
///
/// The default is 2,000 units, which gives the same game on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[must_use]
pub struct Budget {
    pub(crate) limit: BudgetLimit,
    pub(crate) max_stale_frames: u32,
    far_distance: f32,
    starvation_bonus: f32,
}

/// The unit in which a budget is given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum BudgetLimit {
    Millis(f32),
    Units(u32),
    Off,
}

impl Budget {
    /// As many NPCs think as keep a frame within this time, going by the last few frames. Above 0. Thinking is never
    /// cut to less than a fifth of the time that the rest of a frame takes, because that would gain next to nothing.
    ///
    /// Once it binds, results depend on the machine's speed. A recording still replays exactly.
    pub fn millis(millis: f32) -> Self {
        Self { limit: BudgetLimit::Millis(millis), ..Self::default() }
    }

    /// This many NPCs think in a frame, on any machine.
    pub fn units(units: u32) -> Self {
        Self { limit: BudgetLimit::Units(units), ..Self::default() }
    }

    /// No budget and no detail levels: every NPC thinks and moves whenever it has reason to.
    pub fn off() -> Self {
        Self { limit: BudgetLimit::Off, ..Self::default() }
    }

    /// The most frames in a row that an NPC is put off, even if that overruns the budget. 1 to 600, and 5 by default.
    pub fn max_stale_frames(self, max_stale_frames: u32) -> Self {
        Self { max_stale_frames, ..self }
    }

    /// The distance at which an NPC has half the priority of one beside a player. Metres, above 0. 100 by default.
    pub fn far_distance(self, far_distance: f32) -> Self {
        Self { far_distance, ..self }
    }

    /// What each frame of waiting adds to a priority, where nearness gives 0 to 1. Not negative. 10 by default.
    pub fn starvation_bonus(self, starvation_bonus: f32) -> Self {
        Self { starvation_bonus, ..self }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let millis = if let BudgetLimit::Millis(millis) = self.limit { millis } else { 1.0 };
        let ranges = [
            ("millis", millis, f32::MIN_POSITIVE..=1e6, "above 0"),
            ("max_stale_frames", self.max_stale_frames as f32, 1.0..=600.0, "from 1 to 600"),
            ("far_distance", self.far_distance, 1e-3..=1e9, "above 0"),
            ("starvation_bonus", self.starvation_bonus, 0.0..=1e9, "0 or more"),
        ];
        match ranges.into_iter().find(|(_, value, range, _)| !range.contains(value)) {
            Some((key, value, _, range)) => {
                Err(Error::Invalid(format!("the budget's `{key}` is {value}, and must be a number {range}")))
            }
            None => Ok(()),
        }
    }

    /// How strong an NPC's claim to think is. Nearness gives 0 to 1, and each frame of waiting adds the bonus.
    pub(crate) fn priority(&self, distance_squared: f32, stale_frames: u32) -> f32 {
        1.0 / (1.0 + distance_squared / (self.far_distance * self.far_distance))
            + self.starvation_bonus * stale_frames as f32
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self { limit: BudgetLimit::Units(2000), max_stale_frames: 5, far_distance: 100.0, starvation_bonus: 10.0 }
    }
}

/// How a step used its [`Budget`]. When a long `dt` is split into sub-steps, each figure is their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FrameStats {
    /// How many NPCs thought.
    pub thought: u32,
    /// How many NPCs had their thinking put off to a later frame.
    pub deferred: u32,
    /// How many NPCs thought beyond the budget because they had reached the stale-frame limit. Above 0 is an overrun.
    pub forced: u32,
    /// How many NPCs the budget allowed to think. `None` when it set no limit.
    pub allowed: Option<u32>,
    /// How long the step took. Milliseconds.
    pub millis: f32,
    /// The part of that time in which only one thread can work, however many there are. Milliseconds.
    pub serial_millis: f32,
    /// The budget, if it is in milliseconds.
    pub budget_millis: Option<f32>,
}

impl FrameStats {
    /// How much of the budget was used, in its own unit. Percent, which can pass 100. With no budget, 0.
    pub fn utilisation(&self) -> f32 {
        let of_units = self.allowed.map(|allowed| self.thought as f32 / allowed.max(1) as f32);
        100.0 * self.budget_millis.map(|budget| self.millis / budget).or(of_units).unwrap_or(0.0)
    }
}
#[cfg(test)]
mod tests {
    use super::Budget;

    #[test]
    fn priority_halves_at_the_far_distance_and_gains_the_bonus_for_each_stale_frame() {
        let budget = Budget::default();
        assert_eq!([0.0, 100.0, 300.0].map(|metres: f32| budget.priority(metres * metres, 0)), [1.0, 0.5, 0.1]);
        assert_eq!(budget.priority(100.0 * 100.0, 3), 30.5);
    }
}
