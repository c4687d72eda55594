//! The names and the line with which an NPC speaks of a deed.

use super::knowledge::Recalled;
use crate::protocol::Placeholders;
use greenroom_world::{EntityId, Name, World};

/// An entity's name as it is said aloud, unless the world has forgotten it.
pub(crate) fn spoken_name(id: EntityId, world: &World) -> Option<Name> {
    Some(world.name(id)?.replace(['_', '-'], " ").into())
}

impl<'a> Recalled<'a> {
    /// The names that `speaker` can put into a line about the deed.
    pub fn placeholders(&self, speaker: EntityId, world: &World) -> Placeholders {
        let name = |id: Option<EntityId>| spoken_name(id.filter(|id| *id != speaker)?, world);
        Placeholders {
            doer: name(self.known.deed.doer),
            victim: name(self.known.deed.victim),
            teller: name(self.known.told_by),
        }
    }

    /// The tag of the lines that tell of the deed.
    pub fn bark(&self) -> Option<&'a Name> {
        self.def.hearsay_bark.as_ref().filter(|_| self.known.retellings > 0).or(self.def.bark.as_ref())
    }
}
