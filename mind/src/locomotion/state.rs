//! An NPC's locomotion: takes orders to move and to face, and turns them into a motion in each frame.

use super::barred::Barred;
use super::link_traversal::{CrossingStep, LinkTraversal, may_unlock};
use super::move_request::{MoveRequest, MoveStep, Traveller};
use super::settings::Movement;
use crate::base::turned;
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Gait, Motion, PathReply, Travel, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::{WorldInternals, clone_in_place};
use greenroom_world::{Crossing, DoorState, EntityId, Name, NavMesh, NavPoint, PathOptions, Walker};

/// How far from the navmesh an NPC or its goal may be. Metres.
pub(crate) const REACH: f32 = 2.0;

/// Where an NPC is going and what it is facing.
#[derive(Debug, Default)]
pub(crate) struct Locomotion {
    /// The speeds of the NPC's archetype.
    pub movement: Movement,
    /// How the current or last move stands.
    pub travel: Travel,
    /// The current move, which exists exactly while `travel` is `Moving`.
    pub(super) request: Option<MoveRequest>,
    /// The link that the NPC is on. It is crossed to its end even if the move ends, unless the game calls it off.
    pub(super) traversal: Option<LinkTraversal>,
    pub(super) barred: Barred,
    pub(super) options: PathOptions,
    /// The number of the latest request to the planner, by which a late answer to an earlier one is recognised.
    pub(super) tickets: u32,
    /// The point that the running action wants to face.
    pub focus: Option<Vec3>,
    /// Whether the pose or the orders have just changed, so that the next frame needs an update too.
    pub(super) pose_changed: bool,
}

clone_in_place!(Locomotion { movement, travel, request, traversal, barred, options, tickets, focus, pose_changed });

impl Locomotion {
    /// Starts a move, or redirects the current one.
    pub fn go(&mut self, goal: Vec3, gait: Gait) {
        self.travel = Travel::Moving;
        if self.request.is_none() {
            self.barred.begin_move();
        }
        self.request.get_or_insert_with(|| MoveRequest::new(goal, gait)).redirect(goal, gait);
    }

    /// Heads for the place that one second at this velocity leads to.
    pub fn steer(&mut self, mesh: &NavMesh, start: NavPoint, velocity: Vec3) {
        self.go(mesh.slide(start, start.position() + velocity, self.options.allowed()).position(), Gait::Run);
        if let Some(request) = &mut self.request {
            request.speed_limit = Some(velocity.length());
        }
    }

    pub fn halt(&mut self) {
        self.travel = Travel::Idle;
        self.request = None;
        self.pose_changed = true;
    }

    pub fn face(&mut self, point: Option<Vec3>) {
        self.focus = point.filter(|point| point.is_finite());
        self.pose_changed = true;
    }

    pub fn set_options(&mut self, options: PathOptions) {
        self.options = options;
        if let Some(request) = &mut self.request {
            request.plan_again();
        }
    }

    /// Prepares for the NPC's return after it was taken out. The terrain may have changed and the NPC may be somewhere
    /// else, so its link and its path no longer hold.
    pub fn come_back(&mut self) {
        self.traversal = None;
        self.pose_changed = true;
        if let Some(request) = &mut self.request {
            request.plan_again();
        }
    }

    /// Takes the planner's answer, unless it is to an earlier request.
    pub fn receive_path(&mut self, turn: &mut Turn, reply: &PathReply) {
        if reply.ticket == self.tickets
            && let Some(request) = &mut self.request
        {
            request.receive(turn, reply, &mut self.barred);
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
        if self.traversal.as_ref().is_some_and(LinkTraversal::is_waiting) {
            self.call_off(turn, reason);
        }
    }

    /// Calls the NPC off its link, and tells the game. If it is in mid-air, it goes back to where it got on.
    pub fn call_off(&mut self, turn: &mut Turn, reason: &'static str) {
        let is_in_mid_air = !turn.navmesh().contains(turn.body.position, 0.05);
        let left = self.leave_link(turn, reason);
        self.traversal = left.filter(|_| is_in_mid_air).map(LinkTraversal::turned_back);
    }

    pub fn link(&self) -> Option<&Name> {
        self.traversal.as_ref().map(|traversal| &traversal.link)
    }

    /// The event that asked the game to take the NPC across its link, for as long as the game has yet to do so.
    pub fn awaited_crossing(&self, npc: EntityId) -> Option<Event> {
        self.traversal.as_ref()?.awaited(npc)
    }

    pub fn path(&self) -> &[Vec3] {
        self.request.as_ref().map_or(&[], MoveRequest::path)
    }

    pub fn walker(&self) -> Option<&Walker> {
        self.request.as_ref()?.walker.as_ref()
    }

    /// Whether locomotion needs an update in the next frame.
    pub fn is_busy(&self) -> bool {
        self.pose_changed || self.request.is_some() || self.traversal.is_some()
    }

    /// Follows the path for one frame. `gaze` overrides where the NPC would face.
    pub fn advance(&mut self, turn: &mut Turn, gaze: Option<Vec3>) {
        let from = turn.body.position;
        let (to, velocity) = self.cross_link(turn).or_else(|| self.walk(turn)).unwrap_or((from, Vec3::ZERO));
        let heading = match gaze.or(self.focus) {
            Some(point) => point - from,
            None if velocity == Vec3::ZERO => to - from,
            None => velocity,
        };
        self.emit_motion(turn, to, velocity, heading);
        self.report_link_use(turn);
    }

    /// Steps as a reflex asks, no farther than the navmesh goes.
    pub fn recoil(&mut self, turn: &mut Turn, step: Vec3, gaze: Vec3) {
        let mesh = turn.navmesh();
        let from = turn.body.position;
        if let Some(request) = &mut self.request {
            request.resync(turn);
        }
        let start = if step != Vec3::ZERO && self.traversal.is_none() { turn.standing_place() } else { None };
        let slide =
            |start| mesh.slide(start, start.position() + step, self.options.allowed()).position() - start.position();
        let to = from + start.map_or(Vec3::ZERO, slide);
        self.emit_motion(turn, to, velocity_to(turn, to), gaze - from);
        self.report_link_use(turn);
    }

    /// Advances along the link that the NPC is on, if any. Returns the new position and the velocity.
    fn cross_link(&mut self, turn: &mut Turn) -> Option<(Vec3, Vec3)> {
        let traversal = self.traversal.as_ref()?;
        if traversal.is_left(turn) {
            self.leave_link(turn, "it has been put elsewhere");
        } else if let Some(reason) = traversal.hindrance(turn) {
            self.call_off(turn, reason);
        }
        let speed = self.movement.speed(turn, self.request.as_ref().map_or(Gait::Walk, |request| request.gait));
        let CrossingStep { mut position, is_moving, is_over } = self.traversal.as_mut()?.advance(turn, speed);
        if is_over {
            // An obstacle may have come to stand on the far end meanwhile, or the ground there may have gone.
            let Some(place) = turn.world.terrain().standing_place(position, turn.body.size.radius) else {
                return Some((self.go_back(turn).unwrap_or(position), Vec3::ZERO));
            };
            self.traversal = None;
            position = place.position();
        }
        Some((position, if is_moving { velocity_to(turn, position) } else { Vec3::ZERO }))
    }

    /// Calls the NPC off a link that leads nowhere any more. Returns where it got on, unless that has no ground either.
    fn go_back(&mut self, turn: &mut Turn) -> Option<Vec3> {
        let from = self.leave_link(turn, "its far end has no ground")?.from;
        let place = turn.world.terrain().standing_place(from, turn.body.size.radius);
        if place.is_none() {
            turn.trace(None, None, |names| Detail::Displaced { npc: names.me(), distance_m: None });
            turn.emit(Event::GroundLost { npc: turn.me.id, position: turn.body.position });
        }
        place.map(|place| place.position())
    }

    /// Takes the NPC off its link where it is, and tells the game.
    fn leave_link(&mut self, turn: &mut Turn, reason: &'static str) -> Option<LinkTraversal> {
        let traversal = self.traversal.take()?;
        let link = &traversal.link;
        turn.trace(None, None, |names| Detail::LinkCancelled {
            npc: names.me(),
            link: link.clone(),
            reason: Name::literal(reason),
        });
        turn.emit(Event::LinkCancelled { npc: turn.me.id, link: link.clone() });
        self.pose_changed = true;
        Some(traversal)
    }

    /// Advances along the path of the current move, if any. Returns the new position and the velocity.
    fn walk(&mut self, turn: &mut Turn) -> Option<(Vec3, Vec3)> {
        let Self { movement, options, barred, tickets, .. } = self;
        let MoveStep { position, velocity, travel, link } =
            self.request.as_mut()?.step(turn, &mut Traveller { movement, options, barred, tickets });
        self.traversal = link.and_then(|crossing| self.enter_link(turn, crossing, position));
        self.travel = travel;
        if travel != Travel::Moving {
            self.request = None;
        }
        Some((position, velocity))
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
                turn.trace(None, None, |names| Detail::Door {
                    npc: names.me(),
                    door: crossing.link.clone(),
                    locked: true,
                });
                turn.emit(Event::DoorLocked { npc: turn.me.id, door: crossing.link.clone() });
                self.barred.add(crossing.link, turn.now());
                None
            }
            _ => Some(LinkTraversal::open(turn, crossing, position, door)),
        }
    }

    /// Tells the stage which link the NPC uses or queues for, if its record says otherwise.
    #[inline]
    fn report_link_use(&self, turn: &mut Turn) {
        let queued = || self.request.as_ref()?.queueing.usage.clone();
        let usage = self.traversal.as_ref().map(LinkTraversal::usage).or_else(queued);
        if usage.as_ref() != turn.world.traffic().place_of(turn.me.id).map(|place| &place.usage) {
            turn.out.link_uses.push((turn.me.id, usage));
        }
    }

    /// Turns towards `heading`, and tells the game of the new pose if it differs from the body's.
    fn emit_motion(&mut self, turn: &mut Turn, to: Vec3, velocity: Vec3, heading: Vec3) {
        let body = turn.body;
        let dt = turn.dt;
        let facing = turned(body.facing, heading, self.movement.turn_speed * dt);
        let position = if body.moved_by_game { body.position } else { to };
        let changed = position != body.position || facing != body.facing || velocity != Vec3::ZERO;
        if changed || body.velocity != Vec3::ZERO {
            turn.out.motions.push(Motion { npc: body.id, position, facing, velocity });
        }
        self.pose_changed = changed || (self.pose_changed && dt == 0.0);
    }
}

/// The velocity that takes the NPC to a point in this turn.
pub(super) fn velocity_to(turn: &Turn, to: Vec3) -> Vec3 {
    if turn.dt > 0.0 { (to - turn.body.position) / turn.dt } else { Vec3::ZERO }
}
