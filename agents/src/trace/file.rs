//! Writing the trace to a file, on a thread of its own so that a frame doesn't wait for the disk.

use super::batch_sender::{BatchSender, MakeRecord, Pace};
use super::samples::SampleBatch;
use crate::api::{Error, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// How many batches may wait for the disk. A frame sends at most two.
const BACKLOG: usize = 1024;

/// A JSON Lines file, and the thread that writes it.
pub(super) struct TraceFile {
    pub sender: BatchSender,
    pub has_samples: bool,
    path: PathBuf,
    writer: JoinHandle<io::Result<()>>,
}

impl TraceFile {
    pub fn create(path: &Path, pace: Pace, has_samples: bool) -> Result<Self> {
        let file = File::create(path).map_err(|error| Error::unwritable(path, &error))?;
        let (batches, receiver) = flume::bounded(BACKLOG);
        let owned_path = path.to_owned();
        let work = move || {
            write(file, &receiver, has_samples).inspect_err(|error| {
                tracing::error!(target: "greenroom", "{}", Error::unwritable(&owned_path, error));
            })
        };
        let writer = thread::Builder::new().name("greenroom-trace".to_owned()).spawn(work).map_err(Error::Thread)?;
        Ok(Self { sender: BatchSender::new(batches, pace), has_samples, path: path.to_owned(), writer })
    }

    /// Why the writer has given up. Its thread has ended, so this doesn't wait.
    pub fn error(self) -> Error {
        self.join().err().unwrap_or(Error::Closed)
    }

    pub fn close(mut self, last: &Arc<SampleBatch>, make_record: MakeRecord) -> Result<()> {
        self.sender.pace = Pace::Lossless;
        self.sender.send(last, make_record);
        self.join()
    }

    fn join(self) -> Result<()> {
        drop(self.sender);
        let written = self.writer.join().unwrap_or_else(|_| Err(io::Error::other("the writer panicked")));
        written.map_err(|error| Error::unwritable(&self.path, &error))
    }
}

fn write(file: File, batches: &flume::Receiver<Arc<SampleBatch>>, has_samples: bool) -> io::Result<()> {
    let mut file = BufWriter::with_capacity(1 << 16, file);
    for batch in batches {
        for record in &batch.records {
            write_line(&mut file, record)?;
        }
        if has_samples {
            for sample in &batch.samples {
                write_line(&mut file, sample)?;
            }
        }
        // Flushing whenever the writer has caught up means that a crash loses little, and that `tail -f` keeps up.
        if batches.is_empty() {
            file.flush()?;
        }
    }
    file.flush()
}

fn write_line(file: &mut BufWriter<File>, line: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *file, line)?;
    file.write_all(b"\n")
}
