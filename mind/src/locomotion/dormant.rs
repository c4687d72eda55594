//! The locomotion of a dormant NPC. It follows a route at an even speed, avoids nobody, and queues for nothing.

use super::goal::Goal;
use super::link_traversal::may_unlock;
use super::move_request::MoveRequest;
use super::state::Locomotion;
use crate::base::NEVER;
use crate::protocol::trace::Detail;
use crate::protocol::{Gait, Motion, Travel, Turn};
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use greenroom_world::internal::{Leg, LegEnd, LegPlanner, TerrainInternals, WorldInternals};
use greenroom_world::{Body, Crossing, DoorState, LinkCosts, Snapshot, Unreachable};
use serde::{Deserialize, Serialize};

/// The most legs that an NPC begins in one tick.
const MAX_LEGS: usize = 8;
/// How long a link or a door takes that the game would otherwise have timed. Seconds.
const UNTIMED_LINK: f32 = 1.0;
/// A walk over the ground that ends this near to a route's line has kept to it. Metres.
const ON_ROUTE: f32 = 0.3;
/// A corner that is this near has been reached, whatever rounding says. Metres.
const SLACK: f32 = 0.01;

/// A dormant NPC has a tick before it has gone farther than this, and sees then whether its way is still free. Metres.
pub const MAX_DORMANT_STRIDE: f32 = 60.0;

/// All of a dormant NPC's locomotion.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct DormantLocomotion {
    /// When the NPC has its next tick.
    pub next_tick: f64,
    /// The time up to which the NPC has lived.
    pub time: f64,
    position: Vec3,
    facing: Vec3,
    /// The frame in which the position was worked out. Until that has ended, the body is behind.
    frame: u64,
    pub(super) walk: Option<TimedWalk>,
}

/// A move of a dormant NPC.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct TimedWalk {
    pub goal: Goal,
    pub gait: Gait,
    pub speed_limit: Option<f32>,
    /// The rest of the leg that the NPC is on. `None` when one has to be planned.
    pub leg: Option<Leg>,
    /// The time from which the NPC walks on from its position. It is still to come while the NPC sets off or is on a link.
    since: Option<f64>,
    /// Metres a second.
    speed: f32,
    /// The terrain's version that the leg was last checked against.
    version: u64,
}

impl TimedWalk {
    pub fn new(goal: Goal, gait: Gait, speed_limit: Option<f32>) -> Self {
        Self { goal, gait, speed_limit, leg: None, since: None, speed: 0.0, version: 0 }
    }

    /// Changes the goal and the gait, and lifts any speed limit.
    pub fn redirect(&mut self, goal: Goal, gait: Gait) {
        if self.goal.destination != goal.destination {
            self.leg = None;
        }
        self.goal = goal;
        self.gait = gait;
        self.speed_limit = None;
    }
}

impl DormantLocomotion {
    /// When the NPC comes to the end of its leg.
    pub fn arrival(&self) -> f64 {
        let Some(walk) = &self.walk else { return f64::INFINITY };
        let Some((leg, since)) = walk.leg.as_ref().zip(walk.since) else { return NEVER };
        let line = |(length, from): (f32, Vec3), &to: &Vec3| (length + from.distance(to), to);
        let (length, _) = leg.corners.iter().rev().fold((0.0, self.position), line);
        since + f64::from(length / walk.speed.max(f32::MIN_POSITIVE))
    }

    /// When the NPC's walk next needs a tick.
    pub fn wake_at(&self) -> f64 {
        let speed = self.walk.as_ref().map_or(0.0, |walk| walk.speed);
        self.arrival().min(self.time + f64::from(MAX_DORMANT_STRIDE / speed))
    }

    /// Where the NPC is by now. `None` if its body shows that, as when the game has put it somewhere.
    pub fn position_now(&self, world: &Snapshot, body: &Body) -> Option<Vec3> {
        if self.frame != world.frame() && self.position != body.position {
            return None;
        }
        let mut copy = self.clone();
        copy.follow_leg(world, world.time(), body.size.radius);
        Some(copy.position)
    }

    /// The rest of the NPC's leg.
    pub(super) fn path(&self) -> Vec<Vec3> {
        let Some(leg) = self.walk.as_ref().and_then(|walk| walk.leg.as_ref()) else { return Vec::new() };
        leg.points_from(self.position).collect()
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_walk_sound = |walk: &TimedWalk| walk.speed >= 0.0 && walk.since.is_none_or(f64::is_finite);
        self.path().iter().chain([&self.position, &self.facing]).all(|point| point.is_finite())
            && !self.next_tick.is_nan()
            && self.time.is_finite()
            && self.walk.as_ref().is_none_or(is_walk_sound)
    }

    /// Walks until the time `now`, or to the leg's end if that comes first. Returns what lies there if so.
    fn follow_leg(&mut self, world: &Snapshot, now: f64, radius: f32) -> Option<LegEnd> {
        let walk = self.walk.as_mut()?;
        let (leg, since) = walk.leg.as_mut().zip(walk.since.as_mut()).filter(|(_, since)| **since <= now)?;
        while let Some(&corner) = leg.corners.last() {
            let room = (now - *since).max(0.0) as f32 * walk.speed;
            let distance = self.position.distance(corner);
            self.facing = (corner - self.position).with_y(0.0).normalize_or(self.facing);
            if room + SLACK < distance {
                if room > 0.0 {
                    // The ground between two corners may rise and fall.
                    let on_line = self.position.move_towards(corner, room);
                    let on_ground = world.terrain().walk(self.position, on_line, radius);
                    self.position = on_ground.filter(|it| it.xz().distance(on_line.xz()) < ON_ROUTE).unwrap_or(on_line);
                }
                *since = now;
                return None;
            }
            *since = now.min(*since + f64::from(distance / walk.speed.max(f32::MIN_POSITIVE)));
            self.position = corner;
            leg.corners.pop();
        }
        Some(walk.leg.take()?.end)
    }

    /// Takes on the body's pose, and plans afresh if the game has put the NPC somewhere else.
    fn follow_body(&mut self, turn: &Turn) {
        if std::mem::replace(&mut self.frame, turn.world.frame()) == turn.world.frame() {
            return;
        }
        if let Some(walk) = self.walk.as_mut().filter(|_| self.position != turn.body.position) {
            walk.leg = None;
            walk.since = None;
        }
        self.position = turn.body.position;
        self.facing = turn.body.facing;
    }

    /// Drops the leg if a change to the terrain may have blocked what is left of it. The stage gives those near a change a
    /// tick at once, so the part that lies behind was walked while it was free.
    fn check_leg(&mut self, turn: &Turn) {
        let Some(walk) = &mut self.walk else { return };
        let terrain = turn.world.terrain();
        let version = std::mem::replace(&mut walk.version, terrain.version());
        walk.leg.take_if(|leg| terrain.may_block_path(version, leg.points_from(self.position), turn.body.size.radius));
    }
}

impl Locomotion {
    #[inline]
    pub fn is_dormant(&self) -> bool {
        self.dormant.is_some()
    }

    /// Keeps only the goal of any move. The first tick is at `next_tick`.
    pub fn start_dormant(&mut self, body: &Body, time: f64, next_tick: f64) {
        // One who is under way needn't set off again.
        let since = (body.velocity != Vec3::ZERO).then_some(time);
        let walk =
            self.request.take().map(|it| TimedWalk { since, ..TimedWalk::new(it.goal, it.gait, it.speed_limit) });
        let Body { position, facing, .. } = *body;
        self.dormant = Some(Box::new(DormantLocomotion { next_tick, time, position, facing, frame: u64::MAX, walk }));
        self.making_room = None;
        self.spare_request = None;
    }

    /// Makes an active NPC dormant. One that is on a link is put back where it got on.
    pub fn deactivate(&mut self, turn: &mut Turn) {
        let mut body = *turn.body;
        if let Some(traversal) = self.leave_link(turn, "it has become dormant") {
            body.position = traversal.from;
        }
        if turn.world.traffic().place_of(body.id).is_some() {
            turn.out.link_uses.push((body.id, None));
        }
        self.start_dormant(&body, turn.now(), NEVER);
        if let Some(dormant) = &mut self.dormant {
            dormant.frame = turn.world.frame();
        }
    }

    /// Makes a dormant NPC active. A move that is under way searches for its path again.
    pub fn reactivate(&mut self) {
        self.request = self.dormant.take().and_then(|dormant| dormant.walk).map(|walk| {
            let mut request = MoveRequest::new(walk.goal, walk.gait);
            request.speed_limit = walk.speed_limit;
            Box::new(request)
        });
        self.pose_changed = true;
    }

    /// Takes a dormant NPC along its way up to the present time, and returns its body as it is then.
    pub fn advance_dormant(&mut self, turn: &mut Turn) -> Body {
        let mut body = *turn.body;
        let Some(mut dormant) = self.dormant.take() else { return body };
        dormant.follow_body(turn);
        dormant.time = turn.now();
        for _ in 0..MAX_LEGS {
            let Some(walk) = &mut dormant.walk else { break };
            if walk.since.is_none() {
                walk.since = Some(turn.now() + f64::from(self.time_to_start_and_stop(turn, walk)));
            }
            if walk.leg.is_none() {
                walk.leg = Some(self.plan_leg(turn, dormant.position, &walk.goal));
                walk.speed = self.walking_speed(turn, walk);
                walk.version = turn.world.terrain().version();
            }
            let Some(end) = dormant.follow_leg(turn.world, turn.now(), body.size.radius) else { break };
            self.end_leg(turn, &mut dormant, end);
        }
        dormant.check_leg(turn);
        if let Some(walk) = &mut dormant.walk {
            walk.speed = self.walking_speed(turn, walk);
        }
        if let Some(point) = self.focus {
            dormant.facing = (point - dormant.position).with_y(0.0).normalize_or(dormant.facing);
        }

        body.position = dormant.position;
        body.facing = dormant.facing;
        body.stop();
        self.dormant = Some(dormant);
        body
    }

    /// Tells the game and the stage where a dormant NPC is, if its body doesn't show that.
    pub fn report_dormant_pose(&self, turn: &mut Turn) {
        let Some(dormant) = &self.dormant else { return };
        let body = turn.body;
        let was_active =
            body.velocity != Vec3::ZERO || body.desired_velocity != Default::default() || body.is_making_room;
        // A letter earlier in this frame may have had a motion of its own.
        turn.out.motions.pop_if(|motion| motion.npc == body.id);
        if was_active || dormant.position != body.position || dormant.facing != body.facing {
            turn.out.motions.push(Motion {
                position: dormant.position,
                facing: dormant.facing,
                ..Motion::at_rest(body)
            });
        }
    }

    /// The time that speeding up and braking add to an active NPC's move. A dormant one waits that long before it sets off. Seconds.
    fn time_to_start_and_stop(&self, turn: &Turn, walk: &TimedWalk) -> f32 {
        let agility = self.movement.pace(turn, walk.gait).agility;
        if walk.goal.is_waypoint { 0.0 } else { agility.time_to_start_and_stop(self.walking_speed(turn, walk)) }
    }

    fn walking_speed(&self, turn: &Turn, walk: &TimedWalk) -> f32 {
        self.movement.speed(turn, walk.gait).min(walk.speed_limit.unwrap_or(f32::MAX))
    }

    fn plan_leg(&mut self, turn: &mut Turn, from: Vec3, goal: &Goal) -> Leg {
        let mut costs = LinkCosts::default();
        self.barred.apply(turn, &mut costs);
        let leg = LegPlanner {
            terrain: turn.world.terrain(),
            finder: &mut turn.out.paths.borrow_mut(),
            size: turn.body.size,
            options: &self.options,
            costs: &costs,
            may_unlock: &|door| may_unlock(turn, door),
        }
        .plan(from, &goal.destination);

        turn.trace_move(None, |names| Detail::Path {
            npc: names.me(),
            length_m: leg.as_ref().map(|leg| leg.corners.windows(2).map(|line| line[0].distance(line[1])).sum()),
            unreachable: if let Some(Leg { end: LegEnd::Short(why), .. }) = leg { why } else { None },
        });
        leg.unwrap_or(Leg { corners: Vec::new(), end: LegEnd::Short(None) })
    }

    fn end_leg(&mut self, turn: &mut Turn, dormant: &mut DormantLocomotion, end: LegEnd) {
        match end {
            LegEnd::Goal => self.travel = Travel::Arrived,
            LegEnd::Short(Some(Unreachable::Barred)) if self.barred.try_again(turn.now()) => {}
            LegEnd::Short(_) => {
                self.travel = Travel::Blocked;
                let goal = dormant.walk.as_ref().map(|walk| walk.goal.destination).unwrap_or_default();
                self.report_blocked(turn, dormant.position, &goal, None);
            }
            LegEnd::Border(entry) => dormant.position = entry,
            LegEnd::Link(crossing) => {
                let since = dormant.walk.as_mut().and_then(|walk| walk.since.as_mut());
                if let Some((seconds, since)) = self.time_to_cross(turn, &crossing).zip(since) {
                    *since += f64::from(seconds);
                    dormant.position = crossing.to;
                }
            }
        }
        if self.travel != Travel::Moving {
            dormant.walk = None;
        }
    }

    /// How long a link or a door takes. `None` if it is gone, closed, or locked to the NPC. Seconds.
    fn time_to_cross(&mut self, turn: &mut Turn, crossing: &Crossing) -> Option<f32> {
        let terrain = turn.world.terrain();
        let Some(door) = terrain.door(&crossing.link) else {
            let link = terrain.link(&crossing.link).filter(|link| link.enabled)?;
            turn.trace_move(None, |names| Detail::Link { npc: names.me(), link: crossing.link.clone() });
            return Some(link.duration.unwrap_or(UNTIMED_LINK));
        };
        if door.state == DoorState::Locked && !may_unlock(turn, door) {
            self.turn_back_at_door(turn, crossing.link.clone());
            return None;
        }
        Some(door.opening_time.unwrap_or(UNTIMED_LINK))
    }
}
