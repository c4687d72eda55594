use crate::{Error, Frame, Result, engine::Engine, intake::Batch};
use parking_lot::Mutex;
use std::thread::{self, JoinHandle};
use std::{ops::ControlFlow, sync::Arc};

/// The thread that stands in for the game's while a frame runs in the background.
pub(super) struct Driver {
    batches: flume::Sender<ControlFlow<(), Option<Batch>>>,
    frames: flume::Receiver<Frame>,
    thread: Option<JoinHandle<()>>,
}

impl Driver {
    pub fn start(engine: Arc<Mutex<Engine>>) -> Result<Self> {
        let ((batches, to_run), (finished, frames)) = (flume::unbounded(), flume::unbounded());
        let drive = move || {
            while let Ok(ControlFlow::Continue(batch)) = to_run.recv() {
                let frame = engine.lock().step(batch);
                let _ = finished.send(frame);
            }
        };
        let thread = thread::Builder::new().name("greenroom-frame".to_owned()).spawn(drive).map_err(Error::Thread)?;
        Ok(Self { batches, frames, thread: Some(thread) })
    }

    pub fn begin(&self, batch: Option<Batch>) -> Result<()> {
        self.batches.send(ControlFlow::Continue(batch)).map_err(|_| Error::Closed)
    }

    pub fn try_finish(&self) -> Result<Option<Frame>> {
        match self.frames.try_recv() {
            Ok(frame) => Ok(Some(frame)),
            Err(flume::TryRecvError::Empty) => Ok(None),
            Err(flume::TryRecvError::Disconnected) => Err(Error::Closed),
        }
    }

    pub fn finish(&self) -> Result<Frame> {
        self.frames.recv().map_err(|_| Error::Closed)
    }
}

impl Drop for Driver {
    /// Waits for the frame in flight, if there is one.
    fn drop(&mut self) {
        let _ = self.batches.send(ControlFlow::Break(()));
        self.thread.take().map(JoinHandle::join);
    }
}
