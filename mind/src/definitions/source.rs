//! Content's text, before it is parsed.

use super::error::ContentError;
use super::file_name::{DIALOGUE, FileName};
use super::places::Places;
use greenroom_diagnostics::Problem;
use greenroom_world::internal::text;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use walkdir::{DirEntry, WalkDir};

/// Content files, and definitions made in Rust, that are loaded together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sources {
    pub(crate) texts: Vec<Source>,
    /// The dialogue files. Minds have no use for them, and only carry them for the crate that runs conversations.
    pub(crate) dialogue: Vec<Arc<Attachment>>,
}

/// One TOML or JSON file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub name: FileName,
    pub text: String,
    #[serde(skip)]
    pub places: Places,
}

/// One dialogue file, which this crate doesn't parse.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "super::format_1::StoredAttachment")]
pub(crate) struct Attachment {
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
        let path = path.as_ref();
        let mut sources = Self::default();
        // Skip the files that editors and file managers leave, such as macOS's `._guard.toml` and Excel's `~$ru.csv`.
        let is_visible =
            |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~']);
        for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_visible) {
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

    /// Whether a file's name has the ending of one that [`dialogue`](Self::dialogue) takes.
    pub fn is_dialogue(name: &str) -> bool {
        let name = name.to_lowercase();
        [".talk", ".csv", ".tsv", ".gsb", "manifest.json"].iter().any(|ending| name.ends_with(ending))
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

    /// Each file's name and text, apart from the dialogue.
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

    /// Adds a file that [`read`](Self::read) has come across, as content or as dialogue, or ignores it if it is neither.
    fn with_file(self, entry: &DirEntry) -> Result<Self, Problem> {
        let path = entry.path();
        let name = FileName::at_depth(path, entry.depth());
        let lower_case = entry.file_name().to_string_lossy().to_lowercase();
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| lower_case.ends_with(ending));
        let problem = |message: String| Problem::in_file(path.display(), message);
        let read =
            || text::read_bytes(path, text::MAX_TEXT).map_err(|error| problem(format!("can't be read: {error}")));

        let is_dialogue = is_in_dialogue_folder(entry);
        let is_json_content = ends_in(&[".json"]) && !ends_in(&[".schema.json"]) && !is_dialogue;
        if is_dialogue && Self::is_dialogue(&lower_case) {
            Ok(self.with_dialogue(name, read()?))
        } else if ends_in(&[".talk", ".gsb"]) {
            Err(problem(format!("dialogue goes in a folder named `{DIALOGUE}`, directly in the content's")))
        } else if entry.depth() == 0 || ends_in(&[".toml"]) || is_json_content {
            let bytes = read()?;
            let text =
                text::decode(&bytes).map_err(|error| problem(text::NotText::CAUSE.to_owned()).at(error.line, 1))?;
            Ok(self.with_text(name, &text))
        } else {
            Ok(self)
        }
    }
}

/// Whether a file is anywhere under the `dialogue` folder that is directly in the content's folder.
fn is_in_dialogue_folder(entry: &DirEntry) -> bool {
    if entry.depth() < 2 {
        return false;
    }
    let top_folder = entry.path().components().nth_back(entry.depth() - 1);
    top_folder.is_some_and(|folder| folder.as_os_str().eq_ignore_ascii_case(DIALOGUE))
}
