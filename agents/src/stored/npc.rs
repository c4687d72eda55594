use super::envelope::{self, NPC};
use crate::{Error, Result};
use greenroom_mind::SavedMind;
use greenroom_world::{Body, EntityId, Facts, Name, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, path::Path, sync::Arc};

/// One NPC that has [left](crate::Stage::take_out) its stage: its body, its facts and its mind. Cheap to clone.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedNpc(pub(crate) Arc<Luggage>);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Luggage {
    pub body: Body,
    pub faction: Option<Name>,
    pub facts: Facts,
    pub towards: Vec<(EntityId, Facts)>,
    pub mind: SavedMind,
    /// Of itself and of all whom it knows, since an id means nothing on another stage.
    pub names: BTreeMap<EntityId, Name>,
    /// When it left.
    pub time: f64,
}

impl SavedNpc {
    /// Its name.
    pub fn name(&self) -> &Name {
        self.0.mind.name()
    }

    /// It will come back here, and not where it left.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vec3>) -> Self {
        Arc::make_mut(&mut self.0).body.position = position.into();
        self
    }

    /// Writes a file. A crash in the middle leaves an earlier file of that name whole.
    ///
    /// # Errors
    /// When the file can't be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        envelope::write(NPC, path.as_ref(), self)
    }

    /// Reads a file.
    ///
    /// # Errors
    /// When it can't be read, isn't a saved NPC, is damaged, or is from a later version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        envelope::read(NPC, path.as_ref())
    }

    /// The bytes that [`write`](Self::write) would write, to embed in the game's own save.
    ///
    /// # Errors
    /// When the state can't be serialised.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        NPC.seal(self).map_err(Error::Save)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        NPC.open(bytes).map_err(Error::Save)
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
