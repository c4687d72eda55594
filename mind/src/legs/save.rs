//! Locomotion to and from its record.

use super::{Journey, Legs, Passage};
use crate::records::{LinkTraversalRecord, LocomotionRecord, MoveRecord};
use greenroom_world::{NavMesh, PathOptions};
use serde::{Deserialize, Serialize};

/// What a record leaves out: the path, the place on the navmesh and the state of avoidance.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ExactLegs {
    journey: Option<Journey>,
    tickets: u32,
    stirring: bool,
}

impl Legs {
    pub fn record(&self) -> LocomotionRecord {
        LocomotionRecord {
            travel: self.travel,
            request: self.journey.as_ref().map(|it| MoveRecord {
                goal: it.goal,
                gait: it.gait,
                speed_limit: it.speed_limit,
            }),
            link: self.passage.clone().map(|Passage { link, from, to, duration, progress }| LinkTraversalRecord {
                link,
                from,
                to,
                duration,
                progress,
            }),
            options: Some(self.options).filter(|options| *options != PathOptions::default()),
            focus: self.focus,
        }
    }

    pub fn exact(&self) -> ExactLegs {
        ExactLegs { journey: self.journey.clone(), tickets: self.tickets, stirring: self.stirring }
    }

    /// A move that is under way plans its path again.
    pub fn restore(record: LocomotionRecord) -> Self {
        let journey = record.request.map(|request| {
            let mut journey = Journey::new(request.goal, request.gait);
            journey.speed_limit = request.speed_limit;
            journey
        });
        Self {
            travel: record.travel,
            journey,
            passage: record.link.map(|LinkTraversalRecord { link, from, to, duration, progress }| Passage {
                link,
                from,
                to,
                duration,
                progress,
            }),
            options: record.options.unwrap_or_default(),
            tickets: 0,
            focus: record.focus,
            stirring: true,
        }
    }

    pub fn restore_exact(&mut self, exact: ExactLegs) {
        self.journey = exact.journey;
        self.tickets = exact.tickets;
        self.stirring = exact.stirring;
    }
}

impl ExactLegs {
    /// Whether it can be walked on from, on the mesh that the NPC has in this `version` of the terrain.
    pub fn is_sound(&self, mesh: &NavMesh, version: u64) -> bool {
        self.journey.as_ref().is_none_or(|journey| journey.is_sound(mesh, version))
    }
}
