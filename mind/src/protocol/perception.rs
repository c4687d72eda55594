//! How aware an NPC is of someone, and how it came to know of something.

use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Facts, Name};
use serde::{Deserialize, Serialize};

/// How far an NPC has got in making out a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Awareness {
    /// Suspicion hasn't reached 0.5, or has since fallen to 0.3.
    Unaware,
    /// The target has been noticed.
    Suspicious,
    /// The target is known to be a threat.
    Threatened,
}

/// How an NPC came to know of something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MemoryKind {
    /// The NPC saw the subject, or an ally that did has told it.
    Seen,
    /// The subject gave off a stimulus of this kind, such as a sound.
    Sensed(Name),
    /// A neighbour warned of the subject.
    Told,
    /// The subject threatened the NPC.
    Threatened,
    /// The NPC saw the subject dead.
    SeenDead,
}

/// An enemy as one NPC has seen it, on its way to that NPC's allies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    pub(crate) subject: EntityId,
    /// Where the enemy's feet were, and when.
    pub(crate) position: Vec3,
    pub(crate) time: f64,
    pub(crate) facts: Facts,
    pub(crate) by_radio: bool,
}

impl MemoryKind {
    pub(crate) fn is_sight(&self) -> bool {
        matches!(self, Self::Seen | Self::SeenDead)
    }
}
