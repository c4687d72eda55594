//! Content's text, before it is parsed.

use super::file_name::{DIALOGUE, FileName};
use super::{ContentError, Problem, places::Places};
use greenroom_world::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Component, Path};
use std::sync::Arc;
use walkdir::{DirEntry, WalkDir};

/// Content files, and definitions made in Rust, that are loaded together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    pub(super) texts: Vec<Source>,
    /// Minds have no use for these, and only carry them.
    pub(super) dialogue: Vec<Arc<Attachment>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Source {
    pub name: FileName,
    pub text: String,
    #[serde(skip)]
    pub places: Places,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "super::format_1::StoredAttachment")]
pub(super) struct Attachment {
    pub name: FileName,
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
}

impl Source {
    pub fn new(name: FileName, text: &str) -> Self {
        Self { name, text: text::with_plain_line_ends(text), places: Places::default() }
    }
}

impl Sources {
    /// Reads one file, or every `.toml` and `.json` file under a folder, apart from `*.schema.json`. What is in that
    /// folder's `dialogue` folder is read as [dialogue](Self::dialogue).
    ///
    /// # Errors
    /// When a file can't be read, or the folder has none.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ContentError> {
        let (path, mut sources) = (path.as_ref(), Self::default());
        // These are editors' and file managers' own, such as macOS's `._guard.toml` and Excel's `~$ru.csv`.
        let shown =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~']);
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(shown) {
            let entry = entry.map_err(|error| {
                let cause = error.io_error().map_or(error.to_string(), ToString::to_string);
                Problem::in_file(error.path().unwrap_or(path).display(), format!("can't be read: {cause}"))
            })?;
            if entry.file_type().is_file() {
                sources = sources.with_file(&entry)?;
            }
        }
        if sources == Self::default() {
            return Err(Problem::in_file(path.display(), "the folder holds no .toml or .json file".to_owned()).into());
        }
        Ok(sources)
    }

    /// Adds TOML or JSON text, which errors call `name`.
    #[must_use]
    pub fn text(self, name: &str, text: &str) -> Self {
        self.with_text(name.to_owned().into(), text)
    }

    /// Adds a dialogue file, whose name says what it is: a `.talk` source, a `.csv` of translations, or an export's
    /// `manifest.json` or one of its `.gsb` snapshots.
    #[must_use]
    pub fn dialogue(self, name: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.with_dialogue(name.to_owned().into(), bytes.as_ref().to_owned())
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

    /// Each one's name and text, apart from the dialogue.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.texts.iter().map(|source| (source.name.full(), &*source.text))
    }

    /// Each dialogue file's name and bytes.
    pub fn dialogue_files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.dialogue.iter().map(|file| (file.name.full(), &*file.bytes))
    }

    /// Every file's name and bytes, the dialogue's included.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.iter().map(|(name, text)| (name, text.as_bytes())).chain(self.dialogue_files())
    }

    fn with_text(mut self, name: FileName, text: &str) -> Self {
        self.texts.push(Source::new(name, text));
        self
    }

    fn with_dialogue(mut self, name: FileName, bytes: Vec<u8>) -> Self {
        self.dialogue.push(Arc::new(Attachment { name, bytes }));
        self
    }

    fn with_file(self, entry: &DirEntry) -> Result<Self, Problem> {
        let (name, file) = (entry.path().display().to_string(), entry.file_name().to_string_lossy().to_lowercase());
        let is = |endings: &[&str]| endings.iter().any(|ending| file.ends_with(ending));
        let unreadable = |error| Problem::in_file(&name, format!("can't be read: {error}"));
        let top =
            entry.depth().checked_sub(1).filter(|&up| up > 0).and_then(|up| entry.path().components().nth_back(up));
        let in_folder = FileName::at_depth(entry.path(), entry.depth());
        let is_dialogue = top.map(Component::as_os_str).is_some_and(|top| top.eq_ignore_ascii_case(DIALOGUE));
        if is_dialogue && is(&[".talk", ".csv", ".tsv", ".gsb", "manifest.json"]) {
            Ok(self.with_dialogue(in_folder, text::read_bytes(entry.path(), text::MAX_TEXT).map_err(unreadable)?))
        } else if is(&[".talk", ".gsb"]) {
            Err(Problem::in_file(
                &name,
                format!("dialogue goes in a folder named `{DIALOGUE}`, directly in the content's"),
            ))
        } else if entry.depth() == 0 || is(&[".toml"]) || (is(&[".json"]) && !is(&[".schema.json"]) && !is_dialogue) {
            let text = text::decode(&text::read_bytes(entry.path(), text::MAX_TEXT).map_err(unreadable)?).map_err(
                |error| Problem {
                    place: Some((error.line, 1)),
                    ..Problem::in_file(&name, text::NotText::CAUSE.to_owned())
                },
            )?;
            Ok(self.with_text(in_folder, &text))
        } else {
            Ok(self)
        }
    }
}
