//! Walking and turning.

use crate::{content::Site, turn::Turn};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::{Body, EntityId, PathStatus, Route};
use serde::{Deserialize, Serialize};

/// How far from the navmesh an NPC or its goal may be. Metres.
const REACH: f32 = 2.0;
/// An NPC that the game moves steers at a point this far along its path. Metres.
const LEAD: f32 = 0.4;

/// How fast to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gait {
    /// At the archetype's `walk_speed`.
    #[default]
    Walk,
    /// At its `run_speed`.
    Run,
}

/// How the last move is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Travel {
    /// No move has been asked for.
    #[default]
    Idle,
    /// It is under way.
    Moving,
    /// The goal was reached.
    Arrived,
    /// The goal can't be reached. The NPC went as near as it could.
    Blocked,
}

/// An NPC's new pose. A last one with no velocity follows when it stops.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Motion {
    /// Who moved or turned.
    pub npc: EntityId,
    /// Where its feet are. When the game moves the NPC, this is where the game last put it.
    pub position: Vec3,
    /// A horizontal unit vector.
    pub facing: Vec3,
    /// Metres a second. When the game moves the NPC, this is the velocity that it wants.
    pub velocity: Vec3,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Movement {
    walk_speed: f32,
    run_speed: f32,
    turn_speed: f32,
}

impl Default for Movement {
    fn default() -> Self {
        Self { walk_speed: 1.4, run_speed: 4.0, turn_speed: 300.0 }
    }
}

impl Movement {
    pub fn check(&self, site: &Site) {
        site.check_range("walk_speed", self.walk_speed, 0.01, 1000.0);
        site.check_range("run_speed", self.run_speed, 0.01, 1000.0);
        site.check_range("turn_speed", self.turn_speed, 1.0, 100_000.0);
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Legs {
    pub travel: Travel,
    pub route: Option<Route>,
    goal: Vec3,
    gait: Gait,
    /// The point that the running action wants to face.
    pub focus: Option<Vec3>,
    /// The last frame changed the pose, so the next has to be looked at too.
    stirring: bool,
    had_velocity: bool,
}

impl Legs {
    pub fn go(&mut self, goal: Vec3, gait: Gait) {
        if self.travel != Travel::Moving || self.goal != goal {
            (self.travel, self.goal, self.route) = (Travel::Moving, goal, None);
        }
        self.gait = gait;
    }

    pub fn halt(&mut self) {
        (self.travel, self.route) = (Travel::Idle, None);
    }

    pub fn face(&mut self, point: Option<Vec3>) {
        (self.focus, self.stirring) = (point.filter(|point| point.is_finite()), true);
    }

    pub fn is_busy(&self) -> bool {
        self.stirring || self.travel == Travel::Moving
    }

    /// Follows the path for one frame. `gaze` overrides where the NPC would face.
    pub fn advance(&mut self, turn: &mut Turn, gaze: Option<Vec3>) {
        let from = turn.body.position;
        let to = if self.travel == Travel::Moving { self.stride(turn) } else { from };
        let heading = gaze.or(self.focus).unwrap_or(to) - from;
        self.pose(turn, to, heading);
    }

    /// Steps as a reflex asks, no farther than the navmesh goes.
    pub fn recoil(&mut self, turn: &mut Turn, step: Vec3, gaze: Vec3) {
        let (mesh, from) = (turn.world.level().navmesh(), turn.body.position);
        let start = (step != Vec3::ZERO).then(|| mesh.nearest(from, REACH)).flatten();
        let to = start
            .map_or(from, |start| from + (mesh.walk(start, start.position() + step).position() - start.position()));
        self.pose(turn, to, gaze - from);
    }

    fn stride(&mut self, turn: &mut Turn) -> Vec3 {
        let (body, mesh) = (turn.body, turn.world.level().navmesh());
        let leeway = if body.moved_by_game { REACH } else { 0.0 };
        self.route.take_if(|route| route.at().position().distance(body.position) > leeway);
        if self.route.is_none() {
            let ends = mesh.nearest(body.position, REACH).zip(mesh.nearest(self.goal, REACH));
            self.route = ends.map(|(from, to)| Route::new(turn.out.paths.find(mesh, from, to)));
        }
        let Some(route) = &mut self.route else {
            self.travel = Travel::Blocked;
            return body.position;
        };

        let Movement { walk_speed, run_speed, .. } = turn.kind.movement;
        let stride = turn.world.dt() * if self.gait == Gait::Run { run_speed } else { walk_speed };
        let gap = |route: &Route| (route.at().position() - body.position).with_y(0.0);
        let (to, arrived) = if body.moved_by_game {
            route.advance(mesh, (LEAD + stride - gap(route).length()).max(0.0));
            (body.position + gap(route).clamp_length_max(stride), gap(route).length() < LEAD / 2.0)
        } else {
            route.advance(mesh, stride);
            (route.at().position(), true)
        };
        if arrived && route.is_done() {
            self.travel = if route.path().status() == PathStatus::Complete { Travel::Arrived } else { Travel::Blocked };
            self.route = None;
        }
        to
    }

    fn pose(&mut self, turn: &mut Turn, to: Vec3, heading: Vec3) {
        let (body, dt) = (turn.body, turn.world.dt());
        let facing = turned(body.facing, heading, turn.kind.movement.turn_speed * dt);
        let moved = to != body.position;
        if moved || self.had_velocity || facing != body.facing {
            turn.out.motions.push(Motion {
                npc: body.id,
                position: if body.moved_by_game { body.position } else { to },
                facing,
                velocity: if dt > 0.0 { (to - body.position) / dt } else { Vec3::ZERO },
            });
        }
        self.stirring = moved || facing != body.facing || (self.stirring && dt == 0.0);
        self.had_velocity = moved;
    }
}

/// `facing`, turned towards `heading` by at most `degrees`.
fn turned(facing: Vec3, heading: Vec3, degrees: f32) -> Vec3 {
    const ALIGNED: f32 = 0.999_999;
    let (facing_2d, limit) = (facing.xz(), degrees.to_radians());
    match heading.xz().try_normalize() {
        Some(heading) if heading.dot(facing_2d) < ALIGNED && limit > 0.0 => {
            let angle = libm::atan2f(facing_2d.perp_dot(heading), facing_2d.dot(heading));
            let flat = Vec2::from_angle(angle.clamp(-limit, limit)).rotate(facing_2d).normalize();
            Vec3::new(flat.x, 0.0, flat.y)
        }
        _ => facing,
    }
}

/// Whether `point` is within 3 degrees of straight ahead, as seen from above.
pub(crate) fn is_facing(body: &Body, point: Vec3) -> bool {
    const COS_3_DEGREES: f32 = 0.998_629_5;
    (point - body.position).xz().try_normalize().is_none_or(|heading| heading.dot(body.facing.xz()) >= COS_3_DEGREES)
}
