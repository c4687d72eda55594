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

    /// In this conversation instead.
    pub fn conversation(self, name: impl Into<Name>) -> Self {
        Self { conversation: Some(name.into()), ..self }
    }

    /// Each line ends by itself after its duration, unless the game ends it sooner.
    pub fn timed(self) -> Self {
        Self { is_timed: true, ..self }
    }

    /// It ends when the two are more than this far apart. Metres.
    pub fn within(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }
}
