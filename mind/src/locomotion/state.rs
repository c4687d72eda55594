//! An NPC's locomotion: takes orders to move and to face, and turns them into a motion in each frame.

use super::barred::Barred;
use super::dangers::Dangers;
use super::dormant::{DormantLocomotion, TimedWalk};
use super::goal::Goal;
use super::link_traversal::{CrossingStep, LinkTraversal, may_unlock};
use super::making_room::MakingRoom;
use super::move_request::{Manner, MoveRequest, MoveStep};
use super::route::{PathState, Traveller, moving_walker};
use super::settings::Movement;
use super::stride::Stride;
use crate::base::address_range;
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Gait, PathReply, Travel, Turn};
use crate::records::{DangerRecord, StandingPlaceRecord};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::internal::{Reversals, WorldInternals, clone_in_place};
use greenroom_world::{Agility, Crossing, DoorState, EntityId, Mover, Name, NavMesh, NavPoint, PathOptions, Walker};
use std::sync::Arc;

/// How far from the navmesh an NPC or its goal may be. Metres.
pub(crate) const REACH: f32 = 2.0;

/// What is left of the step back that a reflex takes.
pub(crate) struct Recoil {
    pub step: Vec3,
    /// The top speed. Metres a second.
    pub speed: f32,
    /// The NPC may speed up and brake at this rate, even if its own is less. Metres a second squared.
    pub acceleration: f32,
}

/// Where an NPC is going and what it is facing.
#[derive(Debug, Default)]
// The fields are kept in this order, with those that most ticks read first, for `Mind::prefetch_hints`.
#[repr(C)]
pub(crate) struct Locomotion {
    /// What a dormant NPC has in place of a move request and a link traversal.
    pub dormant: Option<Box<DormantLocomotion>>,
    /// The speeds of the NPC's archetype.
    pub movement: Arc<Movement>,
    /// The current move of an active NPC, which exists exactly while `travel` is `Moving`.
    pub(super) request: Option<Box<MoveRequest>>,
    /// The last move, whose memory the next one takes over.
    pub(super) spare_request: Option<Box<MoveRequest>>,
    /// The link that the NPC is on. It is crossed to its end even if the move ends, unless the game calls it off.
    pub(super) traversal: Option<Box<LinkTraversal>>,
    /// What the NPC does when it has been asked for room. A move ends that.
    pub(super) making_room: Option<Box<MakingRoom>>,
    pub(super) barred: Barred,
    pub dangers: Dangers,
    pub(super) moved_at: f64,
    /// The point that the running action wants to face.
    pub focus: Option<Vec3>,
    /// When the NPC last reversed, as of the time `moved_at`. This outlasts a move, so that new goals can't shake it.
    pub(super) reversals: Reversals,
    /// The number of the latest request to the planner, by which a late answer to an earlier one is recognised.
    pub(super) tickets: u32,
    pub(super) options: PathOptions,
    /// How the current or last move stands.
    pub travel: Travel,
    /// Whether the pose or the orders have just changed, so that the next frame needs an update too.
    pub(super) pose_changed: bool,
}

clone_in_place!(Locomotion {
    movement,
    travel,
    request,
    spare_request,
    dormant,
    traversal,
    making_room,
    barred,
    dangers,
    options,
    tickets,
    focus,
    pose_changed,
    reversals,
    moved_at
});

impl Locomotion {
    /// Starts a move, or redirects the current one.
    pub fn go(&mut self, goal: Goal, gait: Gait) {
        if std::mem::replace(&mut self.travel, Travel::Moving) != Travel::Moving {
            self.barred.begin_move();
        }
        self.making_room = None;
        if let Some(dormant) = &mut self.dormant {
            return dormant.walk.get_or_insert_with(|| TimedWalk::new(goal, gait, None)).redirect(goal, gait);
        }
        let new_request = || match self.spare_request.take() {
            Some(mut spare) => {
                *spare = MoveRequest::new(goal, gait);
                spare
            }
            None => Box::new(MoveRequest::new(goal, gait)),
        };
        self.request.get_or_insert_with(new_request).redirect(goal, gait);
    }

    /// Heads for the place that one second at this velocity leads to.
    pub fn steer(&mut self, mesh: &NavMesh, start: NavPoint, velocity: Vec3) {
        let ahead = mesh.slide(start, start.position() + velocity, self.options.allowed());
        self.go(Goal::at(ahead.position()), Gait::Run);
        self.limit_speed(velocity.length());
    }

    /// Keeps the current move to a speed, until it is redirected. Metres a second.
    pub fn limit_speed(&mut self, speed: f32) {
        if let Some(request) = &mut self.request {
            request.speed_limit = Some(speed);
        } else if let Some(walk) = self.timed_walk() {
            walk.speed_limit = Some(speed);
        }
    }

    /// Steps out of the way of those who pass, unless the NPC is going somewhere anyway.
    pub fn make_room(&mut self, turn: &Turn) {
        if self.request.is_none() && self.traversal.is_none() && !self.is_dormant() {
            let post = StandingPlaceRecord { position: turn.body.position, facing: turn.body.facing };
            self.making_room.get_or_insert_with(|| Box::new(MakingRoom::new(post))).renew(turn);
        }
    }

    pub fn is_making_room(&self) -> bool {
        self.making_room.is_some()
    }

    pub fn halt(&mut self) {
        self.travel = Travel::Idle;
        self.end_request();
        if let Some(dormant) = &mut self.dormant {
            dormant.walk = None;
        }
        self.pose_changed = true;
    }

    fn end_request(&mut self) {
        if let Some(request) = self.request.take() {
            self.spare_request = Some(request);
        }
    }

    fn timed_walk(&mut self) -> Option<&mut TimedWalk> {
        self.dormant.as_mut()?.walk.as_mut()
    }

    pub fn face(&mut self, point: Option<Vec3>) {
        self.focus = point.filter(|point| point.is_finite());
        self.pose_changed = true;
    }

    pub fn set_options(&mut self, options: PathOptions) {
        self.options = options;
        if let Some(request) = &mut self.request {
            request.route.plan_again();
        } else if let Some(walk) = self.timed_walk() {
            walk.leg = None;
        }
    }

    /// Learns of a danger, which every path from now on goes round.
    pub fn avoid(&mut self, danger: DangerRecord, now: f64) {
        if self.dangers.add(danger, now)
            && let Some(request) = &mut self.request
        {
            request.route.plan_again();
        }
    }

    /// Prepares for the NPC's return after it was taken out. The terrain may have changed and the NPC may be somewhere
    /// else, so its link and its path no longer hold.
    pub fn come_back(&mut self) {
        self.traversal = None;
        self.making_room = None;
        self.pose_changed = true;
        if let Some(request) = &mut self.request {
            request.route.plan_again();
        }
    }

    /// Takes the planner's answer, unless it is to an earlier request.
    pub fn receive_path(&mut self, turn: &mut Turn, reply: &PathReply) {
        let Self { request, making_room, options, barred, dangers, tickets, .. } = self;
        let way_back = making_room.as_mut().and_then(|making_room| making_room.way_back.as_mut());
        if reply.ticket == *tickets
            && let Some(request) = request.as_deref_mut().or(way_back)
        {
            request.route.receive(turn, reply, &mut Traveller { options, barred, dangers, tickets });
        }
    }

    /// Notes that the game has taken the NPC across its link.
    pub fn finish_link(&mut self) {
        if let Some(traversal) = &mut self.traversal {
            traversal.finish();
        }
    }

    /// Sends the NPC back from its link, and keeps its paths off that for a while.
    pub fn refuse_link(&mut self, turn: &mut Turn) {
        if let Some(traversal) = &self.traversal {
            self.barred.add(traversal.link.clone(), turn.now());
            self.call_off(turn, "the game has refused it");
        }
    }

    /// Calls the NPC off its link if it has yet to leave the ground.
    pub fn stop_waiting(&mut self, turn: &mut Turn, reason: &'static str) {
        if self.traversal.as_deref().is_some_and(LinkTraversal::is_waiting) {
            self.call_off(turn, reason);
        }
    }

    /// Calls the NPC off its link, and tells the game. If it is in mid-air, it goes back to where it got on.
    pub fn call_off(&mut self, turn: &mut Turn, reason: &'static str) {
        let is_in_mid_air = !turn.navmesh().contains(turn.body.position, 0.05);
        let left = self.leave_link(turn, reason);
        self.traversal = left.filter(|_| is_in_mid_air).map(|left| Box::new(left.turned_back()));
    }

    pub fn link(&self) -> Option<&Name> {
        self.traversal.as_ref().map(|traversal| &traversal.link)
    }

    /// The event that asked the game to take the NPC across its link, for as long as the game has yet to do so.
    pub fn awaited_crossing(&self, npc: EntityId) -> Option<Event> {
        self.traversal.as_ref()?.awaited(npc)
    }

    pub fn path(&self) -> Vec<Vec3> {
        match (&self.request, &self.dormant) {
            (Some(request), _) => request.route.path().to_vec(),
            (None, dormant) => dormant.as_ref().map(|dormant| dormant.path()).unwrap_or_default(),
        }
    }

    /// The addresses at which the current move is kept.
    pub fn request_memory(&self) -> std::ops::Range<usize> {
        self.request.as_deref().map_or(0..0, address_range)
    }

    pub fn walker(&self) -> Option<&Walker> {
        self.request.as_ref()?.route.walker.as_ref()
    }

    /// Whether the NPC has somewhere to go, and isn't on a link.
    pub fn is_walking(&self) -> bool {
        self.request.is_some() && self.link().is_none()
    }

    /// Whether locomotion needs an update in the next frame.
    pub fn is_busy(&self) -> bool {
        self.pose_changed || self.request.is_some() || self.traversal.is_some() || self.making_room.is_some()
    }

    /// Moves and turns for one frame. `gaze` overrides where the NPC would face.
    pub fn advance(&mut self, turn: &mut Turn, gaze: Option<Vec3>) {
        let from = turn.body.position;
        let focus = gaze.or(self.focus);
        let (stride, heading) = match self.cross_link(turn).or_else(|| self.walk(turn, focus.is_none())) {
            Some(stride) => (stride, heading_of(&stride, from)),
            None => self.stand_aside(turn, focus.is_none()).unwrap_or_else(|| (self.brake(turn), Vec3::ZERO)),
        };
        self.finish_frame(turn, &stride, focus.map_or(heading, |point| point - from));
    }

    /// Takes one frame of the step that a reflex asks for, no farther than the navmesh goes. Returns how far the NPC has
    /// moved.
    pub fn recoil(&mut self, turn: &mut Turn, recoil: Recoil, gaze: Vec3) -> Vec3 {
        let from = turn.body.position;
        let own = self.movement.pace(turn, Gait::Run).agility;
        // A step that almost fits ends as the NPC brakes after the pose.
        let needed =
            if recoil.acceleration > 1.25 * own.acceleration.min(own.braking) { recoil.acceleration } else { 0.0 };
        let braking = own.braking.max(needed);
        let agility = Agility::new(own.acceleration.max(needed), braking, 0.0);
        // A walk plans its stop with half of the braking, and a flinch with all of it.
        let before_stop = Agility::new(braking, 2.0 * braking, 0.0).speed_to_stop_in(recoil.step.length(), turn.dt);
        let stride = match self.traversal {
            Some(_) => Stride::standing(from),
            None => self.drive(turn, recoil.step.normalize_or_zero() * recoil.speed.min(before_stop), agility),
        };
        self.finish_frame(turn, &stride, gaze - from);
        stride.velocity.with_y(0.0) * turn.dt
    }

    /// Takes one frame of coming to a stop. A move that is under way goes on from there later.
    pub fn stand(&mut self, turn: &mut Turn) {
        let stride = self.brake(turn);
        self.finish_frame(turn, &stride, Vec3::ZERO);
    }

    /// Brakes to a stop, or stands.
    fn brake(&mut self, turn: &Turn) -> Stride {
        if turn.body.velocity == Vec3::ZERO {
            return Stride::standing(turn.body.position);
        }
        let stride = self.drive(turn, Vec3::ZERO, self.movement.pace(turn, Gait::Run).agility);
        if stride.velocity == Vec3::ZERO && self.request.is_none() {
            self.making_room = MakingRoom::out_of_overlap(turn, stride.position).map(Box::new);
        }
        stride
    }

    /// Moves with no path, at a velocity that goes towards `wanted`.
    fn drive(&mut self, turn: &Turn, wanted: Vec3, agility: Agility) -> Stride {
        let body = turn.body;
        let standing = Stride::standing(body.position);
        if wanted == Vec3::ZERO && body.velocity == Vec3::ZERO {
            return standing;
        }
        let Some(place) = turn.standing_place() else { return standing };
        let mut mover = Mover::new(0, body.size.radius, 0.0).within(self.options.allowed());
        mover.agility = agility;
        let mut walker = moving_walker(turn, place);
        walker.set_reversals(self.reversals_by_now(turn));
        walker.drive(turn.navmesh(), &mover, wanted, turn.dt);
        // A move that a reflex has paused goes on from here.
        let way_back = self.making_room.as_mut().and_then(|making_room| making_room.way_back.as_mut());
        if let Some(request) = self.request.as_deref_mut().or(way_back) {
            request.route.resync(turn);
            if let Some(own) = &mut request.route.walker {
                own.place(walker.at());
                own.set_velocity(walker.velocity());
            }
        }
        Stride::of(&walker, false)
    }

    /// Advances along the link that the NPC is on, if any.
    fn cross_link(&mut self, turn: &mut Turn) -> Option<Stride> {
        let traversal = self.traversal.as_ref()?;
        if traversal.is_left(turn) {
            self.leave_link(turn, "it has been put elsewhere");
        } else if let Some(reason) = traversal.hindrance(turn) {
            self.call_off(turn, reason);
        }
        let pace = self.movement.pace(turn, self.request.as_ref().map_or(Gait::Walk, |request| request.gait));
        let CrossingStep { mut position, velocity, is_over } = self.traversal.as_mut()?.advance(turn, &pace);
        if is_over {
            // An obstacle may have come to stand on the far end meanwhile, or the ground there may have gone.
            let Some(place) = turn.world.terrain().standing_place(position, turn.body.size.radius) else {
                return Some(Stride::standing(self.go_back(turn).unwrap_or(position)));
            };
            self.traversal = None;
            position = place.position();
        }
        Some(Stride::unhindered(position, velocity))
    }

    /// Calls the NPC off a link that leads nowhere any more. Returns where it got on, unless that has no ground either.
    fn go_back(&mut self, turn: &mut Turn) -> Option<Vec3> {
        let from = self.leave_link(turn, "its far end has no ground")?.from;
        let place = turn.world.terrain().standing_place(from, turn.body.size.radius);
        if place.is_none() {
            turn.trace_move(None, |names| Detail::Displaced { npc: names.me(), distance_m: None });
            turn.emit(Event::GroundLost { npc: turn.me.id, position: turn.body.position });
        }
        place.map(|place| place.position())
    }

    /// Takes the NPC off its link where it is, and tells the game.
    pub(super) fn leave_link(&mut self, turn: &mut Turn, reason: &'static str) -> Option<LinkTraversal> {
        let traversal = *self.traversal.take()?;
        let link = &traversal.link;
        turn.trace_move(None, |names| Detail::LinkCancelled {
            npc: names.me(),
            link: link.clone(),
            reason: Name::literal(reason),
        });
        turn.emit(Event::LinkCancelled { npc: turn.me.id, link: link.clone() });
        self.pose_changed = true;
        Some(traversal)
    }

    /// Advances along the path of the current move, if any.
    fn walk(&mut self, turn: &mut Turn, faces_forward: bool) -> Option<Stride> {
        if let Some(stride) = self.request.as_mut()?.coast(turn) {
            return Some(stride);
        }
        let manner = self.manner(turn, self.request.as_ref()?.gait, faces_forward);
        let Self { request, options, barred, dangers, tickets, .. } = self;
        let request = request.as_mut()?;
        if dangers.remove_ended(turn.now()) {
            request.route.plan_again();
        }
        let MoveStep { stride, travel, link } =
            request.step(turn, &mut Traveller { options, barred, dangers, tickets }, &manner);
        let has_no_path = request.route.plan == PathState::Impossible;
        if travel == Travel::Blocked {
            let by = request.blocker();
            let goal = request.goal.destination;
            self.report_blocked(turn, stride.position, &goal, by);
        }
        self.traversal = link.and_then(|crossing| self.enter_link(turn, crossing, stride.position)).map(Box::new);
        self.travel = travel;
        if travel != Travel::Moving {
            self.end_request();
        }
        // A move that fails for want of a path leaves the NPC to brake.
        (!has_no_path).then_some(stride)
    }

    /// Goes on making room, if the NPC has been asked to. Returns the stride and the way to face.
    fn stand_aside(&mut self, turn: &mut Turn, faces_forward: bool) -> Option<(Stride, Vec3)> {
        self.making_room.as_ref()?;
        let manner = self.manner(turn, Gait::Walk, faces_forward);
        let Self { making_room, options, barred, dangers, tickets, .. } = self;
        let result = making_room.as_mut()?.advance(turn, &mut Traveller { options, barred, dangers, tickets }, &manner);
        if result.is_none() {
            self.making_room = None;
        }
        result
    }

    fn manner(&self, turn: &Turn, gait: Gait, faces_forward: bool) -> Manner {
        let Self { movement, making_room, .. } = self;
        let is_making_room = making_room.is_some();
        Manner {
            pace: movement.pace(turn, gait),
            water_pace: movement.water_pace,
            faces_forward,
            is_making_room,
            reversals: self.reversals_by_now(turn),
        }
    }

    fn reversals_by_now(&self, turn: &Turn) -> Reversals {
        let mut reversals = self.reversals;
        reversals.note(Vec2::ZERO, (turn.now() - self.moved_at) as f32);
        reversals
    }

    /// Gets on a link or opens a door, from `position`. Returns `None` if it is gone, or is locked to the NPC.
    fn enter_link(&mut self, turn: &mut Turn, crossing: Crossing, position: Vec3) -> Option<LinkTraversal> {
        let terrain = turn.world.terrain();
        let Some(door) = terrain.door(&crossing.link) else {
            let link = terrain.link(&crossing.link).filter(|link| link.enabled)?;
            return Some(LinkTraversal::enter(turn, crossing, position, link));
        };
        match door.state {
            DoorState::Open => None,
            DoorState::Locked if !may_unlock(turn, door) => {
                self.turn_back_at_door(turn, crossing.link);
                None
            }
            _ => Some(LinkTraversal::open(turn, crossing, position, door)),
        }
    }

    /// Tells the game of a door that the NPC has found locked, and keeps its paths off that for a while.
    pub(super) fn turn_back_at_door(&mut self, turn: &mut Turn, door: Name) {
        turn.trace_move(None, |names| Detail::Door { npc: names.me(), door: door.clone(), locked: true });
        turn.emit(Event::DoorLocked { npc: turn.me.id, door: door.clone() });
        self.barred.add(door, turn.now());
    }

    /// Tells the stage which link the NPC uses or queues for, if its record says otherwise.
    #[inline]
    fn report_link_use(&self, turn: &mut Turn) {
        let queued = || self.request.as_ref()?.route.queueing.usage.clone();
        let usage = self.traversal.as_deref().map(LinkTraversal::usage).or_else(queued);
        if usage.as_ref() != turn.world.traffic().place_of(turn.me.id).map(|place| &place.usage) {
            turn.out.link_uses.push((turn.me.id, usage));
        }
    }

    /// Tells the game and the stage what has come of this frame.
    fn finish_frame(&mut self, turn: &mut Turn, stride: &Stride, heading: Vec3) {
        self.reversals.note(stride.velocity.xz(), (turn.now() - self.moved_at) as f32);
        self.moved_at = turn.now();
        let is_active = stride.emit(turn, heading, self.movement.turn_speed);
        self.pose_changed = is_active || (self.pose_changed && turn.dt == 0.0);
        self.report_link_use(turn);
    }
}

/// The way that an NPC faces when it takes a stride `from` a place. One that is slow or jostled faces where it wants to go.
fn heading_of(stride: &Stride, from: Vec3) -> Vec3 {
    /// The speed at which its velocity counts for as much as its wish. Metres a second.
    const BRISK: f32 = 0.4;
    let desired = stride.desired_velocity.normalize_or_zero() * BRISK;
    if stride.is_making_room {
        stride.next_corner.map_or(Vec3::ZERO, |corner| corner - from)
    } else if stride.velocity == Vec3::ZERO && stride.desired_velocity == Default::default() {
        Vec3::ZERO
    } else {
        stride.velocity + Vec3::new(desired.x, 0.0, desired.y)
    }
}
