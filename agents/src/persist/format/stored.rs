//! Turns a record into the bytes of a file and back, in every version of its format.

use crate::api::{Error, Result};
use crate::msgpack::{Structs, encode, from_named};
use greenroom_world::internal::envelope::{self, Kind};
use greenroom_world::internal::text;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::Path;

/// The record that one kind of file holds.
pub(super) trait Stored: Serialize + DeserializeOwned {
    const KIND: Kind;
    /// What format 1 held in place of this record.
    type Format1: DeserializeOwned + Into<Self>;

    /// Says what is out of range in the record, if anything is.
    fn check(&self) -> Result<(), String>;

    fn to_bytes(&self) -> Result<Vec<u8>> {
        seal(Self::KIND, self)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        match Self::KIND.unseal(bytes)? {
            (1, body) => decode::<Self::Format1>(Self::KIND, body)?.into().checked(),
            (_, body) => decode::<Self>(Self::KIND, &decompress(body)?)?.checked(),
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

/// The bytes of a file of this kind, with the value compressed.
///
/// # Errors
/// When the value can't be serialised, or is too large.
pub fn seal(kind: Kind, value: &impl Serialize) -> Result<Vec<u8>> {
    let plain = encode(value, Structs::Named).map_err(Error::unserialisable)?;
    if u32::try_from(plain.len()).is_err() {
        return Err(Error::Save("it is too large: a file holds up to 4 GB".to_owned()));
    }
    Ok(kind.seal_body(&lz4_flex::compress_prepend_size(&plain)))
}

/// Reads what [`seal`] gave, for a kind that has only ever had one version.
///
/// # Errors
/// Says how the bytes are damaged, or what else they are.
pub fn unseal<T: DeserializeOwned>(kind: Kind, bytes: &[u8]) -> Result<T, String> {
    decode(kind, &decompress(kind.unseal(bytes)?.1)?)
}

fn decode<T: DeserializeOwned>(kind: Kind, plain: &[u8]) -> Result<T, String> {
    from_named(plain).map_err(|error| format!("the {} can't be decoded: {error}", kind.name()))
}

fn decompress(body: &[u8]) -> Result<Vec<u8>, String> {
    /// LZ4 can't shrink anything by more, so a larger size is false, and mustn't be allocated.
    const BEST_RATIO: usize = 255;
    let damaged = |cause: lz4_flex::block::DecompressError| format!("it is damaged: {cause}");
    let (size, packed) = lz4_flex::block::uncompressed_size(body).map_err(damaged)?;
    lz4_flex::decompress(packed, size.min(packed.len().saturating_mul(BEST_RATIO))).map_err(damaged)
}
