use super::Journal;
use crate::{Error, Result};
use greenroom_mind::trace::{Detail, Record};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::{fs::File, mem};

/// How many batches, two for each frame at most, may wait for the disk.
const BACKLOG: usize = 1024;

/// What happens when the disk can't keep up with the trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Records are dropped, and a `lost` record says how many. For a game that is being played.
    Live,
    /// The frame waits. For headless runs.
    Lossless,
}

/// A JSON Lines file, and the thread that writes it.
pub(super) struct TraceFile {
    path: PathBuf,
    pace: Pace,
    lost: u64,
    batches: flume::Sender<Vec<Record>>,
    writer: JoinHandle<io::Result<()>>,
}

impl TraceFile {
    pub fn create(path: &Path, pace: Pace) -> Result<Self> {
        let file = File::create(path).map_err(|error| Error::unwritable(path, &error))?;
        let ((batches, receiver), owned_path) = (flume::bounded(BACKLOG), path.to_owned());
        let work = move || {
            write(file, &receiver).inspect_err(|error| {
                tracing::error!(target: "greenroom", "{}", Error::unwritable(&owned_path, error));
            })
        };
        let writer = thread::Builder::new().name("greenroom-trace".to_owned()).spawn(work).map_err(Error::Thread)?;
        Ok(Self { path: path.to_owned(), pace, lost: 0, batches, writer })
    }

    pub fn send(&mut self, records: &[Record], journal: &Journal) {
        if self.pace == Pace::Live && self.batches.is_full() {
            self.lost += records.len() as u64;
            return;
        }
        let gap = (self.lost > 0).then(|| journal.record(Detail::Lost { records: mem::take(&mut self.lost) }));
        // This fails only when the writer has, and `close` reports that.
        let _ = self.batches.send(gap.into_iter().chain(records.iter().cloned()).collect());
    }

    pub fn close(mut self, summary: Record, journal: &Journal) -> Result<()> {
        self.pace = Pace::Lossless;
        self.send(&[summary], journal);
        drop(self.batches);
        let written = self.writer.join().unwrap_or_else(|_| Err(io::Error::other("the writer panicked")));
        written.map_err(|error| Error::unwritable(&self.path, &error))
    }
}

fn write(file: File, batches: &flume::Receiver<Vec<Record>>) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 16, file);
    for batch in batches {
        for record in batch {
            serde_json::to_writer(&mut file, &record)?;
            file.write_all(b"\n")?;
        }
        // So that a crash loses little, and `tail -f` keeps up.
        if batches.is_empty() {
            file.flush()?;
        }
    }
    file.flush()
}
