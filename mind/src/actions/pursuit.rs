//! Going to a place or after a body until it is in reach, which every action with a goal shares.

use super::waiting::{sleep_for, until_next_poll};
use crate::base::Reference;
use crate::eval::Situation;
use crate::locomotion::Goal;
use crate::protocol::trace::Blocker;
use crate::protocol::{Gait, Status, Travel};
use crate::task::Context;
use greenroom_world::Destination;
use greenroom_world::glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

/// The gap that is left to an entity that is walked up to. Metres.
const CONTACT_GAP: f32 = 0.4;
/// A goal that has moved this far since its move ended is gone after again. Metres.
const NEW_PLACE: f32 = 0.3;

/// Walks after a goal. It holds the place that it last gave to locomotion.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Pursuit(pub Option<Vec3>);

impl Pursuit {
    /// Does one tick of the pursuit. It succeeds when the goal is in reach, or when a move there arrives.
    pub fn step(&mut self, npc: &mut Context, goal: Goal, gait: Gait) -> Status {
        let Destination { position, reach, .. } = goal.destination;
        if reach > 0.0 && npc.is_in_reach(&goal.destination) {
            self.0 = None;
            npc.halt();
            return Status::Succeeded;
        }
        let gap = position.xz().distance(npc.body().position.xz()) - reach;
        match self.keep_after(npc, goal, gait) {
            Status::Running if reach > 0.0 && gap < 1.0 => sleep_for(npc, 0.0),
            Status::Running => until_next_poll(npc),
            status => status,
        }
    }

    /// Tells locomotion where the goal is now. It is done when the move has ended, and the goal is still where it was.
    pub fn keep_after(&mut self, npc: &mut Context, goal: Goal, gait: Gait) -> Status {
        let Destination { position, reach, .. } = goal.destination;
        let travel = npc.travel();
        let is_tracked = goal.entity.is_some() || goal.keeps_pace;
        let gap = position.distance(npc.body().position) - reach;
        let tolerance = if travel == Travel::Moving { NEW_PLACE + 0.1 * gap.max(0.0) } else { NEW_PLACE };
        let has_moved = self.0.is_none_or(|old| old.distance(position) > tolerance);
        if has_moved || (is_tracked && travel == Travel::Moving) {
            self.0 = Some(position);
            npc.go(goal, gait);
        } else if travel != Travel::Moving {
            return (travel == Travel::Arrived).into();
        }
        Status::Running
    }
}

/// A situation's target as a goal, where the NPC believes it to be. A body is in reach from `reach` metres, or from as near as the two
/// can comfortably stand.
pub(super) fn goal_for(situation: &Situation, reach: f32) -> Option<Goal> {
    let feet = situation.target_spot()?.feet;
    let mut goal = Goal { destination: Destination::new(feet, reach), ..Goal::default() };
    if let Some(body) = situation.target().and_then(|id| situation.world().body(id)) {
        let size = situation.seeming_body(body).size;
        goal.destination.reach = reach.max(size.radius + situation.body().size.radius + CONTACT_GAP);
        goal.destination.height = size.height;
        goal.entity = Some(body.id);
        // Of someone whom it has lost sight of, the NPC knows only where it last was.
        let is_known = situation.perception_of_target().is_none_or(|perception| perception.has_in_sight(body));
        goal.velocity = if is_known { body.velocity } else { Vec3::ZERO };
    }
    Some(goal)
}

/// What keeps the NPC from coming within `reach` metres of what an argument stands for.
pub(super) fn move_blocker(situation: &Situation, to: &Reference, reach: f32) -> Option<Blocker> {
    situation.missing(to).or_else(|| situation.path_blocker(&goal_for(&situation.about(to)?, reach)?.destination))
}
