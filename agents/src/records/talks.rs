//! The stored form of conversations, and of the replies to what players type.

use crate::api::ReplyId;
use greenroom_mind::{Cue, trace::TraceId};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TalksRecord {
    /// The conversations that are under way, oldest first.
    pub open: Vec<TalkRecord>,
    /// The last number that was given to a conversation, a cue or a reply.
    pub serial: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TalkRecord {
    pub serial: u64,
    pub npc: EntityId,
    pub with: EntityId,
    pub conversation: Option<Name>,
    pub is_timed: bool,
    pub range: Option<f32>,
    pub cause: Option<TraceId>,
    /// Whether this is free talk, which has no script.
    pub is_free: bool,
    /// Whether the NPC has turned to listen.
    pub has_begun: bool,
    /// Whether one of the two has been taken out.
    pub is_deserted: bool,
    pub script: Option<ScriptRecord>,
    /// What the game is to answer, and when a timed line ends by itself.
    pub asked: Option<(Cue, f64)>,
    /// The persona that the NPC speaks in.
    pub persona: Option<Name>,
    /// What was said before the NPC had turned to listen.
    pub unheard: Vec<(ReplyId, String)>,
    /// The player's last words, until they have had an outcome.
    pub last_heard: Option<ReplyId>,
    pub heard_at: f64,
}

/// A conversation's place in its script.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ScriptRecord {
    /// The dialogue runner's own `Saved`, which has its own version. As JSON, a build without that runner can read it
    /// too.
    pub place: serde_json::Value,
    /// The actions of the current node that have yet to begin.
    pub queue: Vec<Name>,
    /// Whether the NPC is running one of the node's actions.
    pub is_performing: bool,
}

/// An NPC and a speaker, and the last few things that the speaker said, each with its reply.
pub(crate) type TalkHistory = ((EntityId, EntityId), Vec<(String, String)>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RepliesRecord {
    /// The replies that the game is waiting for.
    pub open: Vec<ReplyRecord>,
    /// What each pair has said, with the pair that talked last at the back.
    pub histories: Arc<VecDeque<TalkHistory>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ReplyRecord {
    pub id: ReplyId,
    pub npc: EntityId,
    pub with: EntityId,
    /// What the player said.
    pub words: String,
    pub persona: Option<Name>,
    pub outcomes: Vec<Name>,
    pub cause: Option<TraceId>,
    /// The sentences of the reply that the game has had.
    pub shown: Vec<String>,
}
