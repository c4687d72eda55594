//! The stored form of conversations, and of the replies to what players type.

use crate::api::ReplyId;
use greenroom_mind::TalkEnding;
use greenroom_mind::internal::Interruption;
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
    #[serde(default)]
    pub cast: CastRecord,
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

/// The NPCs that a talk holds beside its host. In a scene the host is among them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CastRecord {
    pub members: Vec<MemberRecord>,
    /// The actor that is played by whoever the talk is held with, if that isn't `player`.
    pub speaker: Option<Name>,
    /// The optional roles that nobody could fill.
    pub unfilled: Vec<Name>,
    /// Who has the line that is being spoken, or had the last.
    pub speaking: Option<EntityId>,
    /// How long the talk waits for someone. Seconds.
    pub patience: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MemberRecord {
    pub id: EntityId,
    /// The number by which this NPC and the talk know each other.
    pub serial: u64,
    /// The actor that it plays, unless it is the host or whoever the talk is held with.
    pub role: Option<Name>,
    pub when_interrupted: Interruption,
    pub is_optional: bool,
    pub attendance: Attendance,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Attendance {
    Present,
    /// The NPC is on its way, or is to be asked again at a time. If it isn't there by `until`, that is this `ending`.
    Awaited {
        until: f64,
        ask_at: Option<f64>,
        ending: TalkEnding,
    },
    Gone,
}
