//! Dialogue files in memory, and on their way to and from a disk.

use crate::{Problem, Result};
use std::path::{Path, PathBuf};
use std::{fs, io::Write, sync::Arc};
use walkdir::{DirEntry, WalkDir};

/// Named files: `.talk` sources with their `.csv` translations, or an export's `manifest.json` and snapshots.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(Vec<(String, Arc<[u8]>)>);

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
    Script,
    Sheet,
    Manifest,
    Snapshot,
}

impl Files {
    /// Reads the dialogue files under a folder. Given one `.talk` file, it reads just that.
    ///
    /// # Errors
    /// When one can't be read.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        Self::read_all(&list(path.as_ref())?)
    }

    /// Each one's name and bytes.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(name, bytes)| (name.as_str(), &**bytes))
    }

    /// Writes each to the path that is its name, in order. A file is replaced whole or not at all.
    ///
    /// # Errors
    /// When one can't be written.
    pub fn write(&self) -> Result<()> {
        self.iter().try_for_each(|(name, bytes)| {
            Ok(replace(Path::new(name), bytes).map_err(|it| Problem::new(name, format!("can't be written: {it}")))?)
        })
    }

    pub(crate) fn read_all(paths: &[PathBuf]) -> Result<Self> {
        paths.iter().map(|path| Ok((path.display().to_string(), read(path)?))).collect()
    }

    pub(crate) fn of(&self, kind: Kind) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.0.iter().filter(move |(name, _)| Kind::of(name) == Some(kind)).map(|(name, it)| (name.as_str(), it))
    }
}

impl<N: Into<String>, B: AsRef<[u8]>> FromIterator<(N, B)> for Files {
    fn from_iter<I: IntoIterator<Item = (N, B)>>(files: I) -> Self {
        Self(files.into_iter().map(|(name, bytes)| (name.into(), bytes.as_ref().into())).collect())
    }
}

impl Kind {
    pub fn of(name: &str) -> Option<Self> {
        match file_name(name).to_lowercase().rsplit_once('.')? {
            (_, "talk") => Some(Self::Script),
            (_, "csv" | "tsv") => Some(Self::Sheet),
            ("manifest", "json") => Some(Self::Manifest),
            (_, "gsb") => Some(Self::Snapshot),
            _ => None,
        }
    }
}

/// The last part of a name, which may have been made on another system.
pub(crate) fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// The dialogue files under a folder, in order of name.
pub(crate) fn list(path: &Path) -> Result<Vec<PathBuf>> {
    // Editors and spreadsheets keep files of their own beside one that is open.
    let is_shown = |it: &DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with(['.', '~']);
    let mut paths = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            Problem::new(error.path().unwrap_or(path).display(), format!("can't be read: {cause}"))
        })?;
        if entry.file_type().is_file() && Kind::of(&entry.file_name().to_string_lossy()).is_some() {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    const MAX_BYTES: u64 = 256 << 20;
    if fs::metadata(path).is_ok_and(|found| found.len() > MAX_BYTES) {
        return Err(Problem::new(path.display(), format!("it is over the limit of {} MB", MAX_BYTES >> 20)).into());
    }
    let bytes = fs::read(path).map_err(|error| Problem::new(path.display(), format!("can't be read: {error}")))?;
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        return Err(Problem::new(path.display(), "it is a Git LFS pointer, and not the file itself")
            .help("run `git lfs pull`")
            .into());
    }
    Ok(bytes)
}

/// Decodes UTF-8, or what a byte order mark says, and leaves the line ends as they are.
///
/// A zero is an error too, because UTF-16 with no mark is full of them.
pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let Some(at) = text.find(|c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER)) else {
        return Ok(text.into_owned());
    };
    let line = text[..at].replace("\r\n", "\n").matches(['\r', '\n']).count() + 1;
    Err(Problem::new(file, "it isn't UTF-8 text").at(line, 1).help("save the file as UTF-8"))
}

fn replace(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    // Through a link, it is the file linked to that is meant.
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_file_name(format!(".{}.new", path.file_name().unwrap_or_default().to_string_lossy()));
    let written = fs::File::create(&draft).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))
}
