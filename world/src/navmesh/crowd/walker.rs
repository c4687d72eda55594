//! One agent that follows a path, and what it does in each step.

use super::contact::{MAX_IMPATIENCE, PUSH_AFTER, RightOfWay};
use super::course::{Course, is_in_range};
use super::heading::HeadingChooser;
use super::nearby::{Mover, NearAgent, Nearby, Neighbour};
use super::slide::STOREY;
use super::standing::{is_taken, way_round};
use crate::navmesh::mesh::NavMesh;
use crate::navmesh::path::Path;
use crate::navmesh::point::NavPoint;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// How long a walker gets no nearer to its goal before it is stuck. Seconds.
const STUCK_TIME: f32 = 3.0;
/// Among others who are walking, that time runs this much slower: a queue usually clears.
const QUEUE_PATIENCE: f32 = 5.0;
/// How long a swerve takes to set in. Seconds.
const SWERVE_TIME: f32 = 0.1;
/// The velocity of a walker that is held up, which tells it from one that stands. Metres a second.
const HELD_UP_SPEED: f32 = 1e-3;
/// Below this share of full speed towards its aim, a walker is held up.
const HELD_UP: f32 = 0.1;

/// How a [`Walker`]'s step went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Progress {
    /// The walker has no path.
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
}

/// Moves one agent along a path, round its neighbours and never off the mesh.
///
/// A step reads only its arguments and allocates nothing, so walkers can be stepped in any order, on any thread.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Walker {
    at: NavPoint,
    velocity: Vec3,
    course: Option<Course>,
    /// Its heading and share of full speed, relative to the straight way, which is +X.
    swerve: Vec2,
    /// How long it has been held up lately. Seconds.
    impatience: f32,
    /// The distance that was left when it last made headway. Metres.
    #[serde(rename = "record")]
    best_remaining: f32,
    /// The time since it last made headway. Seconds.
    stalled: f32,
    /// The side by which it is going round someone who stands: 1 for right, -1 for left, or 0.
    side: f32,
}

crate::clone_in_place!(Walker { at, velocity, course, swerve, impatience, best_remaining, stalled, side });

impl Walker {
    /// A walker that stands at a place, with no path.
    pub fn new(at: NavPoint) -> Self {
        Self {
            at,
            velocity: Vec3::ZERO,
            course: None,
            swerve: Vec2::X,
            impatience: 0.0,
            best_remaining: 0.0,
            stalled: 0.0,
            side: 0.0,
        }
    }

    /// Sets out along `path`, which should start at or near [`at`](Self::at). It can only walk, so cut the
    /// path short with [`Path::stop_at_link`] first.
    pub fn follow(&mut self, path: Path) {
        self.course = Some(Course::new(path, self.at));
        self.best_remaining = f32::MAX;
        self.stalled = 0.0;
    }

    /// Drops the path and stands still.
    pub fn stop(&mut self) {
        *self = Self::new(self.at);
    }

    /// Puts it somewhere else, or on another mesh. It keeps its path, and is lost if that is out of reach.
    pub fn place(&mut self, at: NavPoint) {
        if let Some(course) = &mut self.course {
            course.request_review();
        }
        self.at = at;
    }

    /// Whether its place is good on this mesh too, as it is on one that has been carved only elsewhere.
    pub fn stands_on(&self, mesh: &NavMesh) -> bool {
        mesh.holds(self.at)
    }

    /// Whether a walker that has been deserialised is safe to step: its numbers are in range, and its place is in a
    /// polygon that `mesh` has. Pass `None` if it will be [placed](Self::place) before its next step.
    pub fn is_valid(&self, mesh: Option<&NavMesh>) -> bool {
        let numbers = [self.swerve.x, self.swerve.y, self.impatience, self.stalled, self.side];
        mesh.is_none_or(|mesh| mesh.has_polygon_of(self.at))
            && numbers.iter().all(|number| number.abs() < 1e6)
            && [self.at.position, self.velocity].into_iter().all(is_in_range)
            && self.course.as_ref().is_none_or(Course::is_valid)
    }

    /// Where it is.
    pub fn at(&self) -> NavPoint {
        self.at
    }

    /// Its velocity in the last step, to show to its neighbours. It is exactly zero only when it has no path or
    /// no speed. One that is held up shows only its headway, and at least 1 mm a second.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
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

    /// Walks for `dt` seconds. `neighbours` are those within [`Mover::search_radius`], in any order.
    ///
    /// A `dt` or speed that isn't a positive number leaves it where it is.
    pub fn step(
        &mut self,
        mesh: &NavMesh,
        mover: Mover,
        dt: f32,
        neighbours: impl IntoIterator<Item = Neighbour>,
    ) -> Progress {
        let mut nearby = Nearby::default();
        if self.course.is_some() {
            nearby.gather(&mover, self.at.position, neighbours.into_iter());
        }
        let progress = self.step_among(mesh, &mover, dt, nearby.others());
        if progress == Progress::Arrived {
            self.stop();
        }
        progress
    }

    /// Takes one step among the nearest neighbours.
    fn step_among(&mut self, mesh: &NavMesh, mover: &Mover, dt: f32, others: &[NearAgent]) -> Progress {
        let Some(course) = &mut self.course else { return Progress::Idle };
        let from = self.at.position;
        let limit = mover.max_speed * dt;
        if !(dt > 0.0 && limit > 0.0 && limit.is_finite()) {
            if dt > 0.0 {
                self.velocity = Vec3::ZERO;
            }
            return Progress::Moving;
        }
        if !mesh.has_polygon_of(self.at) || (course.strayed && !course.review(mesh, self.at, mover, dt)) {
            course.request_review();
            self.velocity = Vec3::X * HELD_UP_SPEED;
            return Progress::Lost;
        }
        let goal = course.path.points().last().copied().unwrap_or(from);
        let ending = |at: Vec3| if (at.y - goal.y).abs() < STOREY { Progress::Arrived } else { Progress::Lost };
        let Some(aim) = course.aim() else { return ending(from) };
        let remaining = course.remaining(from.xz());
        // A wide turn is headway too, though it may leave more to go.
        if course.has_new_turn() {
            self.best_remaining = remaining;
            self.stalled = 0.0;
        }
        if is_taken((goal - from).xz(), remaining, others, mover, self.stalled) {
            return Progress::Arrived;
        }

        let (forward, distance) = (aim - from.xz()).normalize_and_length();
        let right_of_way = RightOfWay { id: mover.id, impatience: self.impatience, stalled: self.stalled, forward };
        let range = mover.lookahead().min(remaining).min(distance + 2.0 * mover.radius).max(1e-3);
        let side = way_round(&mut self.side, self.stalled, forward, others);
        let chooser = HeadingChooser { others, right_of_way, speed: mover.max_speed, range, side };
        let wanted = chooser.choose(self.swerve, |heading, range| mesh.clearance(self.at, heading, range, mover.areas));
        self.swerve = self.swerve.lerp(wanted, dt / (dt + SWERVE_TIME));
        if self.swerve.distance_squared(wanted) < 1e-3 || (wanted == Vec2::X && remaining < 4.0 * limit) {
            self.swerve = wanted;
        }
        let straight = forward * limit;
        let stride = right_of_way.keep_apart(others, straight.rotate(self.swerve), limit);

        if stride == straight && !course.is_rejoining() {
            self.at = course.advance(mesh, self.at, limit, mover.areas);
        } else {
            self.at = mesh.slide_flat(self.at, from.xz() + stride, mover.areas);
            course.strayed = true;
        }
        if course.ahead().is_empty() {
            return ending(self.at.position);
        }
        self.velocity = (self.at.position - from) / dt;
        let speed = if stride == straight { self.velocity.xz().length() } else { self.velocity.xz().dot(forward) };
        let pace = speed / mover.max_speed;
        // Others judge right of way by where it wants to go, which jostling would hide.
        if pace < HELD_UP || (self.impatience > PUSH_AFTER && pace < 0.9) {
            self.velocity = Vec3::new(forward.x, 0.0, forward.y) * (pace * mover.max_speed).max(HELD_UP_SPEED);
        }
        self.track_headway(remaining, pace, mover, dt, others)
    }

    /// Notes whether the walker is getting anywhere. `pace` is the share of full speed that it made towards its aim.
    fn track_headway(&mut self, remaining: f32, pace: f32, mover: &Mover, dt: f32, others: &[NearAgent]) -> Progress {
        self.impatience = (self.impatience + dt * (1.0 - 3.0 * pace.max(0.0))).clamp(0.0, MAX_IMPATIENCE);
        if remaining < self.best_remaining - 0.25 * mover.max_speed.min(1.0) {
            self.best_remaining = remaining;
            self.stalled = 0.0;
        }
        let queues = others.iter().any(|other| !other.stands());
        self.stalled += dt;
        if self.stalled < STUCK_TIME * if queues { QUEUE_PATIENCE } else { 1.0 } {
            return Progress::Moving;
        }
        self.best_remaining = remaining;
        self.stalled = 0.0;
        Progress::Stuck
    }
}
