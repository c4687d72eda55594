use super::envelope::{self, RECORDING};
use crate::{Result, Save, intake::Input, lanes::Landed};
use serde::{Deserialize, Serialize};
use std::{fmt, path::Path};

/// A save, and every command, step and threat that followed it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Recording {
    pub(crate) start: Save,
    pub(crate) inputs: Vec<Input>,
    pub(crate) threats: Vec<Landed>,
    pub(crate) checkpoints: std::collections::VecDeque<super::Checkpoint>,
    pub(crate) final_hash: u64,
}

impl Recording {
    /// The state in which it begins.
    pub fn start(&self) -> &Save {
        &self.start
    }

    /// The state in which it begins, to [attach](Save::attach) the game's own data.
    pub fn start_mut(&mut self) -> &mut Save {
        &mut self.start
    }

    /// The state hash when it ended.
    pub fn final_hash(&self) -> u64 {
        self.final_hash
    }

    /// Writes a file. A crash in the middle leaves an earlier file of that name whole.
    ///
    /// # Errors
    /// When the file can't be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        envelope::write(RECORDING, path.as_ref(), self)
    }

    /// Reads a file.
    ///
    /// # Errors
    /// When it can't be read, isn't a recording, is damaged, or is from a later version.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        envelope::read(RECORDING, path.as_ref())
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Recording");
        fields.field("start", &self.start).field("inputs", &self.inputs.len()).field("threats", &self.threats.len());
        fields.finish_non_exhaustive()
    }
}
