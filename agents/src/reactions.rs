//! The fast way from a reflex to the game, and the measuring of how long it takes.

use crate::trace::Journal;
use greenroom_mind::Reaction;
use greenroom_mind::trace::{Detail, TraceId};
use parking_lot::Mutex;
use std::time::{Duration, Instant};
use std::{collections::HashMap, fmt, sync::Arc};

/// A receiver that falls this far behind misses reactions. They are still in the frames.
const BACKLOG: usize = 4096;

/// Receives each reflex at the moment when it is chosen, without waiting for a frame to end.
///
/// Each is also an [`Event::Reflex`](crate::Event::Reflex) in the NPC's next frame, with the same
/// `id`. Play it from one or the other.
pub struct Reactions {
    receiver: flume::Receiver<Reaction>,
    stopwatch: Arc<Stopwatch>,
}

impl Reactions {
    /// The reactions that are waiting now.
    pub fn try_iter(&self) -> impl Iterator<Item = Reaction> {
        self.receiver.try_iter().inspect(|reaction| self.stopwatch.stop(reaction))
    }

    /// Waits for the next reaction. `None` after `timeout`, or once the stage is closed.
    pub fn recv_timeout(&self, timeout: Duration) -> Option<Reaction> {
        self.receiver.recv_timeout(timeout).ok().inspect(|reaction| self.stopwatch.stop(reaction))
    }
}

impl fmt::Debug for Reactions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reactions").field("waiting", &self.receiver.len()).finish_non_exhaustive()
    }
}

/// Times each reaction from its threat until the game first has it, by channel or by frame.
pub(crate) struct Stopwatch {
    running: Mutex<HashMap<TraceId, Instant>>,
    receivers: Mutex<Vec<flume::Sender<Reaction>>>,
    journal: Arc<Journal>,
}

impl Stopwatch {
    pub fn new(journal: Arc<Journal>) -> Self {
        Self { running: Mutex::default(), receivers: Mutex::default(), journal }
    }

    pub fn subscribe(self: &Arc<Self>) -> Reactions {
        let (sender, receiver) = flume::bounded(BACKLOG);
        self.receivers.lock().push(sender);
        Reactions { receiver, stopwatch: self.clone() }
    }

    pub fn announce(&self, reaction: &Reaction, since: Instant) {
        self.running.lock().insert(reaction.id, since);
        self.receivers.lock().retain(|sender| sender.try_send(reaction.clone()).is_ok() || !sender.is_disconnected());
    }

    pub fn stop(&self, reaction: &Reaction) {
        let Some(since) = self.running.lock().remove(&reaction.id) else { return };
        let latency = since.elapsed();
        self.journal.count_latency(latency);
        self.journal.note(Some(reaction.id), [Some(reaction.npc), reaction.threat], |world| Detail::ReflexLatency {
            npc: world.name_or_id(reaction.npc),
            lat_ms: (latency.as_secs_f64() * 1e3).round() as u64,
            lat_us: (latency.as_secs_f64() * 1e6).round() as u64,
            variant: reaction.variant.clone(),
            params: reaction.params.clone(),
            source: reaction.source,
        });
    }

    /// For reactions that will now never be in a frame.
    pub fn forget_all(&self) {
        self.running.lock().clear();
    }

    pub fn close(&self) {
        self.receivers.lock().clear();
    }
}
