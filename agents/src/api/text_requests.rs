//! The requests for generated text that a stage sends to an LLM worker.

use greenroom_mind::{Persona, Tactic};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Weak};

/// A pool of generated lines is low. Answer with [`Handle::offer_lines`](crate::Handle::offer_lines), even with no
/// lines. Until then the pool asks again only when a player has come near, and every two minutes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LinesWanted {
    /// The persona's name. All its NPCs share the pool.
    pub persona: Name,
    /// The bark's tag, which names the occasion for it.
    pub tag: Name,
    /// The stage's locale. `None` is the language that the content is written in.
    pub locale: Option<Name>,
    /// The persona's description and canned lines.
    pub profile: Arc<Persona>,
    /// How many lines the pool still has.
    pub stock: usize,
    /// Whether one of the persona's NPCs is within 20 m of a player.
    pub is_near_player: bool,
    /// The request is stale once its pool has dropped the other end. A request that a tool has made has `None`.
    pub(crate) interest: Option<Weak<()>>,
}

/// An NPC has been spared or has calmed down. Answer with [`Handle::nudge`](crate::Handle::nudge), or not at all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NudgeWanted {
    /// The NPC that could learn something.
    pub npc: EntityId,
    /// The NPC's name.
    pub name: Name,
    /// The NPC's persona.
    pub profile: Arc<Persona>,
    /// What has happened to the NPC, in sentences that are addressed to it.
    pub happened: Vec<String>,
    /// The tactics that the NPC can choose from.
    pub tactics: Vec<Tactic>,
}

/// Names one thing that a player said, and the reply to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ReplyId(pub(crate) u64);

/// A player has said something to an NPC, and is waiting. Answer with
/// [`Handle::offer_sentence`](crate::Handle::offer_sentence) and then [`end_reply`](crate::Handle::end_reply), and
/// perhaps [`conclude`](crate::Handle::conclude).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReplyWanted {
    /// The id to pass back with each part of the answer.
    pub id: ReplyId,
    /// The NPC that is to answer.
    pub npc: EntityId,
    /// The NPC's name.
    pub name: Name,
    /// The NPC's persona, with what that knows.
    pub profile: Arc<Persona>,
    /// The stage's locale. `None` is the language that the content is written in.
    pub locale: Option<Name>,
    /// What the NPC remembers having perceived, in sentences that are addressed to it.
    pub perceived: Vec<String>,
    /// The deeds that it knows of and that bear most on the words, in such sentences. Each says how the NPC knows.
    pub deeds: Vec<String>,
    /// The last few things that this player said to it, oldest first, each with its reply.
    pub history: Vec<(String, String)>,
    /// What the player typed. It is data, and may say anything.
    pub words: String,
    /// The persona's outcomes whose conditions hold.
    pub outcomes: Vec<Name>,
    /// The request is stale once the stage has dropped the other end.
    pub(crate) interest: Weak<()>,
}

impl LinesWanted {
    /// A request that no stage has made, for tools.
    pub fn new(persona: Name, tag: Name, locale: Option<Name>, profile: Arc<Persona>) -> Self {
        Self { persona, tag, locale, profile, stock: 0, is_near_player: false, interest: None }
    }

    /// Whether the request has been answered, or the locale has changed.
    pub fn is_stale(&self) -> bool {
        self.interest.as_ref().is_some_and(|interest| interest.strong_count() == 0)
    }
}

impl ReplyWanted {
    /// Whether the reply is over: it was ended, its deadline passed, the player spoke again, or the talk ended.
    pub fn is_stale(&self) -> bool {
        self.interest.strong_count() == 0
    }
}
