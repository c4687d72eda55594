//! Good lines on disk: one JSON file for each model and prompt.

use crate::ChatMessage;
use atomic_write_file::AtomicWriteFile;
use greenroom_world::text;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::io::{self, ErrorKind, Write};
use std::{fs, path::PathBuf};

const FORMAT: u32 = 1;
/// With this many lines for a prompt, the oldest make way.
const CAPACITY: usize = 200;

pub(crate) struct Cache {
    folder: PathBuf,
    model: String,
    shelves: HashMap<PathBuf, Shelf>,
}

pub(crate) struct Shelf {
    path: PathBuf,
    file: File,
    /// Those that this run has yet to use, in no order.
    unused: Vec<String>,
    /// A file that can't be read may be a later version's, and is left as it is.
    is_writable: bool,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: u32,
    model: String,
    /// Each message's role and text.
    prompt: Vec<(String, String)>,
    lines: Vec<String>,
}

impl Cache {
    pub fn new(folder: PathBuf, model: &str) -> Self {
        Self { folder, model: model.to_owned(), shelves: HashMap::new() }
    }

    /// It reads the disk the first time, and so may block.
    pub fn shelf(&mut self, prompt: &[ChatMessage]) -> &mut Shelf {
        let prompt: Vec<_> = prompt.iter().map(|it| (it.role.name().to_owned(), it.text.clone())).collect();
        let key = prompt.iter().fold(self.model.clone(), |key, (role, text)| format!("{key}\0{role}\0{text}"));
        let path = self.folder.join(format!("{:032x}.json", xxhash_rust::xxh3::xxh3_128(key.as_bytes())));
        self.shelves.entry(path.clone()).or_insert_with(|| {
            let read = read(&path).inspect_err(|error| warn(&path, "read", error));
            let (is_writable, lines) = (read.is_ok(), read.unwrap_or_default());
            Shelf {
                path,
                unused: lines.clone(),
                file: File { format: FORMAT, model: self.model.clone(), prompt, lines },
                is_writable,
            }
        })
    }
}

impl Shelf {
    pub fn lines(&self) -> &[String] {
        &self.file.lines
    }

    pub fn take(&mut self) -> Option<String> {
        (!self.unused.is_empty()).then(|| self.unused.swap_remove(fastrand::usize(..self.unused.len())))
    }

    /// It writes to the disk, and so may block.
    pub fn add(&mut self, line: String) {
        self.file.lines.push(line);
        self.file.lines.drain(..self.file.lines.len().saturating_sub(CAPACITY));
        self.is_writable =
            self.is_writable && self.write().inspect_err(|error| warn(&self.path, "written", error)).is_ok();
    }

    fn write(&self) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = AtomicWriteFile::open(&self.path)?;
        file.write_all(&serde_json::to_vec_pretty(&self.file)?)?;
        file.commit()
    }
}

fn read(path: &std::path::Path) -> io::Result<Vec<String>> {
    let file: File = match text::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => serde_json::from_str(&read?)?,
    };
    if file.format > FORMAT {
        return Err(io::Error::other(format!("it has format {}, and this version reads {FORMAT}", file.format)));
    }
    Ok(file.lines)
}

fn warn(path: &std::path::Path, verb: &str, error: &io::Error) {
    let message = format!("{}: the line cache can't be {verb}, so it is left alone: {error}", path.display());
    tracing::warn!(target: "greenroom::llm", "{}", text::printable(&message));
}
