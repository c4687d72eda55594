//! Steering an NPC that the game's physics or root motion moves, which may answer late and inexactly.

use crate::protocol::Turn;
use greenroom_world::Walker;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The NPC slows as if the game took this long to follow, besides the time between its reports. Seconds.
const LAG: f32 = 0.3;
/// A game that reports more seldom than this has only been holding the NPC still. Seconds.
const MAX_INTERVAL: f32 = 0.5;
/// An NPC that is this near to the end of its path is there. Metres.
const NEAR_ENOUGH: f32 = 0.08;
/// An NPC that is slower than this has stopped. Metres a second.
const STOPPED: f32 = 0.3;
/// How far an NPC may run past a turn before the game next reports. Metres.
const PAST_TURN: f32 = 0.25;

/// How the game has been moving the NPC.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct GamePhysics {
    position: Vec3,
    /// When the position last changed.
    reported_at: f64,
    /// The time between the last two changes. Seconds.
    interval: f32,
    /// The speed between them, as seen from above. Metres a second.
    speed: f32,
}

impl GamePhysics {
    pub fn new(turn: &Turn) -> Self {
        Self { position: turn.body.position, reported_at: turn.now(), interval: 0.0, speed: 0.0 }
    }

    /// Takes in where the game has put the NPC.
    pub fn observe(&mut self, turn: &Turn) {
        let elapsed = (turn.now() - self.reported_at) as f32;
        let distance = turn.body.position.xz().distance(self.position.xz());
        if distance > 0.0 && elapsed > 0.0 {
            *self = Self { interval: elapsed.min(MAX_INTERVAL), speed: distance / elapsed, ..Self::new(turn) };
        } else if elapsed > 1.5 * self.interval {
            self.speed = 0.0;
        }
    }

    /// The highest speed at which the NPC runs past neither its next turn, nor the place where it stops in `distance`
    /// metres.
    pub fn speed_limit(&self, walker: &Walker, distance: f32) -> f32 {
        let before_stop = distance / LAG.max(1.5 * self.interval);
        let [turn, _, ..] = walker.ahead() else { return before_stop };
        before_stop.min((turn.xz().distance(walker.at().position().xz()) + PAST_TURN) / self.interval.max(1e-3))
    }

    /// Whether the NPC is as near to a place, which is this far away, as the game can be asked to bring it.
    pub fn is_there(&self, distance: f32) -> bool {
        distance
            < NEAR_ENOUGH.max(0.6 * self.speed * self.interval) + 2.0 * f32::EPSILON * self.position.abs().max_element()
    }

    pub fn has_stopped(&self) -> bool {
        self.speed < STOPPED
    }
}
