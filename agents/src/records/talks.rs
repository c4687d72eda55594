//! Conversations, and the replies to what players type.

use crate::ReplyId;
use greenroom_mind::{Cue, trace::TraceId};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TalksRecord {
    /// Oldest first.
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
    /// It has no script.
    pub is_free: bool,
    /// The NPC attends.
    pub has_begun: bool,
    /// One of the two has been taken out.
    pub is_deserted: bool,
    pub script: Option<ScriptRecord>,
    /// What the game is to answer, and when a timed line ends by itself.
    pub asked: Option<(Cue, f64)>,
    /// The persona that the NPC speaks in.
    pub persona: Option<Name>,
    /// What was said before the NPC had turned to listen.
    pub unheard: Vec<(ReplyId, String)>,
    /// The last words, until they have had an outcome.
    pub last_heard: Option<ReplyId>,
    pub heard_at: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ScriptRecord {
    /// The dialogue runner's own `Saved`, which has its own version. As JSON, a build without that runner can read it too.
    pub place: serde_json::Value,
    /// The actions of its node that have yet to begin.
    pub queue: Vec<Name>,
    /// The NPC is running one.
    pub is_performing: bool,
}

/// For an NPC and a speaker, what each last said in turn.
pub(crate) type History = ((EntityId, EntityId), Vec<(String, String)>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct RepliesRecord {
    /// Those that the game is waiting for.
    pub open: Vec<ReplyRecord>,
    /// With the pair that talked last at the back.
    pub histories: Arc<VecDeque<History>>,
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
