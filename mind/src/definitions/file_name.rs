//! What a content file is called.

use serde::{Deserialize, Serialize};
use std::path::Path;

/// The folder, directly in a content folder, that holds the dialogue.
pub(crate) const DIALOGUE: &str = "dialogue";
/// The folder, beside an export's manifest, that holds its snapshots.
const LOCALES: &str = "locales";

/// A content file's name, in a full and a short form. An error names a file by its whole path, so that an editor can
/// open it. Saves, recordings and traces are passed on to others, so they hold only the part below the content's
/// folder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct FileName {
    full: String,
    short: String,
}

impl FileName {
    /// Names a file that is `depth` levels below the content's folder. With 0, the file is the whole content.
    pub fn at_depth(path: &Path, depth: usize) -> Self {
        let mut parts: Vec<_> = path.iter().rev().take(depth.max(1)).map(|part| part.to_string_lossy()).collect();
        parts.reverse();
        Self { full: path.display().to_string(), short: parts.join("/") }
    }

    pub fn full(&self) -> &str {
        &self.full
    }

    /// The part below the content's folder, with `/` between folders on every system.
    pub fn short(&self) -> &str {
        &self.short
    }
}

/// A name that the game has chosen stays as it is. Of an absolute path, only the folders that dialogue needs are kept.
impl From<String> for FileName {
    fn from(name: String) -> Self {
        let path = Path::new(&name);
        if !path.has_root() {
            return Self { short: name.clone(), full: name };
        }
        let folders = path.iter().rev().skip(1).take_while(|part| *part == DIALOGUE || *part == LOCALES);
        Self::at_depth(path, 1 + folders.count())
    }
}

impl From<FileName> for String {
    fn from(name: FileName) -> Self {
        name.short
    }
}
