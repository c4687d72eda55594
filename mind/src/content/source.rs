//! Content's text, before it is parsed.

use super::{ContentError, Problem};
use greenroom_world::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// Content files, and definitions made in Rust, that are loaded together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Sources(pub(super) Vec<Source>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Source {
    pub name: String,
    pub text: String,
}

impl Sources {
    /// Reads one file, or every `.toml` and `.json` file under a folder, apart from `*.schema.json`.
    ///
    /// # Errors
    /// When a file can't be read, or the folder has none.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ContentError> {
        let (path, mut sources) = (path.as_ref(), Vec::new());
        // Hidden files are editors' and file managers' own, such as macOS's `._guard.toml`.
        let shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(shown) {
            let entry = entry.map_err(|error| {
                let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                Problem::in_file(error.path().unwrap_or(path).display(), format!("can't be read: {cause}"))
            })?;
            let (name, file) = (entry.path().display().to_string(), entry.file_name().to_string_lossy().to_lowercase());
            let is_content = file.ends_with(".toml") || (file.ends_with(".json") && !file.ends_with(".schema.json"));
            if entry.file_type().is_file() && (is_content || entry.depth() == 0) {
                let text = text::read(entry.path())
                    .map_err(|error| Problem::in_file(&name, format!("can't be read: {error}")))?;
                sources.push(Source { name, text });
            }
        }
        if sources.is_empty() {
            return Err(Problem::in_file(path.display(), "the folder holds no .toml or .json file".to_owned()).into());
        }
        Ok(Self(sources))
    }

    /// Adds TOML or JSON text, which errors call `name`.
    #[must_use]
    pub fn text(mut self, name: &str, text: &str) -> Self {
        self.0.push(Source { name: name.to_owned(), text: text::decode(text.as_bytes()) });
        self
    }

    /// Adds what a file would have under `[section.name]`: a [`Node`](crate::Node), or anything else with a serde form.
    ///
    /// # Errors
    /// When that form has no spelling in TOML.
    pub fn define(self, section: &str, name: &str, definition: impl Serialize) -> Result<Self, ContentError> {
        let label = format!("{section}.{name}, as defined in Rust");
        let text = toml::to_string(&BTreeMap::from([(section, BTreeMap::from([(name, definition)]))]));
        Ok(self.text(&label, &text.map_err(|error| Problem::in_file(&label, error.to_string()))?))
    }

    /// Each one's name and text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|source| (&*source.name, &*source.text))
    }
}
