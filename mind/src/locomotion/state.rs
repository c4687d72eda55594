//! An NPC's locomotion: takes orders to move and to face, and turns them into a motion in each frame.

use super::link_traversal::LinkTraversal;
use super::move_request::{MoveRequest, MoveStep};
use super::settings::Movement;
use crate::base::turned;
use crate::protocol::{Event, Gait, Motion, PathReply, Travel, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::clone_in_place;
use greenroom_world::{EntityId, Name, NavMesh, NavPoint, PathOptions, Walker};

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
    /// The link that the NPC is on. It is crossed to its end even if the move is called off.
    pub(super) traversal: Option<LinkTraversal>,
    pub(super) options: PathOptions,
    /// The number of the latest request to the planner, by which a late answer to an earlier one is recognised.
    pub(super) tickets: u32,
    /// The point that the running action wants to face.
    pub focus: Option<Vec3>,
    /// Whether the pose or the orders have just changed, so that the next frame needs an update too.
    pub(super) pose_changed: bool,
}

clone_in_place!(Locomotion { movement, travel, request, traversal, options, tickets, focus, pose_changed });

impl Locomotion {
    /// Starts a move, or redirects the current one.
    pub fn go(&mut self, goal: Vec3, gait: Gait) {
        self.travel = Travel::Moving;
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
            request.receive(turn, reply);
        }
    }

    /// Notes that the game has taken the NPC across its link.
    pub fn finish_link(&mut self) {
        if let Some(traversal) = &mut self.traversal {
            traversal.finish();
        }
    }

    pub fn link(&self) -> Option<&Name> {
        self.traversal.as_ref().map(LinkTraversal::link)
    }

    /// The event that asked the game to take the NPC across its link, for as long as the game has yet to do so.
    pub fn awaited_crossing(&self, npc: EntityId) -> Option<Event> {
        let traversal = self.traversal.as_ref().filter(|traversal| !traversal.is_moving())?;
        Some(Event::LinkEntered {
            npc,
            link: traversal.link.clone(),
            from: traversal.from,
            to: traversal.to,
            duration: None,
        })
    }

    pub fn path(&self) -> &[Vec3] {
        self.request.as_ref().map_or(&[], MoveRequest::path)
    }

    pub fn walker(&self) -> Option<&Walker> {
        self.request.as_ref()?.walker.as_ref()
    }

    /// Whether locomotion needs an update in the next frame.
    pub fn is_busy(&self) -> bool {
        self.pose_changed || self.request.is_some() || self.traversal.as_ref().is_some_and(LinkTraversal::is_moving)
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
    }

    /// Steps as a reflex asks, no farther than the navmesh goes.
    pub fn recoil(&mut self, turn: &mut Turn, step: Vec3, gaze: Vec3) {
        let mesh = turn.navmesh();
        let from = turn.body.position;
        if let Some(request) = &mut self.request {
            request.resync(turn);
        }
        let start = if step != Vec3::ZERO && self.traversal.is_none() { mesh.nearest(from, REACH) } else { None };
        let slide =
            |start| mesh.slide(start, start.position() + step, self.options.allowed()).position() - start.position();
        let to = from + start.map_or(Vec3::ZERO, slide);
        self.emit_motion(turn, to, velocity_to(turn, to), gaze - from);
    }

    /// Advances along the link that the NPC is on, if any. Returns the new position and the velocity.
    fn cross_link(&mut self, turn: &Turn) -> Option<(Vec3, Vec3)> {
        let (to, done) = self.traversal.as_mut()?.advance(turn);
        let slides = self.traversal.as_ref().is_some_and(LinkTraversal::is_timed);
        if done {
            self.traversal = None;
        }
        Some((to, if slides { velocity_to(turn, to) } else { Vec3::ZERO }))
    }

    /// Advances along the path of the current move, if any. Returns the new position and the velocity.
    fn walk(&mut self, turn: &mut Turn) -> Option<(Vec3, Vec3)> {
        let MoveStep { position, velocity, travel, link } =
            self.request.as_mut()?.step(turn, &self.movement, &self.options, &mut self.tickets);
        self.traversal = link.and_then(|crossing| LinkTraversal::enter(turn, crossing));
        self.travel = travel;
        if travel != Travel::Moving {
            self.request = None;
        }
        Some((position, velocity))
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
