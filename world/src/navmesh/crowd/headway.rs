//! Whether a walker is getting anywhere, and how that makes it treat others.

use super::agent::Mover;
use super::contact::{LEAST_SQUEEZE, MAX_IMPATIENCE, RightOfWay, SQUEEZE};
use super::nearby::NearAgent;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// How long a walker gets no nearer to its goal before it is stuck. Seconds.
const STUCK_TIME: f32 = 3.0;
/// Among others who are walking, that time is this much longer: a queue usually clears.
const QUEUE_PATIENCE: f32 = 5.0;
/// How long it takes to turn sideways for squeezing past, and to turn back. Seconds.
const SQUEEZE_TIME: f32 = 0.35;
const RELAX_TIME: f32 = 0.8;
/// Below this share of the speed that it wants, a walker squeezes past those who are in its way.
const SQUEEZE_PACE: f32 = 0.6;
/// The share of a passage's width that two count on having between them.
const USABLE_WIDTH: f32 = 0.8;
/// How long a walker is held up before it squeezes in the open, or closes up at a narrow place. Seconds.
const SQUEEZE_AFTER: f32 = 0.15;
/// How far to each side it looks for walls, as a multiple of the distance at which two touch.
const WALL_RANGE: f32 = 1.35;
/// A passage is narrow if it is less than this many times as wide as two need, or as the walker looks to one side.
const NARROW: f32 = 1.8;
/// The cosine and the sine of the angle at which it looks for a narrow place ahead.
const AHEAD_AND_ASIDE: Vec2 = Vec2::new(0.66, 0.7513);

/// How a walker's step has gone.
#[derive(Clone, Copy)]
pub(super) struct Going {
    /// The share of the speed that it wants which it makes.
    pub pace: f32,
    /// Whether it is near its goal, where it has no cause to press.
    pub is_gathering: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Headway {
    /// How long the walker has been held up lately. Seconds.
    pub impatience: f32,
    /// The distance that was left when it last made headway. Metres.
    best_remaining: f32,
    /// The time since it last made headway. Seconds.
    pub stalled: f32,
    /// How long someone who stands has been in its way. Seconds.
    blocked: f32,
    /// How much of the distance at which two touch it gives up in passing, from 0 to 1.
    squeezed: f32,
    /// How far it has closed up to those who go its way, from 0 to 1.
    closed_up: f32,
}

impl Headway {
    pub fn is_valid(&self) -> bool {
        [self.impatience, self.stalled, self.blocked, self.squeezed, self.closed_up]
            .iter()
            .all(|number| (0.0..1e6).contains(number))
    }

    /// Whether nothing has held the walker up lately.
    pub fn is_at_ease(&self) -> bool {
        self.impatience == 0.0 && self.blocked == 0.0
    }

    /// Counts from here on, with this distance to go.
    pub fn restart(&mut self, remaining: f32) {
        self.best_remaining = remaining;
        self.stalled = 0.0;
    }

    /// The same headway, on a path that has become longer by so many metres.
    pub fn shifted(self, metres: f32) -> Self {
        Self { best_remaining: (self.best_remaining + metres).min(f32::MAX), ..self }
    }

    pub fn right_of_way(&self, mover: &Mover, forward: Vec2) -> RightOfWay {
        let Self { impatience, stalled, squeezed, closed_up, .. } = *self;
        RightOfWay {
            id: mover.id,
            priority: mover.priority,
            impatience,
            stalled,
            squeeze: 1.0 - squeezed,
            closed_up,
            forward,
        }
    }

    /// Squeezes further or relaxes, by what the walker meets. `clearance` gives the distance to a wall along a direction,
    /// up to a limit.
    pub fn squeeze(
        &mut self,
        way: &RightOfWay,
        others: &[NearAgent],
        going: Going,
        dt: f32,
        clearance: impl Fn(Vec2, f32) -> f32,
    ) {
        let is_slow = going.pace < SQUEEZE_PACE;
        let is_in_way = |other: &&NearAgent| {
            !other.stands() && (other.gap() < 0.0 || (is_slow && other.offset.dot(way.forward) > 0.0))
        };
        let mut met = others.iter().take_while(|other| other.gap() < 0.5 * other.touch).filter(is_in_way).peekable();
        let mut squeezed = 0.0;
        let mut closed_up = 0.0;
        if let Some(nearest) = met.peek().copied() {
            let along = if way.forward == Vec2::ZERO { nearest.heading } else { way.forward };
            let range = WALL_RANGE * nearest.touch;
            let width = |side: Vec2| {
                clearance(along.rotate(side), range) + clearance(along.rotate(side.with_y(-side.y)), range)
            };
            let is_impatient = self.impatience > SQUEEZE_AFTER && !going.is_gathering;
            if met.any(|other| way.passes(other)) {
                let share = USABLE_WIDTH * width(Vec2::Y) / nearest.touch;
                if share < NARROW || is_impatient {
                    squeezed = 1.0 - share.clamp(LEAST_SQUEEZE, SQUEEZE);
                }
            }
            if is_impatient && width(AHEAD_AND_ASIDE) < NARROW * range {
                closed_up = 1.0;
            }
        }
        let towards = |now: f32, wanted: f32| wanted.min(now + dt / SQUEEZE_TIME).max(now - dt / RELAX_TIME);
        self.squeezed = towards(self.squeezed, squeezed);
        self.closed_up = towards(self.closed_up, closed_up);
    }

    /// Notes one step of `dt` seconds, in which the walker has made the share `pace` of the speed that it wants.
    pub fn note_step(&mut self, is_blocked: bool, remaining: f32, pace: f32, mover: &Mover, dt: f32) {
        self.impatience = (self.impatience + dt * (1.0 - 2.0 * pace.max(0.0))).clamp(0.0, MAX_IMPATIENCE);
        if remaining < self.best_remaining - 0.25 * mover.max_speed.min(1.0) {
            self.restart(remaining);
        }
        self.stalled += dt;
        self.blocked =
            if is_blocked { (self.blocked + dt).min(STUCK_TIME) } else { (self.blocked - 2.0 * dt).max(0.0) };
    }

    /// Whether the walker is stuck, after which it counts afresh.
    pub fn is_stuck(&mut self, remaining: f32, mover: &Mover, others: &[NearAgent]) -> bool {
        let queues = || self.blocked < 0.5 * STUCK_TIME && others.iter().any(|other| !other.stands());
        // One that turns widely goes the wrong way for longer.
        let patience = STUCK_TIME * mover.agility.turning_radius.max(1.0);
        let is_stuck = self.stalled >= patience && (self.stalled >= STUCK_TIME * QUEUE_PATIENCE || !queues());
        if is_stuck {
            self.restart(remaining);
        }
        is_stuck
    }
}
