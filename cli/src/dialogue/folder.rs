//! Finding the dialogue that a path on the command line means.

use std::path::{Path, PathBuf};

/// Returns the `dialogue` folder inside `path` if there is one, so that a content folder stands for its dialogue.
pub fn dialogue_folder(path: &Path) -> PathBuf {
    let inner = path.join("dialogue");
    if inner.is_dir() { inner } else { path.to_owned() }
}
