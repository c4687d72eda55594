//! The error for a level, a navmesh or a scenario file that can't be used.

use crate::text::printable;
use std::fmt;

/// Why a level couldn't be read or baked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelError {
    /// The file, or the name of geometry that was made in code.
    pub level: String,
    /// The line at fault, from 1, when the fault lies in one.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl LevelError {
    pub(crate) fn new(level: &str, cause: String) -> Self {
        Self { level: level.to_owned(), line: None, cause }
    }

    /// Says which line is at fault.
    pub(crate) fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.level))?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl std::error::Error for LevelError {}
