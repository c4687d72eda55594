//! How a fact is addressed: by its key and its subject.

use crate::id::EntityId;
use serde::{Deserialize, Serialize};
use xxhash_rust::const_xxh3::xxh3_64;

/// A fact's name in the form that is quick to look up. It depends on the name alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FactKey(u64);

impl FactKey {
    /// The key for a name.
    pub const fn new(name: &str) -> Self {
        Self(xxh3_64(name.as_bytes()))
    }

    /// The hash of the name, which is the same on every platform.
    pub const fn bits(self) -> u64 {
        self.0
    }
}

/// What a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    /// The whole world, such as the time of day.
    World,
    /// One entity, such as its health.
    Entity(EntityId),
    /// The first entity with regard to the second, such as a grudge.
    Pair(EntityId, EntityId),
}

impl From<EntityId> for Subject {
    fn from(id: EntityId) -> Self {
        Self::Entity(id)
    }
}

impl From<(EntityId, EntityId)> for Subject {
    fn from((of, towards): (EntityId, EntityId)) -> Self {
        Self::Pair(of, towards)
    }
}
