//! The fast way from a reflex to the game, and the measuring of how long it takes.

use crate::clock::Timestamp;
use crate::trace::Tracer;
use greenroom_mind::Reaction;
use greenroom_mind::trace::{Detail, TraceId};
use parking_lot::Mutex;
use std::time::Duration;
use std::{collections::HashMap, fmt, sync::Arc};

/// A receiver that falls this far behind misses reactions. They are still in the frames.
const BACKLOG: usize = 4096;

/// Receives each reflex at the moment when it is chosen, without waiting for a frame to end.
///
/// Each is also an [`Event::Reflex`](crate::Event::Reflex) in the NPC's next frame, with the same `id`. Play it from
/// one or the other.
pub struct Reactions {
    receiver: flume::Receiver<Reaction>,
    timer: Arc<ReflexTimer>,
}

impl Reactions {
    /// The reactions that are waiting now.
    pub fn try_iter(&self) -> impl Iterator<Item = Reaction> {
        self.receiver.try_iter().inspect(|reaction| self.timer.stop(reaction))
    }

    /// Waits for the next reaction. `None` after `timeout`, or once the stage is closed.
    pub fn recv_timeout(&self, timeout: Duration) -> Option<Reaction> {
        let reaction = self.receiver.recv_timeout(timeout).ok()?;
        self.timer.stop(&reaction);
        Some(reaction)
    }
}

impl fmt::Debug for Reactions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reactions").field("waiting", &self.receiver.len()).finish_non_exhaustive()
    }
}

/// Times each reaction from its threat until the game first has it, by channel or by frame.
pub(crate) struct ReflexTimer {
    /// When the threat behind each reaction was sent, for the reactions that the game hasn't had yet.
    running: Mutex<HashMap<TraceId, Timestamp>>,
    receivers: Mutex<Vec<flume::Sender<Reaction>>>,
    tracer: Arc<Tracer>,
}

impl ReflexTimer {
    pub fn new(tracer: Arc<Tracer>) -> Self {
        Self { running: Mutex::default(), receivers: Mutex::default(), tracer }
    }

    pub fn subscribe(self: &Arc<Self>) -> Reactions {
        let (sender, receiver) = flume::bounded(BACKLOG);
        self.receivers.lock().push(sender);
        Reactions { receiver, timer: self.clone() }
    }

    /// Sends a reaction to every receiver, and starts timing it from `since`.
    pub fn announce(&self, reaction: &Reaction, since: Timestamp) {
        self.running.lock().insert(reaction.id, since);
        self.receivers.lock().retain(|sender| sender.try_send(reaction.clone()).is_ok() || !sender.is_disconnected());
    }

    /// Notes that the game has a reaction. Only the first call for it is counted and traced.
    pub fn stop(&self, reaction: &Reaction) {
        let Some(since) = self.running.lock().remove(&reaction.id) else { return };
        let latency = since.elapsed();
        self.tracer.count_latency(latency);
        self.tracer.note(Some(reaction.id), [Some(reaction.npc), reaction.threat], |world| Detail::ReflexLatency {
            npc: world.name_or_id(reaction.npc),
            lat_ms: (latency.as_secs_f64() * 1e3).round() as u64,
            lat_us: (latency.as_secs_f64() * 1e6).round() as u64,
            variant: reaction.variant.clone(),
            params: reaction.params.clone(),
            source: reaction.source,
        });
    }

    /// Stops timing the reactions that a restore has undone, which will never be in a frame.
    pub fn forget_all(&self) {
        self.running.lock().clear();
    }

    /// Disconnects every receiver.
    pub fn close(&self) {
        self.receivers.lock().clear();
    }
}
