//! A walker's choice of how to get round others. It looks ahead 15 times a second, and keeps its distance in every step.

use super::agent::Mover;
use super::contact::{Contacts, RightOfWay, contact_range};
use super::course::is_in_range;
use super::giving_way::step_aside;
use super::heading::HeadingChooser;
use super::nearby::NearAgent;
use super::standing::{blocker, way_round};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The least time between two looks ahead. Seconds.
const LOOK_EVERY: f32 = 0.06;
/// The longest that a walker coasts without one. Seconds.
pub(super) const MAX_COASTING: f32 = 0.11;
/// How long a swerve takes to set in. Seconds.
const SWERVE_TIME: f32 = 0.05;
/// A walker that makes less than this share of its speed, round someone who stands, names them as its blocker.
const DETOUR_PACE: f32 = 0.7;
/// A walker that closes on someone this much too fast does nothing but brake. Metres a second.
const EMERGENCY: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Avoidance {
    /// The walker's heading and share of full speed, relative to the straight way, which is +X.
    swerve: Vec2,
    /// The swerve that it chose when it last looked.
    chosen: Vec2,
    /// The velocity at which it steps aside instead.
    aside: Option<Vec2>,
    /// The side by which it is going round someone who stands: 1 for right, -1 for left, or 0.
    side: f32,
    /// The time since it last looked. Seconds.
    pub since_look: f32,
    /// Whether it looks in its next step, however soon that is.
    pub is_wary: bool,
    pub blocker: Option<u64>,
}

impl Default for Avoidance {
    fn default() -> Self {
        Self { swerve: Vec2::X, chosen: Vec2::X, aside: None, side: 0.0, since_look: 0.0, is_wary: true, blocker: None }
    }
}

impl Avoidance {
    pub fn is_valid(&self) -> bool {
        let aside = self.aside.unwrap_or_default();
        [self.swerve.extend(self.side), self.chosen.extend(self.since_look), aside.extend(0.0)]
            .into_iter()
            .all(is_in_range)
    }

    /// Whether the walker looks ahead in a step of `dt` seconds.
    pub fn looks(&self, dt: f32) -> bool {
        self.is_wary || self.since_look + dt >= LOOK_EVERY
    }

    /// Chooses a way among the others, with `range` metres of free ground being enough. `clearance` gives the distance to a wall
    /// along a direction, up to a limit.
    pub fn look(
        &mut self,
        way: &RightOfWay,
        others: &[NearAgent],
        speed: f32,
        range: f32,
        clearance: impl Fn(Vec2, f32) -> f32,
    ) {
        if others.is_empty() {
            *self = Self { since_look: self.since_look, ..Self::default() };
            return;
        }
        self.blocker = None;
        self.aside = step_aside(way, others, speed, &clearance);
        if self.aside.is_some() {
            return;
        }
        let side = way_round(&mut self.side, way.stalled, way.forward, others);
        let chooser = HeadingChooser { others, right_of_way: *way, speed, range, side };
        self.chosen = chooser.choose(self.swerve, clearance);
    }

    /// Names the blocker of a walker that has just looked, and that makes for `wanted` in place of `desired`.
    pub fn find_blocker(&mut self, way: &RightOfWay, others: &[NearAgent], range: f32, wanted: Vec2, desired: Vec2) {
        let is_hindered = wanted.dot(desired) < DETOUR_PACE * desired.length_squared() || way.stalled > 1.0;
        if is_hindered && self.aside.is_none() {
            self.blocker = blocker(way.forward, range, others);
        }
    }

    /// The velocity to make for in place of the desired one, for a walker that has `velocity` now.
    pub fn steer(&mut self, contacts: &Contacts, mover: &Mover, velocity: Vec2, desired: Vec2, dt: f32) -> Vec2 {
        self.swerve = self.swerve.lerp(self.chosen, dt / (dt + SWERVE_TIME));
        if self.swerve.distance_squared(self.chosen) < 1e-3 {
            self.swerve = self.chosen;
        }
        if velocity.length_squared() > EMERGENCY * EMERGENCY {
            // When it is about to run into someone, all of its braking goes to that.
            let safe = contacts.keep_apart(velocity, mover);
            if safe.distance_squared(velocity) > EMERGENCY * EMERGENCY {
                return safe;
            }
        }
        let swerved = if self.swerve == Vec2::X { desired } else { desired.rotate(self.swerve) };
        contacts.keep_apart(self.aside.unwrap_or(swerved), mover)
    }
}

/// Whether a walker at full speed will have to slow for nothing while it coasts, with `distance` metres to its next turn or its
/// goal. `clearance` gives the distance to a wall straight ahead, up to a limit.
pub(super) fn has_open_way(
    mover: &Mover,
    distance: f32,
    others: &[NearAgent],
    dt: f32,
    clearance: impl Fn(f32) -> f32,
) -> bool {
    let speed = mover.max_speed;
    let needed = speed * (MAX_COASTING + dt) + speed * speed / (2.0 * mover.agility.planned_braking());
    let stays_clear =
        |other: &NearAgent| other.gap() - (speed + other.velocity.length()) * MAX_COASTING > contact_range(mover, dt);
    // Those whom it hasn't seen may be coming towards it as fast as it goes.
    let sees_far_enough = mover.lookahead() - 2.0 * speed * MAX_COASTING > contact_range(mover, dt);
    sees_far_enough && distance > needed + mover.radius && others.iter().all(stays_clear) && clearance(needed) >= needed
}
