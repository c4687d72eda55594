//! How a game describes a conversation to begin, and sees one that is under way.

use greenroom_mind::{Line, Menu};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// A conversation to begin.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Talk {
    pub(crate) npc: EntityId,
    pub(crate) with: EntityId,
    pub(crate) conversation: Option<Name>,
    pub(crate) is_timed: bool,
    pub(crate) range: Option<f32>,
}

impl Talk {
    /// `speaker`, usually a player, talks to an NPC, in the conversation that the NPC's `conversation` fact names.
    pub fn new(speaker: EntityId, npc: EntityId) -> Self {
        Self { npc, with: speaker, conversation: None, is_timed: false, range: None }
    }

    /// Uses this conversation, and not the one that the NPC's fact names.
    pub fn conversation(self, name: impl Into<Name>) -> Self {
        Self { conversation: Some(name.into()), ..self }
    }

    /// Each line ends by itself after its duration, unless the game ends it sooner.
    pub fn timed(self) -> Self {
        Self { is_timed: true, ..self }
    }

    /// Ends the conversation when the two are more than this far apart. Metres.
    pub fn within(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }
}

/// A conversation that is under way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct TalkView {
    /// The NPC whose conversation it is.
    pub npc: EntityId,
    /// The entity that is talking to the NPC.
    pub with: EntityId,
    /// The conversation's name, which is empty for free talk.
    pub conversation: Name,
    /// Who plays each further actor of its scene, or nobody if that actor is absent.
    pub cast: Vec<(Name, Option<EntityId>)>,
    /// The line that is waiting to be ended.
    pub line: Option<Line>,
    /// The menu that is waiting for an answer.
    pub menu: Option<Menu>,
}
