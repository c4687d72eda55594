//! Converts locomotion to and from its saved record.

use super::barred::Barred;
use super::move_request::MoveRequest;
use super::settings::Movement;
use super::state::Locomotion;
use crate::records::{LocomotionRecord, MoveRecord};
use greenroom_world::{NavMesh, PathOptions};
use serde::{Deserialize, Serialize};

/// What an exact save adds to the record: the path, the place on the navmesh and the state of avoidance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ExactLocomotion {
    #[serde(rename = "journey")]
    request: Option<MoveRequest>,
    tickets: u32,
    #[serde(rename = "stirring")]
    pose_changed: bool,
}

impl Locomotion {
    pub fn record(&self) -> LocomotionRecord {
        LocomotionRecord {
            travel: self.travel,
            request: self.request.as_ref().map(|request| MoveRecord {
                goal: request.goal,
                gait: request.gait,
                speed_limit: request.speed_limit,
            }),
            link: self.traversal.clone(),
            barred: self.barred.0.clone(),
            options: Some(self.options).filter(|options| *options != PathOptions::default()),
            focus: self.focus,
        }
    }

    pub fn exact(&self) -> ExactLocomotion {
        ExactLocomotion { request: self.request.clone(), tickets: self.tickets, pose_changed: self.pose_changed }
    }

    /// Rebuilds locomotion from its record. The record has no path, so a move that is under way searches again.
    pub fn restore(record: LocomotionRecord) -> Self {
        let request = record.request.map(|saved| {
            let mut request = MoveRequest::new(saved.goal, saved.gait);
            request.speed_limit = saved.speed_limit;
            request
        });
        Self {
            movement: Movement::default(),
            travel: record.travel,
            request,
            traversal: record.link,
            barred: Barred(record.barred),
            options: record.options.unwrap_or_default(),
            tickets: 0,
            focus: record.focus,
            pose_changed: true,
        }
    }

    pub fn restore_exact(&mut self, exact: ExactLocomotion) {
        self.request = exact.request;
        self.tickets = exact.tickets;
        self.pose_changed = exact.pose_changed;
    }
}

impl ExactLocomotion {
    /// Whether the saved move is safe to continue on `mesh`, the NPC's navmesh in this `version` of the terrain.
    pub fn is_sound(&self, mesh: &NavMesh, version: u64) -> bool {
        self.request.as_ref().is_none_or(|request| request.is_sound(mesh, version))
    }
}
