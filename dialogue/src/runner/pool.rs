//! The conversations that a runner is running, and the buffers of those that have ended.

use crate::database::Database;
use crate::run::{Cancel, Conversation, Saved};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use tokio::sync::watch;

/// Names one run of a conversation. Once that has ended it is stale, and never names another, even in another runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActiveConversation {
    slot: usize,
    /// This is unique in the process, and so tells apart the runs that have used one slot.
    sequence: u64,
}

#[derive(Default)]
pub(super) struct Pool {
    slots: Vec<Option<RunState>>,
    free_slots: Vec<usize>,
    /// Conversations that have ended, which are kept for their buffers.
    spares: Vec<Conversation>,
    started_count: u64,
}

/// What the runner can reach of a conversation while a task is running it.
pub(super) struct RunState {
    sequence: u64,
    /// Sending `true` stops the conversation.
    pub stop: watch::Sender<bool>,
    /// Where the conversation stood at its latest step. This is `None` once it has ended.
    pub saved: Option<Saved>,
}

impl Pool {
    /// How many conversations have ever been added.
    pub fn started_count(&self) -> u64 {
        self.started_count
    }

    /// Returns a conversation to restart or restore, with the buffers of an earlier one if there is any.
    pub fn take_spare(&mut self, database: &Database) -> Conversation {
        self.spares.pop().unwrap_or_else(|| Conversation::idle(database))
    }

    /// Adds a run that begins at `saved`. Returns its handle, and the signal that stops it.
    pub fn insert(&mut self, saved: Saved) -> (ActiveConversation, Cancel) {
        static NEXT_SEQUENCE: AtomicU64 = AtomicU64::new(0);
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        let sequence = NEXT_SEQUENCE.fetch_add(1, Relaxed);
        let (stop, cancel) = watch::channel(false);
        self.slots[slot] = Some(RunState { sequence, stop, saved: Some(saved) });
        self.started_count += 1;
        (ActiveConversation { slot, sequence }, Cancel(cancel))
    }

    /// Returns `None` for a handle that is stale.
    pub fn get_mut(&mut self, handle: ActiveConversation) -> Option<&mut RunState> {
        self.slots.get_mut(handle.slot)?.as_mut().filter(|run| run.sequence == handle.sequence)
    }

    pub fn iter(&self) -> impl Iterator<Item = &RunState> {
        self.slots.iter().flatten()
    }

    /// Frees the slot of a run that is over, and keeps `spare` for its buffers.
    pub fn remove(&mut self, handle: ActiveConversation, spare: Conversation) {
        self.slots[handle.slot] = None;
        self.free_slots.push(handle.slot);
        self.spares.push(spare);
    }
}
