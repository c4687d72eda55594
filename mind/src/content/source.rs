//! Content files, and places in them.

use super::Problem;
use greenroom_world::text;
use std::path::Path;
use toml::de::{DeTable, DeValue};
use walkdir::{DirEntry, WalkDir};

pub(super) struct Source {
    pub name: String,
    pub text: String,
}

/// One step into a document.
#[derive(Clone)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

impl Source {
    /// Reads one file, or every `.toml` file under a folder in order of path.
    pub fn read_all(path: &Path) -> Result<Vec<Self>, Problem> {
        let failure =
            |path: &Path, message| Problem { file: path.display().to_string(), place: None, message, help: None };
        // Hidden files are editors' and file managers' own, such as macOS's `._guard.toml`.
        let shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut sources = Vec::new();
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(shown) {
            let entry = entry.map_err(|error| {
                let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                failure(error.path().unwrap_or(path), format!("can't be read: {cause}"))
            })?;
            let is_toml = entry.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
            if entry.file_type().is_file() && (is_toml || entry.depth() == 0) {
                let text = text::read(entry.path())
                    .map_err(|error| failure(entry.path(), format!("can't be read: {error}")))?;
                sources.push(Self { name: entry.path().display().to_string(), text });
            }
        }
        if sources.is_empty() {
            return Err(failure(path, "the folder holds no .toml file".to_owned()));
        }
        Ok(sources)
    }

    pub fn problem(&self, offset: Option<usize>, message: String, help: Option<String>) -> Problem {
        let place = offset.and_then(|offset| self.text.get(..offset)).map(|before| {
            let line = before.rsplit('\n').next().unwrap_or("");
            (before.matches('\n').count() + 1, line.chars().count() + 1)
        });
        Problem { file: self.name.clone(), place, message, help }
    }

    /// Where the value at `path` starts. For one that was left to its default, where its table does.
    pub fn offset_of(&self, path: &[Step]) -> Option<usize> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let (mut value, mut offset) = (&root, None);
        for step in path {
            let inner = match step {
                Step::Key(key) => value.get(key.as_str()),
                Step::Index(index) => value.get(*index),
            };
            let Some(inner) = inner else { break };
            (value, offset) = (inner.get_ref(), Some(inner.span().start));
        }
        offset
    }
}
