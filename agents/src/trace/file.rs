use super::Journal;
use super::feed::{Feed, Pace};
use crate::{Error, Result, film::Reel};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// How many reels, two for each frame at most, may wait for the disk.
const BACKLOG: usize = 1024;

/// A JSON Lines file, and the thread that writes it.
pub(super) struct TraceFile {
    pub feed: Feed,
    pub is_filmed: bool,
    path: PathBuf,
    writer: JoinHandle<io::Result<()>>,
}

impl TraceFile {
    pub fn create(path: &Path, pace: Pace, is_filmed: bool) -> Result<Self> {
        let file = File::create(path).map_err(|error| Error::unwritable(path, &error))?;
        let ((reels, receiver), owned_path) = (flume::bounded(BACKLOG), path.to_owned());
        let work = move || {
            write(file, &receiver, is_filmed).inspect_err(|error| {
                tracing::error!(target: "greenroom", "{}", Error::unwritable(&owned_path, error));
            })
        };
        let writer = thread::Builder::new().name("greenroom-trace".to_owned()).spawn(work).map_err(Error::Thread)?;
        Ok(Self { feed: Feed::new(reels, pace), is_filmed, path: path.to_owned(), writer })
    }

    /// Its writer has given up, so there is nothing to wait for.
    pub fn error(self) -> Error {
        self.join().err().unwrap_or(Error::Closed)
    }

    pub fn close(mut self, last: &Arc<Reel>, journal: &Journal) -> Result<()> {
        self.feed.pace = Pace::Lossless;
        self.feed.send(last, journal);
        self.join()
    }

    fn join(self) -> Result<()> {
        drop(self.feed);
        let written = self.writer.join().unwrap_or_else(|_| Err(io::Error::other("the writer panicked")));
        written.map_err(|error| Error::unwritable(&self.path, &error))
    }
}

fn write(file: File, reels: &flume::Receiver<Arc<Reel>>, is_filmed: bool) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 16, file);
    for reel in reels {
        reel.records.iter().try_for_each(|record| write_line(&mut file, record))?;
        reel.shots.iter().filter(|_| is_filmed).try_for_each(|shot| write_line(&mut file, shot))?;
        // So that a crash loses little, and `tail -f` keeps up.
        if reels.is_empty() {
            file.flush()?;
        }
    }
    file.flush()
}

fn write_line(file: &mut BufWriter<File>, line: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *file, line)?;
    file.write_all(b"\n")
}
