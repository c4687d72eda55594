//! What a conversation and its NPC tell each other.

use super::dialogue::TalkEnding;
use crate::base::TraceId;
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// What a conversation wants of its NPC.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DialogueRequest {
    /// The NPC is to stop, and face this entity.
    Attend(EntityId),
    /// The NPC is to run a dialogue effect that takes time, given as the dialogue spells it.
    Perform(Name),
    /// The NPC is to turn to whoever speaks.
    Face(EntityId),
    /// The conversation is over.
    Release,
}

/// What the NPC tells its conversation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DialogueReply {
    /// The NPC has stopped what it was doing, and speaks in this persona.
    Attending(Option<Name>),
    /// The NPC wants to host a scene. This belongs to no conversation yet, so its serial number is 0.
    #[expect(missing_docs, reason = "the fields are those of the action `start_scene`")]
    StartScene { scene: Name, host: EntityId, with: EntityId, cause: Option<TraceId> },
    /// The effect has ended, well or not.
    Performed,
    /// The NPC has broken off, or won't begin. The id is that of the trace record which caused this.
    Left(TalkEnding, Option<TraceId>),
}
