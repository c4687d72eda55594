//! Checking the files that a command will write, before it does any work.

use crate::svg;
use anyhow::{Context, Result, bail};
use greenroom_world::internal::envelope::{self, destination};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// How much of a file's start is read to tell its kind. Bytes.
const HEAD_BYTES: u64 = 64 << 10;

/// What an output file holds. An existing file is replaced only by one of its own kind.
#[derive(Clone, Copy)]
pub enum Kind {
    Stored(envelope::Kind),
    Trace,
    Tracks,
    Svg,
    Schema,
    Perfetto,
    Manifest,
    Snapshot,
    /// Lines that a person reviews, and that are therefore never replaced.
    Lines,
}

/// The files that one command reads and writes.
#[derive(Default)]
pub struct Outputs {
    used: Vec<PathBuf>,
    content_folder: Option<PathBuf>,
}

impl Outputs {
    /// Adds files that the command reads, which no output may then overwrite.
    #[must_use]
    pub fn reading(mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.used.extend(files.into_iter().filter_map(|file| destination(file.as_ref()).ok()));
        self
    }

    /// Names the content that the command loads. If it is a folder, no output may become a part of it.
    #[must_use]
    pub fn loading(mut self, content: Option<&Path>) -> Self {
        self.content_folder = content.filter(|path| path.is_dir()).map(Path::to_owned);
        self
    }

    /// Refuses an output that couldn't be written, would destroy a file that is in use or is of another kind, or would
    /// be read as content.
    pub fn writing(mut self, kind: Kind, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        for file in files {
            let file = file.as_ref();
            let shown = file.display();
            if fs::metadata(file).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
                continue;
            }
            let Some(resolved) =
                destination(file).ok().filter(|it| !it.is_dir() && it.parent().is_some_and(Path::is_dir))
            else {
                bail!("{shown}: can't be written: it must be a file in a folder that exists");
            };
            if self.used.iter().any(|other| is_same_file(other, &resolved)) {
                bail!("{shown}: it is named twice, so one use would overwrite the other");
            }
            if self.would_be_content(file) {
                bail!(
                    "{shown}: it would be read as content, which then wouldn't load. Put it outside the content's \
                     folder, or give it another ending"
                );
            }
            kind.check_replaces(file)?;
            self.used.push(resolved);
        }
        Ok(self)
    }

    /// Refuses a folder for the model's cache if the JSON files in it would be read as content.
    pub fn caching_in(self, folder: Option<&Path>) -> Result<Self> {
        if let Some(folder) = folder
            && self.would_be_content(&folder.join("lines.json"))
        {
            bail!(
                "{}: its files would be read as content, which then wouldn't load. Put it outside the content's folder",
                folder.display()
            );
        }
        Ok(self)
    }

    fn would_be_content(&self, file: &Path) -> bool {
        let Some(folder) = &self.content_folder else { return false };
        // With links, either the name or the file that it leads to may be in the content's folder.
        [std::path::absolute(file), destination(file)].iter().flatten().any(|path| is_read_as_content(path, folder))
    }
}

impl Kind {
    /// Refuses a file that exists and holds anything else.
    pub fn check_replaces(self, file: &Path) -> Result<()> {
        if !file.is_file() {
            return Ok(());
        }
        let mut head = Vec::new();
        let read = File::open(file).and_then(|it| it.take(HEAD_BYTES).read_to_end(&mut head));
        read.with_context(|| format!("{}: can't be read, so it isn't replaced", file.display()))?;
        if !head.is_empty() && !self.is_of(&head) {
            bail!(
                "{}: it exists and is not {}, so it isn't replaced. Name another file, or delete it",
                file.display(),
                self.name()
            );
        }
        Ok(())
    }

    fn name(self) -> String {
        let name = match self {
            Self::Stored(kind) => return format!("a {}", kind.name()),
            Self::Trace => "a trace",
            Self::Tracks => "a file of tracks",
            Self::Svg => "an SVG picture that this program drew",
            Self::Schema => "Greenroom's schema",
            Self::Perfetto => "an export for Perfetto",
            Self::Manifest => "a GameScript manifest",
            Self::Snapshot => "a GameScript snapshot",
            Self::Lines => "empty",
        };
        name.to_owned()
    }

    /// Returns whether a file that begins with `head` is of this kind.
    fn is_of(self, head: &[u8]) -> bool {
        let text = String::from_utf8_lossy(head);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let has_keys =
            |keys: &[&str]| text.starts_with('{') && keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
        match self {
            Self::Stored(kind) => kind.is_of(head),
            Self::Trace => text.starts_with("{\"t\":") && has_keys(&["frame", "time"]),
            Self::Tracks => text.starts_with("{\"frame\":") && has_keys(&["name", "position", "facing"]),
            Self::Svg => text.starts_with("<svg") && text.contains(&format!("fill=\"{}\"/>", svg::BACKGROUND)),
            Self::Schema => has_keys(&["$schema", "Greenroom content"]) && text.contains("json-schema.org"),
            Self::Perfetto => has_keys(&["traceEvents", "Greenroom"]),
            Self::Manifest => has_keys(&["locales", "primaryLocale"]),
            Self::Snapshot => head.get(4..7) == Some(b"GSP"),
            Self::Lines => false,
        }
    }
}

/// Returns whether loading the content in `folder` would read the absolute path `file`. The rules are those of
/// [`Sources::read`](greenroom_mind::Sources::read), which can't be asked about a file that isn't there yet.
fn is_read_as_content(file: &Path, folder: &Path) -> bool {
    let root = file.ancestors().find(|ancestor| is_same_file(ancestor, folder));
    let Some(inside) = root.and_then(|root| file.strip_prefix(root).ok()) else { return false };
    let parts: Vec<String> = inside.iter().map(|part| part.to_string_lossy().to_lowercase()).collect();
    if parts.iter().any(|part| part.starts_with(['.', '~'])) {
        return false;
    }
    let Some((name, folders)) = parts.split_last() else { return false };
    let ends_with = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    if ends_with(&[".toml", ".talk", ".gsb"]) {
        true
    } else if folders.first().is_some_and(|top| top == "dialogue") {
        ends_with(&[".csv", ".tsv", "manifest.json"])
    } else {
        ends_with(&[".json"]) && !ends_with(&[".schema.json"])
    }
}

/// Returns whether two paths name one file. Two names of an existing file can be hard links, and two names of a file
/// that isn't there yet can differ in case on Windows and macOS.
fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or_else(|_| one.as_os_str().eq_ignore_ascii_case(other))
}
