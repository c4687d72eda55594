//! What a move is for: a place or a body, which may itself be moving.

use super::settings::Pace;
use super::state::REACH;
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::steering::pursue;
use greenroom_world::{Destination, EntityId, NavMesh, Walker};
use serde::{Deserialize, Serialize};

/// A goal that is slower than this counts as standing. Metres a second.
const STANDING_SPEED: f32 = 0.2;
/// How far ahead of a moving goal the path ends, at least and at most. Seconds.
const LEAST_LEAD: f32 = 1.0;
const MOST_LEAD: f32 = 4.0;
/// For how long a goal is taken to keep its velocity after it was last seen. Seconds.
const MAX_RECKONING: f32 = 1.0;
/// How far inside its reach an NPC aims, so that it gets there and not just ever nearer. Metres.
const MARGIN: f32 = 0.05;
const CATCHING_MARGIN: f32 = 0.25;
/// How long a companion takes to see that its leader has stopped. Seconds.
const REACTION_TIME: f32 = 0.1;
/// The least distance at which it should then come to rest. Metres.
const BODIES: f32 = 0.7;
/// The speed that each metre of a gap adds. Per second.
const CLOSING_RATE: f32 = 2.0;
/// The same for one who only keeps pace, above the speed of its gait.
const CATCHING_UP_RATE: f32 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Goal {
    pub destination: Destination,
    /// The velocity that it was last seen to have.
    pub velocity: Vec3,
    /// The body that is gone to, which is therefore not steered round.
    pub entity: Option<EntityId>,
    /// Whether the NPC keeps its distance and goes as fast as that takes, as opposed to catching it at its own gait.
    pub keeps_pace: bool,
    /// Whether the NPC goes on from there, and so needn't stop.
    pub is_waypoint: bool,
    /// Whether the NPC has claimed the place, so that anyone who stands there should make room.
    pub is_claimed: bool,
}

impl Goal {
    /// A place to stand on.
    pub fn at(position: Vec3) -> Self {
        Self { destination: Destination::new(position, 0.0), ..Self::default() }
    }

    pub fn position(&self) -> Vec3 {
        self.destination.position
    }

    pub fn is_moving(&self) -> bool {
        self.velocity.xz().length_squared() > STANDING_SPEED * STANDING_SPEED
    }

    /// The goal as it should be by now, `age` seconds after it was seen.
    pub(super) fn reckoned(mut self, age: f32) -> Self {
        if self.is_moving() {
            self.destination.position += self.velocity.with_y(0.0) * age.min(MAX_RECKONING);
        }
        self
    }

    /// What to find a path to, for an NPC at `from`. For a moving goal that is where the two will meet.
    pub(super) fn meeting_place(&self, mesh: &NavMesh, from: Vec3, speed: f32) -> Destination {
        let Some(place) = mesh.nearest(self.position(), REACH).filter(|_| self.is_moving()) else {
            return self.destination;
        };
        let velocity = self.velocity.with_y(0.0);
        let offset = (self.position() - from).with_y(0.0);
        let closing = (pursue(Vec3::ZERO, offset, velocity, speed) - velocity).dot(offset.normalize_or_zero());
        let gap = (offset.length() - self.destination.reach).max(0.0);
        let is_oncoming = offset.dot(velocity) < 0.0 && self.entity.is_some();
        let least = if is_oncoming { 0.0 } else { LEAST_LEAD };
        // A companion goes the way that its leader has gone, and doesn't cut it off.
        let most = if self.keeps_pace { least } else { MOST_LEAD };
        let lead = (gap / closing.max(0.01)).clamp(least, most);
        Destination::new(mesh.walk(place, place.position() + velocity * lead).position(), 0.0)
    }

    /// The highest speed at which the NPC still stops in reach of the goal, or stays there.
    pub(super) fn speed_towards(&self, walker: &Walker, pace: &Pace, dt: f32) -> f32 {
        let reach = self.destination.reach;
        if reach == 0.0 && !self.is_moving() {
            return pace.speed;
        }
        let here = walker.at().position().xz();
        let offset = self.position().xz() - here;
        let (Some(remaining), [next, ..], [.., end]) = (walker.remaining(), walker.ahead(), walker.ahead()) else {
            return pace.speed;
        };
        let past_end = self.position().xz() - end.xz();
        if !self.is_moving() {
            let gap = offset.length() - reach;
            // Round a corner, the goal may be near and yet far to walk to.
            let is_direct = remaining < offset.length() + 0.5 * gap + MARGIN;
            let most = if gap > 0.0 && is_direct { pace.agility.speed_to_stop_in(gap + MARGIN, dt) } else { f32::MAX };
            return pace.speed.min(most);
        }

        let forward = (next.xz() - here).normalize_or(Vec2::X);
        let by_path = remaining + past_end.dot(self.velocity.xz().normalize());
        let straight = offset.length().copysign(offset.dot(forward));
        let gap = by_path.max(straight) - reach + if self.keeps_pace { 0.0 } else { CATCHING_MARGIN };
        // A companion that brakes slowly stays far enough behind to stop when its leader does.
        let speed = self.velocity.xz().length();
        let stopping = speed * (REACTION_TIME + 0.5 * speed / pace.agility.braking) + BODIES;
        let gap = if self.keeps_pace && self.entity.is_some() { gap - (stopping - reach).max(0.0) } else { gap };
        let own = self.velocity.xz().dot(forward).max(0.0);
        let closing = (gap * CLOSING_RATE).min(pace.agility.speed_to_stop_in(gap, dt));
        let needed = speed + CATCHING_UP_RATE * gap;
        let top = if self.keeps_pace { pace.speed.max(needed.min(pace.run_speed)) } else { pace.speed };
        (own + closing).min(top).max(0.0)
    }
}
