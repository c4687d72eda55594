//! A short line that an NPC calls out.

use crate::base::TraceId;
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// A short line that an NPC calls out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Bark {
    /// The id of the bark's record in the trace.
    pub id: TraceId,
    /// Who speaks.
    pub npc: EntityId,
    /// The persona that the NPC speaks in.
    pub persona: Name,
    /// The occasion for the line, such as `startled`.
    pub tag: Name,
    /// The words.
    pub text: Name,
    /// How long the NPC speaks. Seconds. It comes from the canned line, even when that was replaced.
    pub duration: f32,
    /// Whether a language model wrote the words.
    pub generated: bool,
}
