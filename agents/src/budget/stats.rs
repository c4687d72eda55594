use serde::{Deserialize, Serialize};

/// What a step made of its [`Budget`](crate::Budget). Over a long `dt`'s sub-steps, each is a sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FrameStats {
    /// How many NPCs thought.
    pub thought: u32,
    /// How many were put off.
    pub deferred: u32,
    /// How many of those who thought did so past the budget, for the stale-frame limit. Above 0 is an overrun.
    pub forced: u32,
    /// How many the budget allowed. `None` when it set no limit.
    pub allowed: Option<u32>,
    /// How long the step took. Milliseconds.
    pub millis: f32,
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
