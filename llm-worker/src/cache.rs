//! The cache of accepted lines on disk, which has one JSON file for each model and prompt.

use crate::backend::ChatMessage;
use atomic_write_file::AtomicWriteFile;
use greenroom_world::internal::text;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_128;

/// The version of the format of a [`CacheFile`].
const FORMAT: u32 = 1;
/// With this many lines for a prompt, the oldest make way.
const CAPACITY: usize = 200;

pub(crate) struct Cache {
    folder: PathBuf,
    model: String,
    /// The entries that have been asked for, by their files.
    entries: HashMap<PathBuf, CacheEntry>,
}

/// The lines for one prompt.
pub(crate) struct CacheEntry {
    path: PathBuf,
    file: CacheFile,
    /// The lines from earlier runs that this run has yet to use, in no order.
    unused: Vec<String>,
    /// A file that can't be read may be a later version's, and is left as it is.
    is_writable: bool,
}

#[derive(Serialize, Deserialize)]
struct CacheFile {
    format: u32,
    model: String,
    /// Each message's role and text.
    prompt: Vec<(String, String)>,
    lines: Vec<String>,
}

impl Cache {
    pub fn new(folder: PathBuf, model: &str) -> Self {
        Self { folder, model: model.to_owned(), entries: HashMap::new() }
    }

    /// Returns the entry for a prompt. This reads the disk the first time, and so may block.
    pub fn entry(&mut self, messages: &[ChatMessage]) -> &mut CacheEntry {
        let mut key = self.model.clone();
        let mut prompt = Vec::new();
        for ChatMessage { role, text } in messages {
            key += &format!("\0{}\0{text}", role.name());
            prompt.push((role.name().to_owned(), text.clone()));
        }
        let path = self.folder.join(format!("{:032x}.json", xxh3_128(key.as_bytes())));
        self.entries.entry(path.clone()).or_insert_with(|| CacheEntry::load(path, &self.model, prompt))
    }
}

impl CacheEntry {
    fn load(path: PathBuf, model: &str, prompt: Vec<(String, String)>) -> Self {
        let read = read_lines(&path);
        if let Err(error) = &read {
            warn(&path, "read", error);
        }
        let is_writable = read.is_ok();
        let lines = read.unwrap_or_default();
        let unused = lines.clone();
        Self { path, file: CacheFile { format: FORMAT, model: model.to_owned(), prompt, lines }, unused, is_writable }
    }

    pub fn lines(&self) -> &[String] {
        &self.file.lines
    }

    /// Returns a random line that this run hasn't used yet.
    pub fn take_unused(&mut self) -> Option<String> {
        if self.unused.is_empty() {
            return None;
        }
        Some(self.unused.swap_remove(fastrand::usize(..self.unused.len())))
    }

    /// Adds a line for later runs. This writes to the disk, and so may block.
    pub fn add(&mut self, line: String) {
        self.file.lines.push(line);
        self.file.lines.drain(..self.file.lines.len().saturating_sub(CAPACITY));
        if self.is_writable
            && let Err(error) = self.write()
        {
            warn(&self.path, "written", &error);
            self.is_writable = false;
        }
    }

    fn write(&self) -> io::Result<()> {
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder)?;
        }
        let mut file = AtomicWriteFile::open(&self.path)?;
        file.write_all(&serde_json::to_vec_pretty(&self.file)?)?;
        file.commit()
    }
}

/// A file that doesn't exist yet has no lines.
fn read_lines(path: &Path) -> io::Result<Vec<String>> {
    let json = match text::read(path) {
        Ok(json) => json,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        Err(error) => return Err(error),
    };
    let file: CacheFile = serde_json::from_str(&json)?;
    if file.format > FORMAT {
        return Err(io::Error::other(format!("it has format {}, and this version reads {FORMAT}", file.format)));
    }
    Ok(file.lines)
}

fn warn(path: &Path, verb: &str, error: &io::Error) {
    let message = format!("{}: the line cache can't be {verb}, so it is left alone: {error}", path.display());
    tracing::warn!(target: "greenroom::llm", "{}", text::printable(&message));
}
