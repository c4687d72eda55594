//! The lines and menus of a conversation, as the game is given them to show.

use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Names one showing of a line or a menu. An answer to one that is over does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cue {
    /// The number that tells this showing from every other.
    pub(crate) serial: u64,
    pub(crate) choices: usize,
}

impl Cue {
    /// How many choices the menu has, or 0 for a line.
    pub fn choices(self) -> usize {
        self.choices
    }
}

/// A line of a conversation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Line {
    /// The cue to answer with, once the line has been heard.
    pub cue: Cue,
    /// The NPC whose conversation it is.
    pub npc: EntityId,
    /// Who says it: the NPC, or for the actor `player` whoever is talking to it.
    pub speaker: EntityId,
    /// The actor's untranslated name.
    pub actor: Name,
    /// The actor's name to show.
    pub name: Name,
    /// The words, in the stage's locale.
    pub text: Name,
    /// The id of the line's node, by which to find its recording or its properties.
    pub node: i32,
    /// About how long the line takes to say in the primary locale. Seconds.
    pub duration: f32,
}

/// A conversation's choices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Menu {
    /// The cue to answer with.
    pub cue: Cue,
    /// The NPC whose conversation it is.
    pub npc: EntityId,
    /// Who is to choose.
    pub with: EntityId,
    /// The choices, in the order to show them in.
    pub choices: Vec<Choice>,
    /// The line that the choices answer, if the menu follows one. A game that leaves that showing can change its language by this.
    #[serde(default)]
    pub question: Name,
}

/// One choice in a [`Menu`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The words, in the stage's locale.
    pub label: Name,
    /// The id of the node that the choice leads to.
    pub node: i32,
}

/// Why a conversation ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TalkEnding {
    /// The conversation came to its end.
    Finished,
    /// The game ended the conversation.
    Stopped,
    /// The NPC is frightened.
    Threatened,
    /// The NPC has an order, or is in another conversation.
    Busy,
    /// One of the two was despawned or killed.
    Gone,
    /// The two are too far apart.
    OutOfRange,
    /// The conversation couldn't begin or go on. The event says why.
    Failed,
}

impl fmt::Display for TalkEnding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Finished => "it is finished",
            Self::Stopped => "the game stopped it",
            Self::Threatened => "there is a threat",
            Self::Busy => "the NPC is busy",
            Self::Gone => "one of them is gone",
            Self::OutOfRange => "they are too far apart",
            Self::Failed => "it failed",
        })
    }
}
