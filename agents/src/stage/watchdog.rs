//! The thread that looks for game code which doesn't return.

use crate::api::{Error, Result};
use crate::scheduler::HangDetector;
use crate::sim::SharedState;
use greenroom_mind::internal::Heartbeat;
use greenroom_mind::internal::running_action;
use std::sync::Arc;
use std::thread;
use std::thread::JoinHandle;
use std::time::Duration;

/// Checks the stage's heartbeats at intervals once it has been started. Its thread ends when it is dropped.
pub(super) struct Watchdog {
    /// How long one call may run. With `None` the watchdog never starts.
    limit: Option<Duration>,
    running: Option<Running>,
}

struct Running {
    /// Dropping this ends the thread.
    alive: flume::Sender<()>,
    thread: JoinHandle<()>,
}

impl Watchdog {
    pub fn new(limit: Option<Duration>) -> Self {
        Self { limit, running: None }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Starts the thread, unless it is running or there is no limit.
    pub fn start(&mut self, shared: &Arc<SharedState>) -> Result<()> {
        let Some(limit) = self.limit.filter(|_| !self.is_running()) else { return Ok(()) };
        let period = (limit / HangDetector::CHECKS).clamp(Duration::from_millis(1), Duration::from_secs(86_400));
        let (alive, ended) = flume::bounded(0);
        let shared = Arc::downgrade(shared);
        let watch = move || {
            while ended.recv_timeout(period) == Err(flume::RecvTimeoutError::Timeout) {
                if let Some(shared) = shared.upgrade() {
                    check(&shared);
                }
            }
        };
        let thread =
            thread::Builder::new().name("greenroom-watchdog".to_owned()).spawn(watch).map_err(Error::Thread)?;
        self.running = Some(Running { alive, thread });
        Ok(())
    }
}

fn check(shared: &SharedState) {
    let action_on = |heartbeat: &Heartbeat| {
        // The code that hangs may hold this lock, and the hang is then reported without its action.
        let content = shared.commands.try_lock()?.content.clone();
        running_action(content.behaviour(), heartbeat)
    };
    shared.hangs.check(&shared.snapshot, &action_on, &shared.tracer);
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some(Running { alive, thread }) = self.running.take() {
            drop(alive);
            let _ = thread.join();
        }
    }
}
