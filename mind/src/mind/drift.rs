//! Facts that creep up or down by themselves, such as hunger.

use super::State;
use crate::turn::Turn;

/// Seconds. Each change to a fact costs the next snapshot a copy of its page.
const EVERY: f64 = 1.0;

impl State {
    /// It comes before the NPC's actions, so that a fact which one of them sets in the same frame stays set.
    #[inline]
    pub(super) fn drift(&mut self, turn: &mut Turn) {
        if !turn.kind.drift.is_empty() && turn.is_past(self.next_drift) {
            self.next_drift = (self.next_drift + EVERY).max(turn.now());
            for &(key, rate) in &turn.kind.drift {
                let old = turn.fact(key);
                if (rate > 0.0 && old < 1.0) || (rate < 0.0 && old > 0.0) {
                    turn.add_to_fact(turn.me.id.into(), key, rate * EVERY as f32, [old.min(0.0), old.max(1.0)]);
                }
            }
        }
    }
}
