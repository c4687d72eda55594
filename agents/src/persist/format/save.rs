//! A save, as a game holds it.

use super::embedded::{embed, read_embedded};
use super::stored::Stored;
use super::v1;
use crate::api::{Error, Result};
use crate::msgpack::hash;
use crate::records::SaveRecord;
use greenroom_world::internal::envelope::{self, Kind, SAVE};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::DeserializeOwned};
use std::{fmt, path::Path};
use xxhash_rust::xxh3::xxh3_64;

/// A stage between two frames. It holds neither the level nor the content, and refers to content by name.
#[derive(Clone)]
pub struct Save(pub(crate) SaveRecord);

impl Stored for SaveRecord {
    const KIND: Kind = SAVE;
    type Format1 = v1::Save;

    fn check(&self) -> Result<(), String> {
        self.stage.check()
    }
}

impl Save {
    /// The number of the last frame before the save.
    pub fn frame(&self) -> u64 {
        self.0.stage.world.frame
    }

    /// The stage's [`state_hash`](crate::Stage::state_hash) when it was saved, if this simulation version saved it.
    ///
    /// # Errors
    /// When the state can't be serialised.
    pub fn state_hash(&self) -> Result<u64> {
        hash(&self.0.stage, xxh3_64(&self.0.exact)).map_err(Error::unserialisable)
    }

    /// Stores data of the game's own alongside, such as which level to load. It isn't hashed.
    ///
    /// # Errors
    /// When the data can't be serialised.
    pub fn attach(&mut self, data: &impl Serialize) -> Result<()> {
        self.0.attachment = envelope::encode(data).map_err(Error::Save)?;
        Ok(())
    }

    /// The data that was attached.
    ///
    /// # Errors
    /// When there is none, or it is of another type.
    pub fn attachment<T: DeserializeOwned>(&self) -> Result<T> {
        if self.0.attachment.is_empty() {
            return Err(Error::Save("it has no attachment".to_owned()));
        }
        rmp_serde::from_slice(&self.0.attachment)
            .map_err(|error| Error::Save(format!("it has no attachment of the expected kind: {error}")))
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
    /// When it can't be read, isn't a save, is damaged, or is from a later version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        SaveRecord::read(path.as_ref()).map(Self)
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
        SaveRecord::from_bytes(bytes).map(Self).map_err(Error::Save)
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("frame", &self.frame()).finish_non_exhaustive()
    }
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        embed(&self.0, serializer)
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_embedded(deserializer).map(Self)
    }
}
