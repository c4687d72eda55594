use greenroom_world::{EntityId, text::printable};
use std::fmt;

/// Something in a save that the content or the level no longer allowed for, and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Misfit {
    /// Whose it was, if it was one NPC's.
    pub npc: Option<EntityId>,
    /// A sentence for people. Its wording may change.
    pub what: String,
}

impl Misfit {
    pub(crate) fn general(what: String) -> Self {
        Self { npc: None, what }
    }

    /// `what` follows the NPC's name.
    pub(crate) fn of(npc: EntityId, name: &str, what: impl fmt::Display) -> Self {
        Self { npc: Some(npc), what: format!("`{name}` {what}") }
    }
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.what))
    }
}
