//! Checking the files that a command will write, before it does any work.

use anyhow::{Context, Result, bail};
use greenroom_world::envelope::{self, destination};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

/// How much of a file's start is read to tell its kind. Bytes.
const HEAD: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub enum Kind {
    Stored(envelope::Kind),
    Trace,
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
}

impl Outputs {
    #[must_use]
    pub fn reading(mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.used.extend(files.into_iter().filter_map(|file| destination(file.as_ref()).ok()));
        self
    }

    /// Refuses an output that couldn't be written, or would destroy a file that is in use or is of another kind.
    pub fn writing(mut self, kind: Kind, files: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        for file in files {
            let (file, shown) = (file.as_ref(), file.as_ref().display());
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
            kind.check_replaces(file)?;
            self.used.push(resolved);
        }
        Ok(self)
    }
}

impl Kind {
    /// Refuses a file that exists and holds anything else.
    pub fn check_replaces(self, file: &Path) -> Result<()> {
        if !file.is_file() {
            return Ok(());
        }
        let mut head = Vec::new();
        let read = File::open(file).and_then(|it| it.take(HEAD).read_to_end(&mut head));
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
            Self::Svg => "an SVG picture",
            Self::Schema => "Greenroom's schema",
            Self::Perfetto => "an export for Perfetto",
            Self::Manifest => "a GameScript manifest",
            Self::Snapshot => "a GameScript snapshot",
            Self::Lines => "empty",
        };
        name.to_owned()
    }

    fn is_of(self, head: &[u8]) -> bool {
        let text = String::from_utf8_lossy(head);
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let has_keys =
            |keys: &[&str]| text.starts_with('{') && keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
        match self {
            Self::Stored(kind) => kind.is_of(head),
            Self::Trace => text.starts_with("{\"t\":") && has_keys(&["frame", "time"]),
            Self::Svg => text.starts_with("<svg") || (text.starts_with("<?xml") && text.contains("<svg")),
            Self::Schema => has_keys(&["$schema", "Greenroom content"]) && text.contains("json-schema.org"),
            Self::Perfetto => has_keys(&["traceEvents", "Greenroom"]),
            Self::Manifest => has_keys(&["locales", "primaryLocale"]),
            Self::Snapshot => head.get(4..7) == Some(b"GSP"),
            Self::Lines => false,
        }
    }
}

/// Two names of a file that isn't there yet can differ in case on Windows and macOS, and two of one that is can be hard links.
fn is_same_file(one: &Path, other: &Path) -> bool {
    same_file::is_same_file(one, other).unwrap_or_else(|_| one.as_os_str().eq_ignore_ascii_case(other))
}
