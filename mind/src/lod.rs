//! Detail levels: how often an NPC thinks and moves, by how far it is from anyone who could see it.

use crate::base::NEVER;
use crate::protocol::Turn;
use serde::{Deserialize, Serialize};

/// When an NPC next thinks and moves. At full detail and within the budget, both happen in every tick.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct UpdateSchedule {
    /// The earliest time of the NPC's next decision.
    pub next_thought: f64,
    /// The times of the NPC's last move and of its next, while its detail level moves it less often than every frame.
    pub stride: Option<(f64, f64)>,
    /// For how many frames in a row the budget has put off the NPC's thinking.
    pub deferred: u32,
}

impl Default for UpdateSchedule {
    fn default() -> Self {
        Self { next_thought: NEVER, stride: None, deferred: 0 }
    }
}

impl UpdateSchedule {
    /// Counts a decision against the budget, and schedules the next one.
    #[inline]
    pub fn record_decision(&mut self, turn: &mut Turn) {
        turn.out.thoughts += 1;
        self.next_thought = turn.next_period_start(turn.detail().think_every);
        self.deferred = 0;
    }

    /// The time that a move now has to cover, if one is due. Seconds.
    #[inline]
    pub fn time_to_cover(&self, turn: &Turn) -> Option<f32> {
        match self.stride {
            None => Some(turn.dt),
            Some((last, next)) => turn.is_past(next).then(|| (turn.now() - last) as f32),
        }
    }

    /// Schedules the next move, if the NPC keeps moving and its detail level spaces moves out.
    #[inline]
    pub fn record_move(&mut self, turn: &Turn, keeps_moving: bool) {
        let interval = turn.detail().move_every;
        self.stride = (keeps_moving && interval > 0.0).then(|| (turn.now(), turn.next_period_start(interval)));
    }
}
