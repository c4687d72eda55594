//! Dialogue files in memory, and on their way to and from a disk.

use crate::error::{Problem, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, sync::Arc};
use walkdir::{DirEntry, WalkDir};

/// Named files: `.talk` sources with their `.csv` translations, or an export's `manifest.json` and snapshots.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(Vec<(String, Arc<[u8]>)>);

/// What a file holds, going by its name.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FileKind {
    /// Conversations as a writer types them, in a `.talk` file.
    Source,
    /// Translations, in a `.csv` or a `.tsv` file.
    Sheet,
    /// An export's list of locales, in its `manifest.json`.
    Manifest,
    /// One locale of an export, in a `.gsb` file.
    Snapshot,
}

impl Files {
    /// Reads the dialogue files under a folder. Given one `.talk` file, it reads just that.
    ///
    /// # Errors
    /// When a file can't be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_all(&list(path.as_ref())?)
    }

    /// Lists each file's name and bytes.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    /// Writes each file to the path that is its name, in order. A file is replaced whole or not at all.
    ///
    /// # Errors
    /// When a file can't be written.
    pub fn write(&self) -> Result<()> {
        for (name, bytes) in self.iter() {
            write_atomically(Path::new(name), bytes)
                .map_err(|error| Problem::in_file(name, format!("can't be written: {error}")))?;
        }
        Ok(())
    }

    pub(crate) fn read_all(paths: &[PathBuf]) -> Result<Self> {
        paths.iter().map(|path| Ok((path.display().to_string(), read(path)?))).collect()
    }

    pub(crate) fn of_kind(&self, kind: FileKind) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        let files = self.0.iter().map(|(name, bytes)| (name.as_str(), bytes));
        files.filter(move |(name, _)| FileKind::of(name) == Some(kind))
    }
}

impl<N: Into<String>, B: AsRef<[u8]>> FromIterator<(N, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (N, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(name, bytes)| (name.into(), bytes.as_ref().into())).collect())
    }
}

impl FileKind {
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of(&path.to_string_lossy())
    }

    pub fn of(name: &str) -> Option<Self> {
        match file_name(name).to_lowercase().rsplit_once('.')? {
            (_, "talk") => Some(Self::Source),
            (_, "csv" | "tsv") => Some(Self::Sheet),
            ("manifest", "json") => Some(Self::Manifest),
            (_, "gsb") => Some(Self::Snapshot),
            _ => None,
        }
    }
}

/// Returns the last part of a path, which may have been made on a system with another separator.
pub(crate) fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// Lists the dialogue files under a folder, in order of name.
pub(crate) fn list(path: &Path) -> Result<Vec<PathBuf>> {
    // Editors and spreadsheets keep files of their own beside one that is open, and those are skipped.
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with(['.', '~']);
    let mut paths = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            Problem::in_file(error.path().unwrap_or(path).display(), format!("can't be read: {cause}"))
        })?;
        if entry.file_type().is_file() && FileKind::of(&entry.file_name().to_string_lossy()).is_some() {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

/// Reads a whole file, unless it is too large or only stands in for a file that Git LFS hasn't fetched.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    const MAX_BYTES: u64 = 256 << 20;
    let problem = |message| Problem::in_file(path.display(), message);
    if fs::metadata(path).is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
        return Err(problem(format!("it is over the limit of {} MB", MAX_BYTES >> 20)).into());
    }
    let bytes = fs::read(path).map_err(|error| problem(format!("can't be read: {error}")))?;
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        let problem = problem("it is a Git LFS pointer, and not the file itself".to_owned());
        return Err(problem.with_help(Some("run `git lfs pull`".to_owned())).into());
    }
    Ok(bytes)
}

/// Decodes UTF-8, or what a byte order mark says, and leaves the line ends as they are.
///
/// A zero byte is an error too, because UTF-16 with no mark is full of them.
pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let Some(offset) = text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) else {
        return Ok(text.into_owned());
    };
    let line = text[..offset].replace("\r\n", "\n").matches(['\r', '\n']).count() + 1;
    let problem = Problem::in_file(file, "it isn't UTF-8 text".to_owned()).at(line, 1);
    Err(problem.with_help(Some("save the file as UTF-8".to_owned())))
}

/// Writes a temporary file and renames it, so that a reader sees either the old file or the whole new one.
fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // If the path is a link, the file that it leads to is replaced, and the link stays.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    let temporary = path.with_file_name(format!(".{}.new", path.file_name().unwrap_or_default().to_string_lossy()));
    let result = write_and_sync(&temporary, bytes).and_then(|()| fs::rename(&temporary, &path));
    if result.is_err() {
        let _ = fs::remove_file(&temporary);
    }
    result
}

fn write_and_sync(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = fs::File::create(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}
