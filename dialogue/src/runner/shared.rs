//! The state that a runner's clones share with the tasks that run its conversations.

use super::pool::{ActiveConversation, Pool};
use crate::run::Program;
use parking_lot::Mutex;
use tokio::sync::watch;

pub(super) struct RunnerState<L> {
    /// The program that is in force. Each task watches this, to change over when the dialogue is replaced.
    pub program: watch::Sender<Program<L>>,
    pub pool: Mutex<Pool>,
    pub seed: u64,
}

impl<L> RunnerState<L> {
    pub fn stop(&self, handle: ActiveConversation) {
        // The signal is sent once the pool is unlocked, because an executor may poll the woken task at once.
        let signal = self.pool.lock().get_mut(handle).map(|run| run.stop.clone());
        if let Some(signal) = signal {
            signal.send_replace(true);
        }
    }

    pub fn stop_all(&self) {
        let signals: Vec<_> = self.pool.lock().iter().map(|run| run.stop.clone()).collect();
        for signal in signals {
            signal.send_replace(true);
        }
    }
}
