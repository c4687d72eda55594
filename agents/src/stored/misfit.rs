use greenroom_world::{EntityId, text::printable};
use std::fmt;

/// Something in a save that the content no longer allowed for, and what became of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Misfit {
    /// Whose it was, if it was one NPC's.
    pub npc: Option<EntityId>,
    /// A sentence for people. Its wording may change.
    pub what: String,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.what))
    }
}
