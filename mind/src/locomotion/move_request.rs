//! One move: following a path to a goal, among others.

use super::game_physics::GamePhysics;
use super::goal::Goal;
use super::neighbours::{neighbour, solids_near};
use super::queueing::Queueing;
use super::route::{PathEnd, PathState, Route, Traveller};
use super::setbacks::{Setback, Setbacks};
use super::settings::Pace;
use super::stride::Stride;
use crate::protocol::{Gait, Travel, Turn};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::internal::{
    Border, JAM_CHECK_EVERY, JAM_RANGE, LinkPhase, MAKING_ROOM, Reversals, clone_in_place, goal_state, jams_among,
};
use greenroom_world::{Area, Body, Crossing, Destination, EntityId, GoalState, LinkCosts, Mover, Progress, Walker};
use serde::{Deserialize, Serialize};

/// How far from a link's start an NPC may get on when someone stands there, in its own radii.
const BOARDING_RADII: f32 = 3.5;
/// An NPC gets on a link only when it is slower than this. Metres a second.
const BOARDING_SPEED: f32 = 0.05;
/// An NPC that has less room than this ahead of it in a queue stays where it is. Metres.
const LEAST_STEP: f32 = 0.05;
/// One that stands in a queue moves up once it has this much room. Metres.
const MOVING_UP: f32 = 0.4;
/// The least time between two paths to a moving goal, and between two requests to one blocker. Seconds.
pub(super) const UPDATE_EVERY: f32 = 0.25;
/// How far past a point of a route an NPC may swing, and past the end of its path to a moving goal. Metres.
const WAYPOINT_OVERRUN: f32 = 0.3;
const CHASING_OVERRUN: f32 = 100.0;
/// An NPC stops coasting at least this long before it could have its goal in reach. Seconds.
const COASTING_MARGIN: f32 = 0.5;
/// The share of its speed at which an NPC sets off while it faces the other way.
const TURNING_PACE: f32 = 0.15;

/// A move towards one goal, with its path.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct MoveRequest {
    pub goal: Goal,
    /// The time since the goal was last given. Seconds.
    goal_age: f32,
    pub gait: Gait,
    /// The top speed, if that is less than the gait's. Metres a second.
    pub speed_limit: Option<f32>,
    pub route: Route,
    /// The place that the path was searched for, and when.
    planned: (Vec3, f64),
    /// When the NPC next looks for a way round a jam.
    reconsider_at: f64,
    /// Whom the NPC last asked for room, and when.
    pub asked: Option<(EntityId, f64)>,
    pub setbacks: Setbacks,
    physics: Option<GamePhysics>,
    /// Whether the NPC stands in a queue.
    is_waiting: bool,
    /// Where the path ends, if the way on from there leads through an unloaded chunk.
    border: Option<Border>,
    /// Whether the last step was a plain walk towards a fixed goal that is still some way off.
    is_plain_walk: bool,
}

clone_in_place!(MoveRequest {
    goal,
    goal_age,
    gait,
    speed_limit,
    route,
    planned,
    reconsider_at,
    asked,
    setbacks,
    physics,
    is_waiting,
    border,
    is_plain_walk
});

/// How the NPC is to carry itself in a move.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub pace: Pace,
    pub water_pace: f32,
    /// Whether it faces the way that it goes, and so has to turn before it sets off.
    pub faces_forward: bool,
    /// Whether the move only takes it back to where it stood before it made room.
    pub is_making_room: bool,
    pub reversals: Reversals,
}

/// The result of following a path for one frame.
pub(super) struct MoveStep {
    pub stride: Stride,
    pub travel: Travel,
    /// The link that the NPC has just reached, if any.
    pub link: Option<Crossing>,
}

impl MoveRequest {
    pub fn new(goal: Goal, gait: Gait) -> Self {
        Self {
            goal,
            goal_age: 0.0,
            gait,
            speed_limit: None,
            route: Route::new(),
            planned: (goal.position(), 0.0),
            reconsider_at: 0.0,
            asked: None,
            setbacks: Setbacks::default(),
            physics: None,
            is_waiting: false,
            border: None,
            is_plain_walk: false,
        }
    }

    /// Changes the goal and the gait, and lifts any speed limit. A goal that is only seen to have moved gets its new
    /// path when that matters.
    pub fn redirect(&mut self, goal: Goal, gait: Gait) {
        let is_tracked = |goal: &Goal| goal.entity.is_some() || goal.keeps_pace;
        let is_same = is_tracked(&goal) && is_tracked(&self.goal) && goal.entity == self.goal.entity;
        if is_same && goal.is_moving() != self.goal.is_moving() {
            self.route.plan_update();
        } else if !is_same && self.goal.destination != goal.destination {
            self.route.plan_again();
        }
        if self.goal.position().distance(goal.position()) > 2.0 {
            self.setbacks = Setbacks::default();
        }
        self.is_plain_walk &= self.goal == goal && self.gait == gait;
        self.goal = goal;
        self.goal_age = 0.0;
        self.gait = gait;
        self.speed_limit = None;
    }

    /// Who was last in the way.
    pub fn blocker(&self) -> Option<EntityId> {
        self.setbacks.blocker
    }

    /// Goes straight on for one frame, if nothing has changed that could call for more. It is much quicker than a
    /// [`step`](Self::step), and can be done for about a tenth of a second after one.
    #[inline]
    pub fn coast(&mut self, turn: &Turn) -> Option<Stride> {
        if !self.is_plain_walk || self.speed_limit.is_some() || !self.route.is_current(turn) {
            return None;
        }
        let walker = self.route.walker.as_mut()?;
        if !walker.coast(turn.navmesh(), turn.dt) {
            return None;
        }
        self.goal_age += turn.dt;
        let stride = Stride::of(walker, false);
        Some(Stride { stop_distance: self.stop_distance(&self.goal), ..stride })
    }

    /// Follows the path for one frame, after searching for one if need be.
    pub fn step(&mut self, turn: &mut Turn, traveller: &mut Traveller, manner: &Manner) -> MoveStep {
        let goal = self.goal.reckoned(self.goal_age);
        self.goal_age += turn.dt;
        if turn.body.moved_by_game {
            self.physics.get_or_insert_with(|| GamePhysics::new(turn)).observe(turn);
        }
        self.route.resync(turn);
        self.keep_path_current(turn, traveller, &goal, manner);
        let mut mover = self.mover(turn, traveller, &goal, manner);
        let wait = self.wait_for_blocker(turn, &mover);
        if wait.is_some() {
            mover.max_speed = 0.0;
        }
        let Some(walker) = self.route.walker.as_mut().filter(|_| self.route.plan != PathState::Impossible) else {
            return MoveStep { stride: Stride::standing(turn.body.position), travel: Travel::Blocked, link: None };
        };
        walker.set_reversals(manner.reversals);
        let is_brought = self.physics.is_some_and(|physics| {
            physics.has_stopped() && walker.remaining().is_some_and(|remaining| physics.is_there(remaining))
        });
        let progress = if is_brought {
            walker.stop();
            Progress::Arrived
        } else {
            let near = solids_near(turn, turn.body.position, mover.radius + walker.search_gap(&mover, turn.dt));
            let avoided = near.filter(|other| Some(other.id) != goal.entity).map(neighbour);
            walker.step(turn.navmesh(), mover, turn.dt, avoided)
        };

        let is_hindered = walker.blocker().is_some();
        let stride = Stride::of(walker, manner.is_making_room || walker.is_making_room());
        let stride = Stride { stop_distance: self.stop_distance(&goal), ..stride };
        let mut step = MoveStep { stride, travel: Travel::Moving, link: None };
        let speed = manner.pace.speed;
        self.is_plain_walk = mover.max_speed == speed
            && matches!(self.route.end, PathEnd::Goal)
            && self.physics.is_none()
            && !goal.is_moving()
            && goal.position().distance(stride.position)
                > goal.destination.reach + turn.body.size.height + speed * COASTING_MARGIN;
        if is_hindered {
            self.ask_for_room(turn, &mover);
        }
        if goal.destination.reach > 0.0 && !goal.is_moving() {
            let feet = if turn.body.moved_by_game { turn.body.position } else { step.stride.position };
            if turn.world.terrain().is_in_reach(feet, turn.body.size, &goal.destination) {
                return MoveStep { travel: Travel::Arrived, ..step };
            }
        }
        if self.route.plan == PathState::Made {
            self.conclude(turn, wait.unwrap_or(progress), &mover, &mut step);
        }
        step
    }

    /// How far the NPC has to go until it stops, if it will. Metres.
    #[inline]
    fn stop_distance(&self, goal: &Goal) -> Option<f32> {
        let remaining = self.route.walker.as_ref().filter(|_| !goal.is_moving() && !goal.is_waypoint)?.remaining()?;
        let reach = if matches!(self.route.end, PathEnd::Goal) { goal.destination.reach } else { 0.0 };
        Some((remaining - reach).max(0.0))
    }

    /// Searches for a path if there is none, the goal has moved, or a jam or a queue is worth going round.
    fn keep_path_current(&mut self, turn: &mut Turn, traveller: &mut Traveller, goal: &Goal, manner: &Manner) {
        let from = turn.body.position;
        let speed = manner.pace.speed;
        let meeting_place = |turn: &Turn| goal.meeting_place(turn.navmesh(), from, speed);
        if self.route.plan == PathState::Made {
            let is_tracked = goal.entity.is_some() || goal.keeps_pace;
            if is_tracked && turn.has_been(UPDATE_EVERY, self.planned.1) {
                let tolerance = 0.1 + 0.1 * (from.distance(goal.position()) - goal.destination.reach).max(0.0);
                if meeting_place(turn).position.distance(self.planned.0) > tolerance {
                    self.route.plan_update();
                }
                self.planned.1 = turn.now();
            } else if self.route.queueing.should_reconsider(turn) {
                self.route.plan_again();
            } else if let Some(walker) = self.route.walker.as_ref().filter(|walker| walker.is_held_up())
                && turn.is_past(self.reconsider_at)
                && matches!(self.route.end, PathEnd::Goal)
            {
                self.reconsider_at = turn.next_period_start(JAM_CHECK_EVERY);
                self.route.plan_detour(jams_among(walker, solids_near(turn, from, JAM_RANGE).map(neighbour)));
            }
        }
        if self.route.plan == PathState::Needed {
            let destination = meeting_place(turn);
            self.planned = (destination.position, turn.now());
            let mut costs = LinkCosts::default();
            for &blocker in &self.setbacks.blockers {
                costs.add_jam(blocker);
            }
            self.border = turn.world.terrain().border_towards(from, turn.body.size.radius, &destination);
            let destination = self.border.map_or(destination, |border| Destination::new(border.exit, 0.0));
            self.route.search(turn, traveller, &destination, costs, speed);
        }
    }

    /// The NPC as the walker is to move it in this frame, at the speed that its goal, its queue and the ground allow.
    fn mover(&mut self, turn: &mut Turn, traveller: &Traveller, goal: &Goal, manner: &Manner) -> Mover {
        let body = turn.body;
        let Pace { agility, .. } = manner.pace;
        let mut mover = Mover::new(body.id.index() as u64, body.size.radius, 0.0).within(traveller.options.allowed());
        mover.agility = agility;
        mover.priority = if manner.is_making_room { MAKING_ROOM } else { body.priority };
        let Some(walker) = &mut self.route.walker else { return mover };
        let near = |point, range| solids_near(turn, point, range).map(neighbour);
        mover.goal = if goal.is_claimed { GoalState::Free } else { goal_state(walker, &mover, near) };
        let remaining = walker.remaining();
        let mut speed = manner.pace.speed;
        if let PathEnd::Link(crossing) = &self.route.end {
            let queueing = &mut self.route.queueing;
            // One who finds the link free needn't slow for a queue.
            let warning = 2.0 * (speed * turn.dt).max(LEAST_STEP) + body.velocity.length_squared() / agility.braking;
            let room = match remaining {
                Some(remaining) => queueing.room_ahead(turn, crossing, remaining, warning),
                None if queueing.is_admitted(turn) => f32::INFINITY,
                None => 0.0,
            };
            // A queue makes room, so that it never shuts in those who come off the link.
            self.is_waiting = room < if self.is_waiting { MOVING_UP } else { LEAST_STEP };
            if self.is_waiting {
                walker.make_room();
            } else {
                walker.stop_making_room();
                speed = speed.min(agility.speed_to_stop_in(room, turn.dt));
            }
        } else {
            speed = goal.speed_towards(walker, &manner.pace, turn.dt);
            if goal.is_moving() {
                mover.overrun = CHASING_OVERRUN;
            } else if goal.is_waypoint {
                mover.overrun = WAYPOINT_OVERRUN;
            }
        }
        speed = speed.min(self.speed_limit.unwrap_or(f32::MAX));
        if turn.navmesh().area_at(walker.at()) == Area::WATER {
            speed = speed.min(manner.pace.speed * manner.water_pace) * manner.water_pace.max(1.0);
        }
        if let Some((physics, remaining)) = self.physics.zip(remaining).filter(|_| !self.is_waiting) {
            let limit = physics.speed_limit(walker, remaining + mover.overrun);
            speed = if physics.is_there(remaining) && mover.overrun == 0.0 { 0.0 } else { speed.min(limit) };
        }
        if manner.faces_forward && !self.is_waiting {
            speed *= turning_pace(body, walker, speed);
        }
        mover.max_speed = speed;
        mover
    }

    /// Deals with how the walker's step went.
    fn conclude(&mut self, turn: &mut Turn, progress: Progress, mover: &Mover, step: &mut MoveStep) {
        let has_path = self.route.walker.as_ref().is_some_and(|walker| walker.path().is_some());
        let is_rolling = self.physics.is_some_and(|physics| !physics.has_stopped()) && mover.overrun == 0.0;
        match (progress, &self.route.end) {
            (_, PathEnd::Link(_)) if !has_path => self.wait_at_link(turn, step),
            // The NPC steps into the unloaded chunk, and goes on there as a dormant one.
            (Progress::Arrived, PathEnd::Goal) if let Some(border) = self.border => {
                step.stride = Stride::standing(border.entry);
                self.route.plan_again();
            }
            (Progress::Arrived, PathEnd::Goal) if self.goal.is_moving() || is_rolling => self.route.plan_update(),
            (Progress::Arrived, PathEnd::Goal) => step.travel = Travel::Arrived,
            (Progress::Arrived, PathEnd::Short(_)) if self.route.is_dead_end() => step.travel = Travel::Blocked,
            (Progress::Arrived, PathEnd::Short(_)) => self.route.plan_again(),
            (Progress::Stuck, PathEnd::Link(crossing)) if self.route.queueing.has_to_wait(turn) => {
                self.route.queueing.reach(crossing, LinkPhase::Waiting);
            }
            (Progress::Stuck, _) => step.travel = self.report_stuck(turn, mover),
            (Progress::Lost | Progress::Idle, _) => step.travel = self.add_setback(Setback::Slight),
            _ => {}
        }
    }

    /// Deals with an NPC that is as near to its link as others let it come. It gets on when its turn has come.
    fn wait_at_link(&mut self, turn: &Turn, step: &mut MoveStep) {
        let Route { end: PathEnd::Link(crossing), queueing, .. } = &mut self.route else { return };
        queueing.reach(crossing, LinkPhase::Waiting);
        if !queueing.is_admitted(turn) || step.stride.velocity.length() > BOARDING_SPEED {
            return;
        }
        let riders = turn.world.terrain().link(&crossing.link).filter(|link| link.is_lift).map(|link| link.capacity);
        let reach = BOARDING_RADII * turn.body.size.radius * (riders.unwrap_or(1) as f32).sqrt();
        if step.stride.position.distance(crossing.from) > reach {
            step.travel = self.add_setback(Setback::Slight);
        } else if riders.is_some() && !queueing.place(turn).is_some_and(|place| place.may_leave) {
            queueing.reach(crossing, LinkPhase::Aboard);
        } else {
            step.link = Some(Crossing::clone(crossing));
            // The walker's velocity is stale by the far end, so a new one is made there.
            self.route.walker = None;
            self.route.end = PathEnd::Goal;
            self.route.queueing = Queueing::default();
            self.route.plan_again();
            self.setbacks = Setbacks::default();
        }
    }

    /// Counts a setback and asks for a new path. Returns `Blocked` after too many without headway.
    pub fn add_setback(&mut self, setback: Setback) -> Travel {
        let remaining = self.route.walker.as_ref().and_then(Walker::remaining).unwrap_or(0.0);
        self.route.plan_again();
        if self.setbacks.add(setback, remaining) { Travel::Blocked } else { Travel::Moving }
    }
}

/// The share of its speed that an NPC may take, which is small while it is slow and has yet to turn to its way.
fn turning_pace(body: &Body, walker: &Walker, speed: f32) -> f32 {
    let is_setting_off = body.velocity.length_squared() < 0.25 * speed * speed && !walker.is_held_up();
    let Some(next) = walker.ahead().first().filter(|_| is_setting_off) else { return 1.0 };
    let way = (*next - body.position).xz().normalize_or(body.facing.xz());
    (1.0 + 2.0 * way.dot(body.facing.xz())).clamp(TURNING_PACE, 1.0)
}
