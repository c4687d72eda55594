//! Reading and writing the stored kinds, in every version of their format.

use crate::{Error, Result};
use greenroom_world::envelope::{self, Kind};
use greenroom_world::text;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, de::DeserializeOwned};
use std::path::Path;

/// The record that one kind of file holds.
pub(super) trait Stored: Serialize + DeserializeOwned {
    const KIND: Kind;
    /// What format 1 held in its place.
    type Format1: DeserializeOwned + Into<Self>;

    /// Says what is out of range in it, if anything is.
    fn check(&self) -> Result<(), String>;

    fn to_bytes(&self) -> Result<Vec<u8>> {
        let plain = envelope::encode(self).map_err(Error::Save)?;
        if u32::try_from(plain.len()).is_err() {
            return Err(Error::Save("it is too large: a file holds up to 4 GB".to_owned()));
        }
        Ok(Self::KIND.seal_body(&lz4_flex::compress_prepend_size(&plain)))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        match Self::KIND.unseal(bytes)? {
            (1, body) => Self::KIND.decode::<Self::Format1>(body)?.into().checked(),
            (_, body) => Self::KIND.decode::<Self>(&decompress(body)?)?.checked(),
        }
    }

    fn checked(self) -> Result<Self, String> {
        self.check().map(|()| self).map_err(|cause| format!("it is damaged: {}", text::printable(&cause)))
    }

    fn read(path: &Path) -> Result<Self> {
        let bytes = text::read_bytes(path, text::MAX_BINARY).map_err(|error| Error::unreadable(path, &error))?;
        Self::from_bytes(&bytes).map_err(|cause| Error::file(path, cause))
    }

    fn write(&self, path: &Path) -> Result<()> {
        envelope::write(path, &self.to_bytes()?).map_err(|error| Error::unwritable(path, &error))
    }
}

fn decompress(body: &[u8]) -> Result<Vec<u8>, String> {
    /// LZ4 can't shrink anything by more, so a larger size is false, and mustn't be allocated.
    const BEST_RATIO: usize = 255;
    let damaged = |cause: lz4_flex::block::DecompressError| format!("it is damaged: {cause}");
    let (size, packed) = lz4_flex::block::uncompressed_size(body).map_err(damaged)?;
    lz4_flex::decompress(packed, size.min(packed.len().saturating_mul(BEST_RATIO))).map_err(damaged)
}

/// Inside another value there is no envelope to give the version, so a key does.
pub(super) fn embed<S: Serializer>(record: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(1))?;
    map.serialize_entry("format_2", record)?;
    map.end()
}

/// Reads what [`embed`] wrote, or what format 1 had in its place.
pub(super) fn embedded<'de, T: Stored, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    #[derive(Deserialize)]
    #[serde(bound = "T: Stored")]
    struct Either<T: Stored> {
        format_2: Option<T>,
        #[serde(flatten)]
        format_1: Option<T::Format1>,
    }
    let Either::<T> { format_2, format_1 } = Either::deserialize(deserializer)?;
    let record = format_2.or(format_1.map(Into::into));
    record
        .ok_or("it is damaged, or is from a later Greenroom".to_owned())
        .and_then(T::checked)
        .map_err(de::Error::custom)
}
