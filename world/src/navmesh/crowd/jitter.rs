//! Keeping an agent that is pressed from all sides from shaking.

use super::course::is_in_range;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A slow agent keeps to about one direction for this long, so that it never jitters. Seconds.
const COMMITMENT: f32 = 0.55;
/// Below this speed it is slow. Metres a second.
pub(super) const SLOW: f32 = 0.3;
/// The cosine and the sine of the angle by which it may still veer meanwhile.
const VEER: Vec2 = Vec2::new(0.73, 0.6834);
/// Below this speed nobody can see which way it goes. Metres a second.
const VISIBLE: f32 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct JitterFilter {
    /// The unit vector that the agent keeps to while it is slow.
    direction: Vec2,
    /// The time until it may choose another. Seconds.
    committed_for: f32,
}

impl JitterFilter {
    pub fn is_valid(&self) -> bool {
        is_in_range(self.direction.extend(self.committed_for))
    }

    /// The part of `wanted` that an agent may go for without jittering.
    pub fn steady(&mut self, velocity: Vec2, wanted: Vec2, dt: f32) -> Vec2 {
        self.committed_for = (self.committed_for - dt).max(0.0);
        let (heading, speed) = velocity.normalize_and_length();
        let is_fast = speed > SLOW;
        if is_fast && heading.dot(self.direction) > 0.0 {
            self.direction = heading;
        }
        let Some(new) = wanted.try_normalize() else { return wanted };
        if new.dot(self.direction) >= if is_fast { 0.0 } else { VEER.x } {
            return wanted;
        }
        if self.committed_for == 0.0 {
            self.committed_for = if self.direction == Vec2::ZERO { 0.0 } else { COMMITMENT };
            self.direction = new;
            return wanted;
        }
        let edge = self.direction.rotate(VEER.with_y(VEER.y.copysign(self.direction.perp_dot(new))));
        edge * wanted.dot(edge).max(0.0)
    }
}

/// When an agent was last seen to reverse. A wall or a new goal can turn it back, though what it wants is steady.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Reversals {
    /// The last velocity that could be seen, as x and z.
    seen: Vec2,
    /// The time until it may reverse again. Seconds.
    until_next: f32,
}

impl Reversals {
    /// Lets some seconds pass, at the end of which the agent has this velocity.
    pub fn note(&mut self, velocity: Vec2, seconds: f32) {
        self.until_next = (self.until_next - seconds).max(0.0);
        if self.is_reversal(velocity) {
            self.until_next = COMMITMENT;
        }
        if is_visible(velocity) {
            self.seen = velocity;
        }
    }

    pub(super) fn allows(&self, velocity: Vec2) -> bool {
        self.until_next <= 0.0 || !self.is_reversal(velocity)
    }

    pub(super) fn is_valid(&self) -> bool {
        is_in_range(self.seen.extend(self.until_next))
    }

    fn is_reversal(&self, velocity: Vec2) -> bool {
        is_visible(velocity) && velocity.dot(self.seen) < 0.0
    }
}

fn is_visible(velocity: Vec2) -> bool {
    velocity.length_squared() > VISIBLE * VISIBLE
}
