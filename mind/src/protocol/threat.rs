//! Threats to an NPC, and the ways in which it learns of them.

use crate::base::TraceId;
use greenroom_world::EntityId;
use greenroom_world::glam::Vec3;
use serde::{Deserialize, Serialize};

/// Someone is aiming at an NPC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Threat {
    /// Who aims.
    pub by: EntityId,
    /// Where the aim comes from.
    pub position: Vec3,
}

impl Threat {
    /// An aim by `by` from `position`.
    pub fn new(by: EntityId, position: impl Into<Vec3>) -> Self {
        Self { by, position: position.into() }
    }
}

/// How a threat became known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ThreatSource {
    /// The NPC was aimed at.
    Raycast,
    /// The NPC saw a drawn weapon, an attack or an enemy.
    Perception,
    /// The NPC was hurt, or heard something frightening.
    Stimulus,
}

impl ThreatSource {
    /// The words that stand between the NPC and the threat in a sentence of the trace.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Raycast => "is aimed at by",
            Self::Perception => "sees a threat in",
            Self::Stimulus => "is startled by",
        }
    }
}

/// A threat of any source, as the parts of a mind pass it on.
#[derive(Clone, Copy)]
pub(crate) struct ThreatEvent {
    pub by: Option<EntityId>,
    pub position: Vec3,
    pub source: ThreatSource,
    pub cause: Option<TraceId>,
}
