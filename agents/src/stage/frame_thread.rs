//! The thread that stands in for the game's, while a frame runs in the background and while a watched stage closes.

use crate::api::{Error, Frame, Result};
use crate::scheduler::HangDetector;
use crate::sim::{Simulation, StepInput};
use parking_lot::Mutex;
use std::sync::Arc;
use std::thread;
use std::thread::JoinHandle;
use std::time::Duration;

pub(super) struct FrameThread {
    inputs: flume::Sender<Option<StepInput>>,
    frames: flume::Receiver<Frame>,
    thread: JoinHandle<()>,
}

impl FrameThread {
    pub fn start(sim: Arc<Mutex<Simulation>>) -> Result<Self> {
        let (inputs, to_run) = flume::unbounded();
        let (finished, frames) = flume::unbounded();
        let run = move || {
            for input in to_run {
                // The system may have woken this thread on the game's own core, in the middle of `begin`.
                thread::yield_now();
                let _ = finished.send(sim.lock().step(input));
            }
            sim.lock().shut_down();
        };
        let thread = thread::Builder::new().name("greenroom-frame".to_owned()).spawn(run).map_err(Error::Thread)?;
        Ok(Self { inputs, frames, thread })
    }

    pub fn begin(&self, input: Option<StepInput>) -> Result<()> {
        self.inputs.send(input).map_err(|_| Error::Closed)
    }

    /// The frame that was begun, if it has ended. It fails while a hang holds that frame up.
    pub fn try_finish(&self, hangs: &HangDetector) -> Result<Option<Frame>> {
        match self.frames.try_recv() {
            Ok(frame) => Ok(Some(frame)),
            Err(flume::TryRecvError::Empty) => hangs.ensure_frame_can_end().map(|()| None),
            Err(flume::TryRecvError::Disconnected) => Err(Error::Closed),
        }
    }

    pub fn finish(&self, hangs: &HangDetector) -> Result<Frame> {
        wait_for_frame(&self.frames, hangs)
    }

    /// Has the thread end the frame in flight and stop every NPC. If either hangs, the thread is left to get there by
    /// itself.
    pub fn close(self, hangs: &HangDetector) -> Result<()> {
        drop(self.inputs);
        loop {
            match wait_for_frame(&self.frames, hangs) {
                Ok(_) => {}
                Err(Error::Closed) => break,
                Err(hung) => return Err(hung),
            }
        }
        let _ = self.thread.join();
        Ok(())
    }
}

/// Waits for a frame, unless a hang holds it up.
fn wait_for_frame(frames: &flume::Receiver<Frame>, hangs: &HangDetector) -> Result<Frame> {
    const LOOK_EVERY: Duration = Duration::from_millis(20);
    loop {
        match frames.recv_timeout(LOOK_EVERY) {
            Ok(frame) => return Ok(frame),
            Err(flume::RecvTimeoutError::Disconnected) => return Err(Error::Closed),
            Err(flume::RecvTimeoutError::Timeout) => hangs.ensure_frame_can_end()?,
        }
    }
}
