//! How aware an NPC is of someone, and how it came to know of something.

use greenroom_world::Name;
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
    /// The NPC saw the subject.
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

impl MemoryKind {
    pub(crate) fn is_sight(&self) -> bool {
        matches!(self, Self::Seen | Self::SeenDead)
    }
}
