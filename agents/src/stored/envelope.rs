//! A stored file: 16 bytes that name its kind, a version, a checksum, and MessagePack.
//!
//! Fields are stored by name, so a later version can add one with a default and still read old files.

use crate::{Error, Result};
use atomic_write_file::AtomicWriteFile;
use serde::{Serialize, de::DeserializeOwned};
use std::{fs, io::Write, path::Path};
use xxhash_rust::xxh3::xxh3_64;

#[derive(Clone, Copy)]
pub(super) struct Kind {
    name: &'static str,
    magic: &'static [u8; 16],
    version: u32,
}

pub(super) const SAVE: Kind = Kind { name: "save", magic: b"greenroom save\0\0", version: 1 };
pub(super) const RECORDING: Kind = Kind { name: "recording", magic: b"greenroom replay", version: 1 };

pub(super) fn encode(value: &impl Serialize) -> Result<Vec<u8>> {
    rmp_serde::to_vec_named(value).map_err(|error| Error::Save(format!("it can't be serialised: {error}")))
}

impl Kind {
    pub fn seal(self, value: &impl Serialize) -> Result<Vec<u8>> {
        let body = encode(value)?;
        Ok([self.magic.as_slice(), &self.version.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body].concat())
    }

    pub fn open<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        let (name, damaged) = (self.name, || format!("the {} is damaged or cut short", self.name));
        let Some(rest) = bytes.strip_prefix(self.magic) else {
            return Err(match [SAVE, RECORDING].iter().find(|other| bytes.starts_with(other.magic)) {
                Some(other) => format!("it is a {}, not a {name}", other.name),
                None => format!("it is not a Greenroom {name}"),
            });
        };
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > self.version {
            return Err(format!("the {name} has format {version}, and this Greenroom reads up to {}", self.version));
        }
        if u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(damaged());
        }
        rmp_serde::from_slice(body).map_err(|error| format!("the {name} can't be decoded: {error}"))
    }

    pub fn read<T: DeserializeOwned>(self, path: &Path) -> Result<T> {
        let bytes = fs::read(path).map_err(|error| Error::unreadable(path, &error))?;
        self.open(&bytes).map_err(|cause| Error::file(path, cause))
    }

    /// The old file stays whole until the new one is.
    pub fn write(self, path: &Path, value: &impl Serialize) -> Result<()> {
        let bytes = self.seal(value)?;
        // Replacing is right only for a plain file: not for a device, a pipe or a link.
        let written = if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            fs::write(path, &bytes)
        } else {
            AtomicWriteFile::open(path).and_then(|mut file| file.write_all(&bytes).and_then(|()| file.commit()))
        };
        written.map_err(|error| Error::unwritable(path, &error))
    }
}
