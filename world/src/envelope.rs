//! The container of every stored file: 16 bytes that name its kind, a version, a checksum, and a body of MessagePack,
//! which may be compressed.
//!
//! Fields are stored by name, so a later version can add one with a default and still read old files.

use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, Read};
use std::{fs, path::Path, path::PathBuf};
use xxhash_rust::xxh3::xxh3_64;

/// A kind of stored file, with the newest version of its format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    name: &'static str,
    magic: &'static [u8; 16],
    version: u32,
}

/// A stage between two frames.
pub const SAVE: Kind = Kind { name: "save", magic: b"greenroom save\0\0", version: 2 };
/// A save and the inputs that followed it.
pub const RECORDING: Kind = Kind { name: "recording", magic: b"greenroom replay", version: 2 };
/// One NPC that has left its stage.
pub const NPC: Kind = Kind { name: "saved NPC", magic: b"greenroom npc\0\0\0", version: 2 };
/// Triangles and a navmesh.
pub const LEVEL: Kind = Kind { name: "baked level", magic: b"greenroom level\0", version: 1 };

/// A zone's stage, with how far its exchange with the other zones has come.
pub const ZONE_SAVE: Kind = Kind { name: "zone's save", magic: b"greenroom zone\0\0", version: 1 };
/// The NPCs and the mail that one zone hands to another at one time.
pub const HAND_OVER: Kind = Kind { name: "hand-over", magic: b"greenroom batch\0", version: 1 };
/// A zone's status, and what can be seen and heard of it across a border. It is never stored.
pub const ZONE_UPDATE: Kind = Kind { name: "zone's update", magic: b"greenroom update", version: 1 };

/// Serialises `value` as the body of a file.
pub fn encode(value: &impl Serialize) -> Result<Vec<u8>, String> {
    rmp_serde::to_vec_named(value).map_err(|error| format!("it can't be serialised: {error}"))
}

/// The checksum of a file's body, as the header holds it.
pub fn checksum(body: &[u8]) -> [u8; 8] {
    xxh3_64(body).to_le_bytes()
}

/// Writes a file so that the old one stays whole until the new one is. Through a symbolic link, it is the file linked
/// to that is replaced.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A device or a pipe can't be replaced.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, bytes);
    }
    replace_file(&destination(path)?, bytes)
}

#[cfg(not(target_family = "wasm"))]
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    io::Write::write_all(&mut file, bytes)?;
    file.commit()
}

/// atomic-write-file names its temporary file at random, and a browser build has no source of randomness for it.
#[cfg(target_family = "wasm")]
fn replace_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::write(path, bytes)
}

/// The absolute path of the file that writing to `path` reaches, whether or not that exists yet. Its folder must.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    /// Systems follow about this many links before they call it a loop.
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return path.canonicalize() };
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::other("it is a loop of symbolic links"))
}

impl Kind {
    /// The kind that `bytes` claim to be.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        [SAVE, RECORDING, NPC, LEVEL, ZONE_SAVE, HAND_OVER].into_iter().find(|kind| kind.is_of(bytes))
    }

    /// The kind that a file claims to be. A pipe is left unread.
    pub fn of_file(path: &Path) -> Option<Self> {
        if !fs::metadata(path).ok()?.is_file() {
            return None;
        }
        let mut start = [0; 16];
        fs::File::open(path).ok()?.read_exact(&mut start).ok()?;
        Self::of(&start)
    }

    /// What error messages call this kind of file.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether `bytes` claim to be of this kind.
    pub fn is_of(self, bytes: &[u8]) -> bool {
        bytes.starts_with(self.magic)
    }

    /// A whole file that holds `value`.
    pub fn seal(self, value: &impl Serialize) -> Result<Vec<u8>, String> {
        Ok(self.seal_body(&encode(value)?))
    }

    /// A whole file with this body.
    pub fn seal_body(self, body: &[u8]) -> Vec<u8> {
        [self.magic.as_slice(), &self.version.to_le_bytes(), &checksum(body), body].concat()
    }

    /// The value in a whole file, for a kind that has only ever had one version.
    pub fn open<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, String> {
        self.decode(self.unseal(bytes)?.1)
    }

    /// The version and the body of a whole file.
    pub fn unseal(self, bytes: &[u8]) -> Result<(u32, &[u8]), String> {
        let name = self.name;
        let damaged = || format!("the {} is damaged or cut short", self.name);
        let Some(rest) = bytes.strip_prefix(self.magic) else {
            return Err(match Self::of(bytes) {
                Some(other) => format!("it is a {}, not a {name}", other.name),
                None if self.magic.starts_with(bytes) => damaged(),
                None => format!("it is not a Greenroom {name}"),
            });
        };
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let (stored, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > self.version {
            return Err(format!("the {name} has format {version}, and this Greenroom reads up to {}", self.version));
        }
        if version == 0 || *stored != checksum(body) {
            return Err(damaged());
        }
        Ok((version, body))
    }

    /// The value in a file's body.
    pub fn decode<T: DeserializeOwned>(self, body: &[u8]) -> Result<T, String> {
        rmp_serde::from_slice(body).map_err(|error| format!("the {} can't be decoded: {error}", self.name))
    }
}
