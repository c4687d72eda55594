//! An NPC that stands steps out of someone's way, and then goes back.

use super::goal::Goal;
use super::move_request::{Manner, MoveRequest};
use super::neighbours::solids_near;
use super::route::{PathState, Traveller};
use super::stride::Stride;
use crate::protocol::{Gait, Travel, Turn};
use crate::records::StandingPlaceRecord;
use greenroom_world::Body;
use greenroom_world::glam::Vec3;
use serde::{Deserialize, Serialize};

/// Within this distance of its place, an NPC sidesteps and keeps its facing. Metres.
const SIDESTEP: f32 = 1.0;
/// Two are inside each other within this share of the distance at which they touch.
const DEEP_OVERLAP: f32 = 0.9;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct MakingRoom {
    /// Where the NPC stood, and the way that it faced.
    pub post: StandingPlaceRecord,
    /// The move back there, which is `None` once the NPC has only to turn.
    pub way_back: Option<MoveRequest>,
}

impl MakingRoom {
    pub fn new(post: StandingPlaceRecord) -> Self {
        Self { post, way_back: Some(MoveRequest::new(Goal::at(post.position), Gait::Walk)) }
    }

    /// The step back of an NPC that has come to rest at `position` inside someone who stands, as when its quarry stops dead.
    pub fn out_of_overlap(turn: &Turn, position: Vec3) -> Option<Self> {
        let Body { id, size, facing, .. } = *turn.body;
        let is_inside = |other: &&Body| {
            other.id != id
                && other.velocity == Vec3::ZERO
                && other.position.distance(position) < DEEP_OVERLAP * (size.radius + other.size.radius)
        };
        let other = solids_near(turn, position, size.radius).filter(is_inside).min_by_key(|other| other.id)?;
        let away = (position - other.position).with_y(0.0).normalize_or(-facing);
        let clear = other.position + away * 1.1 * (size.radius + other.size.radius);
        let position = turn.navmesh().walk(turn.standing_place()?, clear).position();
        Some(Self::new(StandingPlaceRecord { position, facing }))
    }

    /// Keeps out of the way for a while from now on.
    pub fn renew(&mut self, turn: &Turn) {
        let route =
            &mut self.way_back.get_or_insert_with(|| MoveRequest::new(Goal::at(self.post.position), Gait::Walk)).route;
        route.resync(turn);
        if let Some(walker) = &mut route.walker {
            walker.brake();
            walker.make_room();
            // The way back is searched for when the walker has nothing left to do.
            route.plan = PathState::Made;
        }
    }

    /// Goes on for one frame. Returns the stride and the way to face, or `None` once it is over.
    pub fn advance(&mut self, turn: &mut Turn, traveller: &mut Traveller, manner: &Manner) -> Option<(Stride, Vec3)> {
        let Some(way_back) = &mut self.way_back else {
            let is_turning = manner.faces_forward && turn.body.facing.dot(self.post.facing) < 0.9999;
            return is_turning.then_some((Stride::standing(turn.body.position), self.post.facing));
        };
        if way_back.route.is_teleported(turn) {
            return None;
        }
        let step = way_back.step(turn, traveller, &Manner { faces_forward: false, ..*manner });
        let is_near = step.stride.position.distance(self.post.position) < SIDESTEP;
        if step.travel != Travel::Moving || step.link.is_some() {
            self.way_back = None;
        }
        Some((step.stride, if is_near { self.post.facing } else { step.stride.velocity }))
    }
}
