//! Reading and writing a single NPC that has left its stage.

use super::embedded::{embed, read_embedded};
use super::stored::Stored;
use super::v1;
use crate::api::{Error, NpcRecord, Result, SavedNpc};
use greenroom_world::internal::envelope::{Kind, NPC};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::path::Path;

impl Stored for NpcRecord {
    const KIND: Kind = NPC;
    type Format1 = v1::Npc;

    fn check(&self) -> Result<(), String> {
        Self::check(self)
    }
}

impl SavedNpc {
    /// Writes a file. A crash in the middle leaves an earlier file of that name whole.
    ///
    /// # Errors
    /// When the file can't be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        self.0.write(path.as_ref())
    }

    /// Reads a file.
    ///
    /// # Errors
    /// When it can't be read, isn't a saved NPC, is damaged, or is from a later version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        NpcRecord::read(path.as_ref()).map(Self::new)
    }

    /// The bytes that [`write`](Self::write) would write, to embed in the game's own save.
    ///
    /// # Errors
    /// When the state can't be serialised.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.0.to_bytes()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        NpcRecord::from_bytes(bytes).map(Self::new).map_err(Error::Save)
    }
}

impl PartialEq for SavedNpc {
    fn eq(&self, other: &Self) -> bool {
        self.to_bytes().ok() == other.to_bytes().ok()
    }
}

impl Serialize for SavedNpc {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        embed(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for SavedNpc {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_embedded(deserializer).map(Self::new)
    }
}
