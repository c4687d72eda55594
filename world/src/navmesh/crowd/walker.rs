//! One agent that follows a path, and what it does in each step.

use super::agent::{MAKING_ROOM, Mover, Neighbour};
use super::avoidance::{Avoidance, MAX_COASTING, has_open_way};
use super::contact::{RightOfWay, contact_range};
use super::course::{Course, is_in_range};
use super::giving_way::{is_coming, step_aside};
use super::heading::{arc_towards, turn_first};
use super::headway::{Going, Headway};
use super::jitter::Reversals;
use super::momentum::Momentum;
use super::nearby::{NearAgent, Nearby};
use super::slide::STOREY;
use super::standing::{CROWD_EDGE, blocker, is_taken};
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::Path;
use crate::navmesh::point::NavPoint;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The least speed that a walker shows while it wants to move, which tells it from one that stands. Metres a second.
const HELD_UP_SPEED: f32 = 1e-3;
/// How much less far a walker looks ahead in a jam, as a share.
const JAM_SHORTSIGHT: f32 = 0.3;
/// How long a walker that makes room waits after the last passer. Seconds.
const WAITING_TIME: f32 = 1.0;
/// A step longer than this is too coarse to steer by, and goes along the path itself. Seconds.
const LONG_STEP: f32 = 0.15;
/// A walker that needn't stop has arrived this near to its goal. Metres.
const PASSING_DISTANCE: f32 = 0.1;

/// How a [`Walker`]'s step went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Progress {
    /// The walker has no path. It stands, or is braking to a stop.
    #[default]
    Idle,
    /// The walker is on its way.
    Moving,
    /// The walker is at the end of its path, or as near as those who stand there allow. It has no path now.
    Arrived,
    /// The walker can't get back to its path, and waits for a new one.
    Lost,
    /// The walker has got no nearer for 3 seconds, or 15 in a queue. It keeps trying, and says so again after as long.
    Stuck,
    /// The walker waits to be taken across a link. Only a [`Crowd`](super::Crowd) says this.
    AtLink,
    /// The walker [keeps out of the way](Walker::make_room) of those who pass.
    MakingRoom,
}

/// Moves one agent along a path, round its neighbours and never off the mesh.
///
/// A step reads only its arguments and allocates nothing, so walkers can be stepped in any order, on any thread.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    at: NavPoint,
    #[serde(default)]
    momentum: Momentum,
    /// The velocity that it would have with nobody in its way.
    #[serde(default)]
    desired: Vec2,
    course: Option<Course>,
    #[serde(default)]
    avoidance: Avoidance,
    #[serde(default)]
    headway: Headway,
    /// For how much longer it makes room, if nobody else comes. Seconds.
    #[serde(default)]
    making_room: f32,
    /// Whether it may [coast](Self::coast) until it next looks ahead.
    #[serde(default)]
    may_coast: bool,
}

crate::clone_in_place!(Walker { at, momentum, desired, course, avoidance, headway, making_room, may_coast });

impl Walker {
    /// A walker that stands at a place, with no path.
    pub fn new(at: NavPoint) -> Self {
        Self {
            at,
            momentum: Momentum::default(),
            desired: Vec2::ZERO,
            course: None,
            avoidance: Avoidance::default(),
            headway: Headway::default(),
            making_room: 0.0,
            may_coast: false,
        }
    }

    /// Sets out along `path`, which should start at or near [`at`](Self::at), and keeps its velocity. It can only walk, so
    /// cut the path short with [`Path::stop_at_link`] first.
    pub fn follow(&mut self, path: Path) {
        self.course = Some(Course::new(path, self.at));
        self.headway.restart(f32::MAX);
        self.avoidance.is_wary = true;
        self.making_room = 0.0;
    }

    /// As [`follow`](Self::follow), for a path to a goal that has moved. The time for which it has got nowhere goes on
    /// counting.
    pub fn update_path(&mut self, path: Path) {
        let (headway, before) = (self.headway, self.remaining());
        self.follow(path);
        if let Some((before, after)) = before.zip(self.remaining()) {
            self.headway = headway.shifted(after - before);
        }
    }

    /// Drops the path and stands still at once.
    pub fn stop(&mut self) {
        *self = Self::new(self.at);
    }

    /// Drops the path, and brakes to a stop over its next steps.
    pub fn brake(&mut self) {
        *self = Self { momentum: self.momentum, ..Self::new(self.at) };
    }

    /// Keeps out of the way of those who pass, until a second after the last of them. It then goes on along its path, or
    /// is idle if it has none.
    pub fn make_room(&mut self) {
        self.making_room = WAITING_TIME;
        self.may_coast = false;
    }

    /// Goes on at once from [making room](Self::make_room).
    pub fn stop_making_room(&mut self) {
        self.making_room = 0.0;
    }

    /// Puts it somewhere else, or on another mesh. It keeps its path, and is lost if that is out of reach.
    pub fn place(&mut self, at: NavPoint) {
        if let Some(course) = &mut self.course {
            course.request_review();
        }
        self.at = at;
        self.may_coast = false;
    }

    /// Gives it a velocity, as when it takes over an agent that is already moving. One that isn't finite is ignored.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        if is_in_range(velocity) {
            self.momentum.velocity = velocity;
            self.may_coast = false;
        }
    }

    /// Tells it when its agent last reversed, for an agent that has a new walker for each move.
    #[doc(hidden)]
    pub fn set_reversals(&mut self, reversals: Reversals) {
        self.momentum.reversals = reversals;
    }

    /// Whether its place is good on this mesh too, as it is on one that has been carved only elsewhere.
    pub fn stands_on(&self, mesh: &NavMesh) -> bool {
        mesh.holds(self.at)
    }

    /// Whether a walker that has been deserialised is safe to step: its numbers are in range, and its place is in a
    /// polygon that `mesh` has. Pass `None` if it will be [placed](Self::place) before its next step.
    pub fn is_valid(&self, mesh: Option<&NavMesh>) -> bool {
        let vectors = [self.at.position, self.desired.extend(self.making_room)];
        mesh.is_none_or(|mesh| mesh.has_polygon_of(self.at))
            && vectors.into_iter().all(is_in_range)
            && self.momentum.is_valid()
            && self.avoidance.is_valid()
            && self.headway.is_valid()
            && self.course.as_ref().is_none_or(Course::is_valid)
    }

    /// Where it is.
    pub fn at(&self) -> NavPoint {
        self.at
    }

    /// Its velocity in the last step. It is exactly zero only when it stands: one that is held up shows 1 mm a second.
    pub fn velocity(&self) -> Vec3 {
        let velocity = self.momentum.velocity;
        if velocity == Vec3::ZERO { self.desired_velocity().clamp_length_max(HELD_UP_SPEED) } else { velocity }
    }

    /// Like [`velocity`](Self::velocity), but it is zero for one that is held up too.
    #[doc(hidden)]
    pub fn true_velocity(&self) -> Vec3 {
        self.momentum.velocity
    }

    /// The velocity that it would have had in the last step, with nobody in its way and no need to speed up.
    pub fn desired_velocity(&self) -> Vec3 {
        Vec3::new(self.desired.x, 0.0, self.desired.y)
    }

    /// Whether it is stepping aside for others, or waiting for them to pass.
    pub fn is_making_room(&self) -> bool {
        self.making_room > 0.0
    }

    /// What the others are to see of it.
    pub fn as_neighbour(&self, mover: &Mover) -> Neighbour {
        Neighbour {
            id: mover.id,
            position: self.at.position,
            velocity: self.momentum.velocity,
            radius: mover.radius,
            desired_velocity: self.desired,
            priority: if self.is_making_room() { MAKING_ROOM } else { mover.priority },
        }
    }

    /// The id of whoever stood in its way in the last step, and couldn't easily be gone round. Have their walker
    /// [make room](Self::make_room).
    pub fn blocker(&self) -> Option<u64> {
        self.avoidance.blocker
    }

    /// For how long it has got no nearer to its goal, since it last said that it was stuck. Seconds.
    pub fn stalled_for(&self) -> f32 {
        self.headway.stalled
    }

    /// Whether it has made less than half of its speed for some time.
    pub fn is_held_up(&self) -> bool {
        self.headway.impatience > 0.5
    }

    /// The whole path that it follows.
    pub fn path(&self) -> Option<&Path> {
        self.course.as_ref().map(|course| &course.path)
    }

    /// The turns that it has yet to take, and the end.
    pub fn ahead(&self) -> &[Vec3] {
        self.course.as_ref().map_or(&[], Course::ahead)
    }

    /// How far it has yet to go along its path, as seen from above. Metres.
    pub fn remaining(&self) -> Option<f32> {
        Some(self.course.as_ref()?.remaining(self.at.position.xz()))
    }

    /// How near to its own body another must be to matter in its next step, if that takes `dt` seconds. It is often much less
    /// than [`Mover::search_radius`] allows for. Metres.
    pub fn search_gap(&self, mover: &Mover, dt: f32) -> f32 {
        if self.making_room > 0.0 || self.avoidance.looks(dt) {
            mover.lookahead()
        } else {
            contact_range(mover, dt).min(mover.lookahead())
        }
    }

    /// Walks for `dt` seconds. `neighbours` are those within [`Mover::search_radius`], in any order.
    ///
    /// A `dt` that isn't a positive number leaves it where it is, and with no speed it brakes.
    pub fn step(
        &mut self,
        mesh: &NavMesh,
        mut mover: Mover,
        dt: f32,
        neighbours: impl IntoIterator<Item = Neighbour>,
    ) -> Progress {
        let resting = if self.course.is_some() { Progress::Moving } else { Progress::Idle };
        if !(dt > 0.0 && dt.is_finite()) {
            return if self.making_room > 0.0 { Progress::MakingRoom } else { resting };
        }
        self.desired = Vec2::ZERO;
        let was_coasting = std::mem::take(&mut self.may_coast);
        let can_move = mover.max_speed > 0.0 && (mover.max_speed * dt) < 1e9 && mover.agility.is_valid();
        if !can_move || (self.course.is_none() && self.making_room <= 0.0) {
            self.making_room = 0.0;
            self.avoidance = Avoidance::default();
            self.drive(mesh, &mover, Vec3::ZERO, dt);
            return resting;
        }
        if !mesh.has_polygon_of(self.at) {
            return Progress::Lost;
        }
        let mut nearby = Nearby::default();
        nearby.gather(&mover, self.at.position, self.search_gap(&mover, dt), neighbours.into_iter());
        if self.making_room > 0.0 {
            mover.priority = MAKING_ROOM;
            self.keep_out_of_way(mesh, &mover, dt, nearby.others());
            return Progress::MakingRoom;
        }
        self.follow_course(mesh, &mover, dt, nearby.others(), was_coasting)
    }

    /// Keeps its velocity for `dt` seconds, in place of a [`step`](Self::step), and returns whether it could. It can between two
    /// looks ahead, if the last found it at full speed with no turn, goal or neighbour near, and it stays in its polygon.
    #[doc(hidden)]
    #[inline]
    pub fn coast(&mut self, mesh: &NavMesh, dt: f32) -> bool {
        let is_between_looks = dt > 0.0 && !self.avoidance.is_wary && self.avoidance.since_look + dt < MAX_COASTING;
        let Some(course) = self.course.as_mut().filter(|_| self.may_coast && is_between_looks) else { return false };
        let Some(at) = self.momentum.coast(mesh, self.at, dt) else { return false };
        self.at = at;
        course.count_time(dt);
        self.avoidance.since_look += dt;
        true
    }

    /// Moves for `dt` seconds with no regard to its path or to others. Its velocity goes towards `wanted` as fast as the
    /// mover's agility allows, and it brakes for walls.
    pub fn drive(&mut self, mesh: &NavMesh, mover: &Mover, wanted: Vec3, dt: f32) {
        self.may_coast = false;
        let is_still = wanted == Vec3::ZERO && self.momentum.velocity == Vec3::ZERO;
        if is_still || !(dt > 0.0 && dt < 1e6) {
            return;
        }
        if !(mover.agility.is_valid() && is_in_range(wanted) && mesh.has_polygon_of(self.at)) {
            self.momentum = Momentum::default();
            return;
        }
        self.at = self.momentum.drive(mesh, self.at, mover, wanted.xz(), dt);
        if let Some(course) = &mut self.course {
            course.strayed = true;
        }
    }

    /// Takes one step along the path, among the nearest neighbours.
    fn follow_course(
        &mut self,
        mesh: &NavMesh,
        mover: &Mover,
        dt: f32,
        others: &[NearAgent],
        was_coasting: bool,
    ) -> Progress {
        let Some(course) = &mut self.course else { return Progress::Idle };
        let from = self.at.position;
        if course.strayed && !course.review(mesh, self.at, mover, self.momentum.velocity.length(), dt) {
            course.request_review();
            self.drive(mesh, mover, Vec3::ZERO, dt);
            self.desired = Vec2::X * HELD_UP_SPEED;
            return Progress::Lost;
        }
        let goal = course.path.points().last().copied().unwrap_or(from);
        let to_goal = self.momentum.offset(self.at, goal.xz());
        let Some(aim) = course.aim(mesh, mover) else { return self.end_course(goal, mover) };
        let is_last_leg = course.ahead().len() == 1 && !course.is_rejoining();
        let remaining = if is_last_leg { to_goal.length() } else { course.remaining(from.xz()) };
        // A wide turn is headway too, though it may leave more to go.
        if course.has_new_turn() {
            self.headway.restart(remaining);
        }
        if is_last_leg && self.momentum.can_land(to_goal, mover, dt) {
            self.at = mesh.slide_flat(self.at, goal.xz(), mover.areas);
            self.momentum.velocity = Vec3::ZERO;
            return self.end_course(goal, mover);
        }
        let stride = self.momentum.velocity.length() * dt;
        if is_last_leg && mover.overrun > 0.0 && dt <= LONG_STEP && remaining < PASSING_DISTANCE + stride {
            self.drive(mesh, mover, self.momentum.velocity, dt);
            return self.end_course(goal, mover);
        }
        let looks = self.avoidance.looks(dt);
        if looks && is_taken(to_goal, remaining, others, mover, self.headway.stalled) {
            self.drive(mesh, mover, Vec3::ZERO, dt);
            self.avoidance = Avoidance::default();
            let is_at_rest = self.momentum.velocity == Vec3::ZERO;
            return if is_at_rest { self.end_course(self.at.position, mover) } else { Progress::Moving };
        }

        let (forward, distance) = self.momentum.offset(self.at, aim).normalize_and_length();
        let speed = if dt > LONG_STEP {
            mover.max_speed
        } else {
            let before_goal = mover.agility.speed_to_stop_in(remaining + mover.overrun, dt);
            mover.max_speed.min(before_goal).min(course.speed_before_turn(forward * distance, mover))
        };
        self.desired = forward * speed.max(HELD_UP_SPEED);
        let way = self.headway.right_of_way(mover, forward);
        let lookahead = mover.lookahead() * (1.0 - JAM_SHORTSIGHT * way.impatience.min(1.0));
        let range = lookahead.min(remaining).min(distance + 2.0 * mover.radius).max(1e-3);
        if looks {
            let clearance = |heading, range| mesh.clearance(self.at, heading, range, mover.areas);
            self.avoidance.look(&way, others, mover.max_speed, range, clearance);
        }
        let contacts = way.contacts(others, mover, dt);
        let velocity = self.momentum.velocity.xz();
        let wanted = self.avoidance.steer(&contacts, mover, velocity, self.desired, dt);
        let is_free = wanted == self.desired;
        if is_free && dt > LONG_STEP {
            if self.go_along_path(mesh, mover, dt) {
                return self.end_course(goal, mover);
            }
        } else {
            let clearance = |heading, range| mesh.clearance(self.at, heading, range, mover.areas);
            let wanted = if is_free {
                arc_towards(velocity, forward * distance, &mover.agility, clearance) * speed
            } else {
                wanted
            };
            let wanted = turn_first(velocity, wanted);
            self.drive(mesh, mover, Vec3::new(wanted.x, 0.0, wanted.y), dt);
        }

        let velocity = self.momentum.velocity.xz();
        let made = if is_free { velocity.length() } else { velocity.dot(forward) };
        let is_steady = is_free && speed == mover.max_speed && velocity == self.desired;
        let pace = made / speed.max(HELD_UP_SPEED);
        self.headway.note_step(self.avoidance.blocker.is_some(), remaining, pace, mover, dt);
        self.avoidance.since_look += dt;
        if !looks {
            // A step that has only taken it into the next polygon doesn't end the coasting.
            self.may_coast = is_steady && was_coasting;
            return Progress::Moving;
        }
        let clearance = |range| mesh.clearance(self.at, forward, range, mover.areas);
        self.may_coast = is_steady
            && self.headway.is_at_ease()
            && has_open_way(mover, distance.min(remaining), others, dt, clearance);
        let is_near_goal = remaining < CROWD_EDGE * mover.radius;
        let elapsed = std::mem::take(&mut self.avoidance.since_look);
        self.avoidance.find_blocker(&way, others, range, wanted, self.desired);
        // Those who stand near the goal may end the walk in any step.
        self.avoidance.is_wary = is_near_goal && others.iter().any(NearAgent::stands);
        self.squeeze(mesh, mover, &way, others, Going { pace, is_gathering: is_last_leg && is_near_goal }, elapsed);
        if self.headway.is_stuck(remaining, mover, others) { Progress::Stuck } else { Progress::Moving }
    }

    /// Takes a long step along the path itself, round any turns. Returns whether that has come to its end.
    fn go_along_path(&mut self, mesh: &NavMesh, mover: &Mover, dt: f32) -> bool {
        let Some(course) = &mut self.course else { return false };
        let from = self.at.position;
        let speed = mover.max_speed.min(self.momentum.velocity.length() + mover.agility.acceleration * dt);
        self.at = course.advance(mesh, self.at, speed * dt, mover.areas);
        let has_ended = course.ahead().is_empty();
        self.momentum.velocity = if has_ended { Vec3::ZERO } else { (self.at.position - from) / dt };
        has_ended
    }

    fn end_course(&mut self, goal: Vec3, mover: &Mover) -> Progress {
        if (self.at.position.y - goal.y).abs() >= STOREY {
            return Progress::Lost;
        }
        if mover.overrun > 0.0 {
            self.brake()
        } else {
            self.stop()
        }
        Progress::Arrived
    }

    /// Takes one step of making room.
    fn keep_out_of_way(&mut self, mesh: &NavMesh, mover: &Mover, dt: f32, others: &[NearAgent]) {
        let way = self.headway.right_of_way(mover, Vec2::ZERO);
        let clearance = |heading, range| mesh.clearance(self.at, heading, range, mover.areas);
        let aside = step_aside(&way, others, mover.max_speed, clearance);
        self.headway.stalled = if aside.is_some() { (self.headway.stalled + dt).min(5.0) } else { 0.0 };
        self.making_room -= dt;
        if others.iter().any(|other| way.yields_to(other) && is_coming(other)) {
            self.make_room();
        }
        self.avoidance = Avoidance::default();
        self.avoidance.blocker =
            aside.and_then(Vec2::try_normalize).and_then(|direction| blocker(direction, mover.radius, others));
        let wanted = way.contacts(others, mover, dt).keep_apart(aside.unwrap_or_default(), mover);
        self.drive(mesh, mover, Vec3::new(wanted.x, 0.0, wanted.y), dt);
        self.squeeze(mesh, mover, &way, others, Going { pace: 1.0, is_gathering: false }, dt);
        self.desired = wanted.normalize_or(Vec2::X) * HELD_UP_SPEED;
    }

    fn squeeze(
        &mut self,
        mesh: &NavMesh,
        mover: &Mover,
        way: &RightOfWay,
        others: &[NearAgent],
        going: Going,
        dt: f32,
    ) {
        let at = self.at;
        let clearance = |heading, range| mesh.clearance(at, heading, range, mover.areas);
        self.headway.squeeze(way, others, going, dt, clearance);
    }
}
