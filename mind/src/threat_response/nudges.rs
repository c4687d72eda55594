//! What nudges have made an NPC lean towards.

use super::settings::TacticSetDef;
use crate::protocol::Tactic;

/// What nudges add to the weight of each tactic.
#[derive(Clone, Debug, Default)]
pub(crate) struct Nudges {
    /// The amount for each tactic just after the last nudge, indexed by [`Tactic`].
    pub amounts: [f32; 4],
    pub nudged_at: f64,
}

impl Nudges {
    /// What nudges add to a tactic's weight now. The amount falls at the rate that takes `nudge_limit` to 0 in `nudge_fades`.
    pub fn get(&self, tactic: Tactic, def: &TacticSetDef, now: f64) -> f32 {
        let faded = def.nudge_limit * (now - self.nudged_at) as f32 / def.nudge_fades;
        (tactic.index().map_or(0.0, |index| self.amounts[index]) - faded).max(0.0).min(def.nudge_limit)
    }

    /// Adds one `nudge_step` to a tactic, up to `nudge_limit`.
    pub fn nudge(&mut self, towards: Tactic, def: &TacticSetDef, now: f64) {
        let step = |tactic| if tactic == towards { def.nudge_step } else { 0.0 };
        self.amounts = Tactic::ALL.map(|tactic| (self.get(tactic, def, now) + step(tactic)).min(def.nudge_limit));
        self.nudged_at = now;
    }
}
