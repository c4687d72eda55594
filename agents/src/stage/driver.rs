use crate::{Error, Frame, Result, engine::Engine, intake::Batch};
use parking_lot::Mutex;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

/// The thread that stands in for the game's, while a frame runs in the background and while the stage closes.
pub(super) struct Driver {
    pub frames: flume::Receiver<Frame>,
    batches: flume::Sender<Option<Batch>>,
    thread: JoinHandle<()>,
}

impl Driver {
    pub fn start(engine: Arc<Mutex<Engine>>) -> Result<Self> {
        let ((batches, to_run), (finished, frames)) = (flume::unbounded(), flume::unbounded());
        let drive = move || {
            for batch in to_run {
                // The system may have woken this thread on the game's own core, in the middle of `begin`.
                thread::yield_now();
                let _ = finished.send(engine.lock().step(batch));
            }
            engine.lock().shut_down();
        };
        let thread = thread::Builder::new().name("greenroom-frame".to_owned()).spawn(drive).map_err(Error::Thread)?;
        Ok(Self { batches, frames, thread })
    }

    pub fn begin(&self, batch: Option<Batch>) -> Result<()> {
        self.batches.send(batch).map_err(|_| Error::Closed)
    }

    /// Has it end the frame in flight and stop every NPC. If either hangs, the thread is left to get there by itself.
    pub fn close(self, wait: impl Fn(&flume::Receiver<Frame>) -> Result<Frame>) -> Result<()> {
        drop(self.batches);
        loop {
            match wait(&self.frames) {
                Ok(_) => {}
                Err(Error::Closed) => break,
                Err(hung) => return Err(hung),
            }
        }
        let _ = self.thread.join();
        Ok(())
    }
}
