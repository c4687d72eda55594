//! Stored files, with this crate's errors.

use crate::{Error, Result};
use greenroom_world::envelope::{self, Kind};
use greenroom_world::text;
use serde::{Serialize, de::DeserializeOwned};
use std::path::Path;

pub(super) use greenroom_world::envelope::{NPC, RECORDING, SAVE};

pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    envelope::encode(value).map_err(Error::Save)
}

pub(super) fn read<T: DeserializeOwned>(kind: Kind, path: &Path) -> Result<T> {
    let bytes = text::read_bytes(path, text::MAX_BINARY).map_err(|error| Error::unreadable(path, &error))?;
    kind.open(&bytes).map_err(|cause| Error::file(path, cause))
}

pub(super) fn write(kind: Kind, path: &Path, value: &impl Serialize) -> Result<()> {
    envelope::write(path, &kind.seal(value).map_err(Error::Save)?).map_err(|error| Error::unwritable(path, &error))
}
