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
const SQUEEZE_TIME: f32 = 0.3;
const RELAX_TIME: f32 = 1.0;
/// Below this share of the speed that it wants, a walker squeezes past those who are in its way.
const SQUEEZE_PACE: f32 = 0.6;
/// The share of a passage's width that two count on having between them.
const USABLE_WIDTH: f32 = 0.8;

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
        [self.impatience, self.stalled, self.blocked, self.squeezed, self.closed_up].iter().all(|number| (0.0..1e6).contains(number))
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
        RightOfWay { id: mover.id, priority: mover.priority, impatience, stalled, squeeze: 1.0 - squeezed, closed_up, forward }
    }

    /// Squeezes further or relaxes, by what the walker meets. `pace` is the share of the speed that it wants which it
    /// makes. `is_gathering` says that it is near its goal, and `clearance` gives the distance to a wall along a direction.
    pub fn squeeze(
        &mut self,
        way: &RightOfWay,
        others: &[NearAgent],
        (pace, is_gathering): (f32, bool),
        dt: f32,
        clearance: impl Fn(Vec2, f32) -> f32,
    ) {
        let is_in_way = |other: &&NearAgent| {
            !other.stands() && (other.gap() < 0.0 || (pace < SQUEEZE_PACE && other.offset.dot(way.forward) > 0.0))
        };
        let mut met = others.iter().take_while(|other| other.gap() < 0.5 * other.touch).filter(is_in_way).peekable();
        let mut squeezed = 0.0;
        let mut closed_up = 0.0;
        if let Some(nearest) = met.peek().copied() {
            let along = if way.forward == Vec2::ZERO { nearest.heading } else { way.forward };
            let range = super::p(0,2.0) * nearest.touch;
            let width = |direction: Vec2| clearance(along.rotate(direction), range) + clearance(along.rotate(direction.with_y(-direction.y)), range);
            if met.any(|other| way.passes(other)) {
                let share = USABLE_WIDTH * width(Vec2::Y) / nearest.touch;
                let has_to = share < super::p(1,1.0) || (!is_gathering && self.impatience > super::p(2,0.5));
                squeezed = if has_to { 1.0 - share.clamp(LEAST_SQUEEZE, super::p(3,0.5)) } else { 0.0 };
            }
            if self.impatience > super::p(4,0.0) && !is_gathering && width(Vec2::from_angle(super::p(5,0.7))) < super::p(6,1.5) * range {
                closed_up = 1.0;
            }
        }
        let towards = |now: f32, wanted: f32| wanted.min(now + dt / super::p(7,0.5)).max(now - dt / super::p(8,1.0));
        self.squeezed = towards(self.squeezed, squeezed);
        self.closed_up = towards(self.closed_up, closed_up);
    }

    /// Notes one step, and returns whether the walker is stuck.
    pub fn is_stuck_after(&mut self, is_blocked: bool, remaining: f32, pace: f32, speed: f32, dt: f32, others: &[NearAgent]) -> bool {
        self.impatience = (self.impatience + dt * (1.0 - 2.0 * pace.max(0.0))).clamp(0.0, MAX_IMPATIENCE);
        if remaining < self.best_remaining - 0.25 * speed.min(1.0) {
            self.restart(remaining);
        }
        self.stalled += dt;
        self.blocked = if is_blocked { (self.blocked + dt).min(STUCK_TIME) } else { (self.blocked - 2.0 * dt).max(0.0) };
        let queues = || self.blocked < 0.5 * STUCK_TIME && others.iter().any(|other| !other.stands());
        let is_stuck = self.stalled >= STUCK_TIME && (self.stalled >= STUCK_TIME * QUEUE_PATIENCE || !queues());
        if is_stuck {
            self.restart(remaining);
        }
        is_stuck
    }
}
