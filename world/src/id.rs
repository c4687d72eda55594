//! The id of an entity.

use serde::{Deserialize, Serialize};
use std::fmt;

/// Identifies one entity for its lifetime.
///
/// A slot's generation rises each time it is reused, so a stale id never reaches another entity.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntityId(u32, u32);

impl EntityId {
    /// An id that no entity has on any stage.
    pub const NOBODY: Self = Self(u32::MAX, u32::MAX);

    /// The id of the `generation`th entity to occupy slot `index`.
    pub const fn new(index: u32, generation: u32) -> Self {
        Self(index, generation)
    }

    /// The entity's slot. Slots are dense, so this can index the game's own arrays.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// How many entities had this slot before.
    pub const fn generation(self) -> u32 {
        self.1
    }
}

impl fmt::Display for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.0, self.1)
    }
}

impl fmt::Debug for EntityId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EntityId({self})")
    }
}
