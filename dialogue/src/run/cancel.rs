//! The signal that tells async work that its conversation is over.

use std::future::pending;
use tokio::sync::watch;

/// Tells work that a listener has spawned that its conversation was stopped, or has failed.
#[derive(Clone, Debug)]
pub struct Cancel(pub(crate) watch::Receiver<bool>);

impl Cancel {
    /// Whether the conversation was stopped, or has failed.
    pub fn is_cancelled(&self) -> bool {
        *self.0.borrow()
    }

    /// Waits until the conversation is stopped or fails. For a conversation that finishes, this waits for ever.
    pub async fn cancelled(&self) {
        if self.0.clone().wait_for(|is_cancelled| *is_cancelled).await.is_err() {
            pending().await
        }
    }
}
