//! A recording, as a game holds it.

use super::embedded::{embed, read_embedded};
use super::save::Save;
use super::stored::Stored;
use super::v1;
use crate::api::{Error, Result};
use crate::records::{LogRecord, RecordingRecord, SIMULATION};
use greenroom_world::internal::envelope::{Kind, RECORDING};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::{fmt, path::Path};

/// A save, and every command, step and threat that followed it.
#[derive(Clone)]
pub struct Recording {
    pub(crate) start: Save,
    pub(crate) log: LogRecord,
    pub(crate) final_hash: u64,
}

impl Stored for RecordingRecord {
    const KIND: Kind = RECORDING;
    type Format1 = v1::Recording;

    fn check(&self) -> Result<(), String> {
        self.start.stage.check()
    }
}

impl Recording {
    fn new(record: RecordingRecord) -> Self {
        Self { start: Save(record.start), log: record.log, final_hash: record.final_hash }
    }

    fn record(&self) -> RecordingRecord {
        RecordingRecord { start: self.start.0.clone(), log: self.log.clone(), final_hash: self.final_hash }
    }

    /// Whether the recording was made by the simulation version that this Greenroom has, and so replays exactly.
    ///
    /// Any other recording still plays its commands, but the NPCs may answer them differently.
    pub fn is_exact(&self) -> bool {
        self.start.0.simulation == SIMULATION
    }

    /// The state in which the recording begins.
    pub fn start(&self) -> &Save {
        &self.start
    }

    /// The state in which the recording begins, to [attach](Save::attach) the game's own data.
    pub fn start_mut(&mut self) -> &mut Save {
        &mut self.start
    }

    /// The state hash when the recording ended.
    pub fn final_hash(&self) -> u64 {
        self.final_hash
    }

    /// Writes a file. A crash in the middle leaves an earlier file of that name whole.
    ///
    /// # Errors
    /// When the file can't be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        self.record().write(path.as_ref())
    }

    /// Reads a file.
    ///
    /// # Errors
    /// When it can't be read, isn't a recording, is damaged, or is from a later version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        RecordingRecord::read(path.as_ref()).map(Self::new)
    }

    /// The bytes that [`write`](Self::write) puts in a file.
    ///
    /// # Errors
    /// When the recording is too large for a file.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        self.record().to_bytes()
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// As [`read`](Self::read).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        RecordingRecord::from_bytes(bytes).map(Self::new).map_err(Error::Save)
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Recording");
        fields
            .field("start", &self.start)
            .field("inputs", &self.log.inputs.len())
            .field("threats", &self.log.threats.len());
        fields.finish_non_exhaustive()
    }
}

impl Serialize for Recording {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        embed(&self.record(), serializer)
    }
}

impl<'de> Deserialize<'de> for Recording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_embedded(deserializer).map(Self::new)
    }
}
