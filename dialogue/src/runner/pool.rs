//! The conversations that are running, and the buffers of those that have ended.

use super::listener::Cancel;
use crate::{Conversation, Database, Saved};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use tokio::sync::watch;

/// Names one run of a conversation. Once that has ended it is stale, and never names another, even in another runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActiveConversation {
    slot: usize,
    sequence: u64,
}

#[derive(Default)]
pub(super) struct Pool {
    slots: Vec<Option<Seat>>,
    free: Vec<usize>,
    spares: Vec<Conversation>,
    started: u64,
}

pub(super) struct Seat {
    sequence: u64,
    pub stop: watch::Sender<bool>,
    pub saved: Option<Saved>,
}

impl Pool {
    pub fn started(&self) -> u64 {
        self.started
    }

    pub fn spare(&mut self, database: &Database) -> Conversation {
        self.spares.pop().unwrap_or_else(|| Conversation::idle(database))
    }

    pub fn seat(&mut self, saved: Saved) -> (ActiveConversation, Cancel) {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        let (sequence, (stop, cancel)) = (NEXT.fetch_add(1, Relaxed), watch::channel(false));
        (self.slots[slot], self.started) = (Some(Seat { sequence, stop, saved: Some(saved) }), self.started + 1);
        (ActiveConversation { slot, sequence }, Cancel(cancel))
    }

    pub fn get(&mut self, handle: ActiveConversation) -> Option<&mut Seat> {
        self.slots.get_mut(handle.slot)?.as_mut().filter(|seat| seat.sequence == handle.sequence)
    }

    pub fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.slots.iter().flatten()
    }

    pub fn release(&mut self, handle: ActiveConversation, spare: Conversation) {
        self.slots[handle.slot] = None;
        self.free.push(handle.slot);
        self.spares.push(spare);
    }
}
