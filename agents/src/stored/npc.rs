use super::envelope::{Stored, embed, embedded};
use super::v1;
use crate::{Error, Result, records::NpcRecord};
use greenroom_world::envelope::{Kind, NPC};
use greenroom_world::{Name, glam::Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt, path::Path, sync::Arc};

/// One NPC that has [left](crate::Stage::take_out) its stage: its body, its facts, its mind and its unread mail. Cheap to clone.
#[derive(Clone)]
pub struct SavedNpc(pub(crate) Arc<NpcRecord>);

impl Stored for NpcRecord {
    const KIND: Kind = NPC;
    type Format1 = v1::Npc;

    fn check(&self) -> Result<(), String> {
        Self::check(self)
    }
}

impl SavedNpc {
    pub(crate) fn new(record: NpcRecord) -> Self {
        Self(Arc::new(record))
    }

    /// The name that it was spawned with.
    pub fn name(&self) -> &Name {
        &self.0.identity.name
    }

    /// Its id on the stage that it left.
    pub fn id(&self) -> greenroom_world::EntityId {
        self.0.id
    }

    /// Where it will come back.
    pub fn position(&self) -> Vec3 {
        self.0.body.position
    }

    /// It will come back here, and not where it left.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vec3>) -> Self {
        let npc = Arc::make_mut(&mut self.0);
        (npc.body.position, npc.avoids_solids) = (position.into(), false);
        self
    }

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

impl fmt::Debug for SavedNpc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedNpc").field("name", self.name()).finish_non_exhaustive()
    }
}

impl Serialize for SavedNpc {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        embed(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for SavedNpc {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        embedded(deserializer).map(Self::new)
    }
}
