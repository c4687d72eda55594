//! Converts locomotion to and from its saved record.

use super::barred::Barred;
use super::dangers::Dangers;
use super::dormant::DormantLocomotion;
use super::goal::Goal;
use super::making_room::MakingRoom;
use super::move_request::MoveRequest;
use super::state::Locomotion;
use crate::records::{LocomotionRecord, MoveRecord};
use greenroom_world::internal::Reversals;
use greenroom_world::{NavMesh, PathOptions};
use serde::{Deserialize, Serialize};

/// What an exact save adds to the record: the path, the place on the navmesh and the state of avoidance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ExactLocomotion {
    request: Option<Box<MoveRequest>>,
    dormant: Option<Box<DormantLocomotion>>,
    making_room: Option<Box<MakingRoom>>,
    tickets: u32,
    pose_changed: bool,
    reversals: Reversals,
    moved_at: f64,
}

impl Locomotion {
    pub fn record(&self) -> LocomotionRecord {
        let active = self.request.as_ref().map(|request| (request.goal, request.gait, request.speed_limit));
        let timed = self.dormant.as_ref().and_then(|dormant| dormant.walk.as_ref());
        let request = active.or(timed.map(|walk| (walk.goal, walk.gait, walk.speed_limit)));
        LocomotionRecord {
            travel: self.travel,
            request: request.map(|(goal, gait, speed_limit)| MoveRecord {
                goal: goal.position(),
                reach: goal.destination.reach,
                gait,
                speed_limit,
            }),
            link: self.traversal.as_deref().cloned(),
            post: self.making_room.as_ref().map(|making_room| making_room.post),
            barred: self.barred.0.to_vec(),
            dangers: self.dangers.0.to_vec(),
            options: Some(self.options).filter(|options| *options != PathOptions::default()),
            focus: self.focus,
        }
    }

    pub fn exact(&self) -> ExactLocomotion {
        ExactLocomotion {
            request: self.request.clone(),
            dormant: self.dormant.clone(),
            making_room: self.making_room.clone(),
            tickets: self.tickets,
            pose_changed: self.pose_changed,
            reversals: self.reversals,
            moved_at: self.moved_at,
        }
    }

    /// Rebuilds locomotion from its record. The record has no path, so a move that is under way searches again.
    pub fn restore(record: LocomotionRecord) -> Self {
        let request = record.request.map(|saved| {
            let mut goal = Goal::at(saved.goal);
            goal.destination.reach = saved.reach;
            let mut request = MoveRequest::new(goal, saved.gait);
            request.speed_limit = saved.speed_limit;
            Box::new(request)
        });
        Self {
            movement: Default::default(),
            travel: record.travel,
            request,
            spare_request: None,
            dormant: None,
            traversal: record.link.map(Box::new),
            making_room: record.post.map(|post| Box::new(MakingRoom::new(post))),
            barred: Barred(record.barred.into()),
            dangers: Dangers(record.dangers.into()),
            options: record.options.unwrap_or_default(),
            tickets: 0,
            focus: record.focus,
            pose_changed: true,
            reversals: Reversals::default(),
            moved_at: 0.0,
        }
    }

    pub fn restore_exact(&mut self, exact: ExactLocomotion) {
        self.request = exact.request;
        self.dormant = exact.dormant;
        self.making_room = exact.making_room;
        self.tickets = exact.tickets;
        self.pose_changed = exact.pose_changed;
        self.reversals = exact.reversals;
        self.moved_at = exact.moved_at;
    }
}

impl ExactLocomotion {
    /// Whether the saved move is safe to continue on `mesh`, the NPC's navmesh in this `version` of the terrain.
    pub fn is_sound(&self, mesh: &NavMesh, version: u64) -> bool {
        let way_back = self.making_room.iter().flat_map(|making_room| &making_room.way_back);
        self.request.as_deref().into_iter().chain(way_back).all(|request| request.route.is_sound(mesh, version))
            && self.dormant.as_ref().is_none_or(|dormant| dormant.is_sound())
    }
}
