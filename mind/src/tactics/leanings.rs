//! What nudges have made an NPC lean towards.

use super::{PlaybookDef, Tactic};

/// For each tactic, what was being added to its weight at the last nudge, and when that was.
#[derive(Clone, Debug, Default)]
pub(super) struct Leanings(pub [f32; 4], pub f64);

impl Leanings {
    /// It falls at the rate that takes the limit to 0 in `nudge_fades`.
    pub fn get(&self, tactic: Tactic, book: &PlaybookDef, now: f64) -> f32 {
        let faded = book.nudge_limit * (now - self.1) as f32 / book.nudge_fades;
        (self.0[tactic as usize] - faded).max(0.0).min(book.nudge_limit)
    }

    pub fn nudge(&mut self, towards: Tactic, book: &PlaybookDef, now: f64) {
        let step = |tactic| if tactic == towards { book.nudge_step } else { 0.0 };
        *self = Self(Tactic::ALL.map(|it| (self.get(it, book, now) + step(it)).min(book.nudge_limit)), now);
    }
}
