//! What a move does about those who stand in its way: it asks for room, plans round them, waits, or gives up.

use super::move_request::{MoveRequest, UPDATE_EVERY};
use super::neighbours::{neighbour, solids_near};
use super::route::PathState;
use super::setbacks::Setback;
use crate::protocol::trace::Detail;
use crate::protocol::{Event, NpcMessage, Travel, Turn};
use greenroom_world::glam::{Vec2, Vec3, Vec3Swizzles};
use greenroom_world::internal::{GOAL_CROWD, JAM_RANGE, is_in_passage, jams_among, should_ask_for_room};
use greenroom_world::{Body, BodyKind, Mover, Progress};

/// How often an NPC that waits for a blocker is stuck again. Seconds.
const WAITING_TIME: f32 = 3.0;

impl MoveRequest {
    /// Asks whoever stands in the walker's way to make room, if their priority allows.
    pub(super) fn ask_for_room(&mut self, turn: &mut Turn, mover: &Mover) {
        let Some((walker, blocker)) = self.route.walker.as_ref().zip(self.find_blocker(turn, mover)) else { return };
        let has_asked = self.asked.is_some_and(|(id, at)| id == blocker.id && !turn.has_been(UPDATE_EVERY, at));
        if may_be_asked(turn, blocker) && !has_asked && should_ask_for_room(walker, mover) {
            self.asked = Some((blocker.id, turn.now()));
            let is_urgent = self.setbacks.blocker == Some(blocker.id) || bars_passage(turn, blocker);
            turn.send(blocker.id.into(), NpcMessage::MakeRoom { is_urgent }, None);
        }
    }

    /// How the move stands, if the NPC has to wait before someone who bars its only way.
    pub(super) fn wait_for_blocker(&mut self, turn: &Turn, mover: &Mover) -> Option<Progress> {
        let since = self.setbacks.waiting_since?;
        if self.route.plan != PathState::Made {
            return Some(Progress::Moving);
        }
        let here = turn.body.position;
        let is_ahead = |blocker: &&Body| {
            let offset = (blocker.position - here).xz();
            let ahead = self.route.walker.as_ref().map_or(&[][..], |walker| walker.ahead());
            let onwards = ahead.iter().find(|point| point.distance(here) > offset.length()).or(ahead.last());
            blocker.velocity == Vec3::ZERO
                && offset.length() < mover.search_radius()
                && onwards
                    .is_some_and(|point| (*point - here).xz().normalize_or_zero().dot(offset.normalize_or_zero()) > 0.3)
        };
        if self.setbacks.blocker.and_then(|id| turn.world.body(id)).filter(is_ahead).is_none() {
            self.setbacks.waiting_since = None;
            return None;
        }
        Some(if turn.has_been(WAITING_TIME, since) { Progress::Stuck } else { Progress::Moving })
    }

    /// Tells the game that the NPC gets nowhere, and who is in its way. Returns `Blocked` if it gives up.
    pub(super) fn report_stuck(&mut self, turn: &mut Turn, mover: &Mover) -> Travel {
        let here = turn.body.position;
        let near = || solids_near(turn, here, 2.0 * mover.radius).filter(|other| other.id != turn.me.id);
        let awaited = self.setbacks.waiting_since.and(self.setbacks.blocker).and_then(|id| turn.world.body(id));
        let standing = awaited.or_else(|| self.find_blocker(turn, mover));
        let nearest = near().min_by_key(|other| (other.position.distance(here).to_bits(), other.id));
        let is_queueing = near().any(|other| other.desired_velocity != Vec2::ZERO);
        let by = standing.or(nearest).map(|body| body.id);
        turn.trace_move(by, |names| Detail::Stuck { npc: names.me(), by: by.map(|id| names.of(id)) });
        turn.emit(Event::Stuck { npc: turn.me.id, by });
        self.setbacks.blocker = by;

        let in_passage = standing.filter(|blocker| bars_passage(turn, blocker));
        self.setbacks.waiting_since = in_passage.filter(|blocker| !may_be_asked(turn, blocker)).map(|_| turn.now());
        // One who stands in the open round the goal is no reason to take another door.
        let is_far_from_goal = |blocker: &&Body| blocker.position.distance(self.goal.position()) > GOAL_CROWD;
        let avoided = in_passage.or(standing.filter(is_far_from_goal));
        let is_slight = avoided.map_or(is_queueing, |blocker| self.setbacks.avoid(blocker, mover.radius));
        let travel = self.add_setback(if is_slight { Setback::Slight } else { Setback::Stuck });
        if let Some(walker) = self.route.walker.as_ref().filter(|_| standing.is_none()) {
            self.route.plan_detour(jams_among(walker, solids_near(turn, here, JAM_RANGE).map(neighbour)));
        }
        travel
    }

    fn find_blocker<'a>(&self, turn: &Turn<'a>, mover: &Mover) -> Option<&'a Body> {
        let index = self.route.walker.as_ref()?.blocker()?;
        solids_near(turn, turn.body.position, mover.search_radius()).find(|other| other.id.index() as u64 == index)
    }
}

fn may_be_asked(turn: &Turn, blocker: &Body) -> bool {
    blocker.kind == BodyKind::Npc && blocker.priority <= turn.body.priority
}

/// Whether a body stands in a door or a narrow passage, or just before one.
fn bars_passage(turn: &Turn, blocker: &Body) -> bool {
    let mesh = turn.navmesh();
    let radius = turn.body.size.radius.max(blocker.size.radius);
    mesh.nearest(blocker.position, radius).is_some_and(|place| is_in_passage(mesh, place, radius))
}
