use super::envelope::{self, SAVE, encode};
use crate::{Error, Result, engine::State};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{fmt, path::Path};

/// A stage between two frames. It holds neither the level nor the content, and refers to content by name.
#[derive(Clone, Serialize, Deserialize)]
pub struct Save {
    pub(crate) state: State,
    #[serde(with = "serde_bytes")]
    attachment: Vec<u8>,
}

impl Save {
    pub(crate) fn new(state: State) -> Self {
        Self { state, attachment: Vec::new() }
    }

    /// The number of the last frame before it.
    pub fn frame(&self) -> u64 {
        self.state.world.frame()
    }

    /// The stage's [`state_hash`](crate::Stage::state_hash) when it was saved.
    ///
    /// # Errors
    /// When the state can't be serialised.
    pub fn state_hash(&self) -> Result<u64> {
        Ok(xxhash_rust::xxh3::xxh3_64(&encode(&self.state)?))
    }

    /// Stores data of the game's own alongside, such as which level to load. It isn't hashed.
    ///
    /// # Errors
    /// When the data can't be serialised.
    pub fn attach(&mut self, data: &impl Serialize) -> Result<()> {
        self.attachment = encode(data)?;
        Ok(())
    }

    /// The data that was attached.
    ///
    /// # Errors
    /// When there is none, or it is of another type.
    pub fn attachment<T: DeserializeOwned>(&self) -> Result<T> {
        rmp_serde::from_slice(&self.attachment)
            .map_err(|error| Error::Save(format!("it has no attachment of the expected kind: {error}")))
    }

    /// Writes a file. A crash in the middle leaves an earlier file of that name whole.
    ///
    /// # Errors
    /// When the file can't be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        envelope::write(SAVE, path.as_ref(), self)
    }

    /// Reads a file.
    ///
    /// # Errors
    /// When it can't be read, isn't a save, is damaged, or is from a later version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        envelope::read(SAVE, path.as_ref())
    }

    /// The bytes that [`write`](Self::write) would write, to embed in the game's own save.
    ///
    /// # Errors
    /// When the state can't be serialised.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        SAVE.seal(self).map_err(Error::Save)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        SAVE.open(bytes).map_err(Error::Save)
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("frame", &self.frame()).finish_non_exhaustive()
    }
}
