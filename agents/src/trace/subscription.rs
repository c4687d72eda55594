//! Subscriptions, through which a game receives the records that it cares about.

use greenroom_mind::trace::Record;
use greenroom_world::{EntityId, Name};
use serde_json::Value;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// How many records may wait for one subscriber.
const BACKLOG: usize = 1 << 16;

/// Which records a subscriber gets.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Filter {
    about: Option<EntityId>,
    kinds: Option<Vec<Name>>,
    npc: Option<Name>,
    begins: Option<Name>,
    keys: Vec<(Name, String)>,
}

impl Filter {
    /// Every record.
    pub fn all() -> Self {
        Self::default()
    }

    /// What an entity did, and what was done to it or because of it.
    pub fn about(entity: EntityId) -> Self {
        Self { about: Some(entity), ..Self::default() }
    }

    /// Narrows the filter to some [kinds](super::Detail::kind) of record, such as `message`.
    pub fn kinds(self, kinds: impl IntoIterator<Item = impl Into<Name>>) -> Self {
        Self { kinds: Some(kinds.into_iter().map(Into::into).collect()), ..self }
    }

    /// Narrows the filter to the records that are [mainly about](super::Detail::npc) the NPC of this name.
    pub fn npc(self, name: impl Into<Name>) -> Self {
        Self { npc: Some(name.into()), ..self }
    }

    /// Narrows the filter to the records with which an NPC [begins](super::Detail::begins) something of this name, such as an action or
    /// a tree.
    pub fn begins(self, name: impl Into<Name>) -> Self {
        Self { begins: Some(name.into()), ..self }
    }

    /// Narrows the filter to the records that have this value for a key, as a trace file writes it. Text is given without its quotes.
    pub fn with(mut self, key: impl Into<Name>, value: impl ToString) -> Self {
        self.keys.push((key.into(), value.to_string()));
        self
    }

    /// Whether a record passes the filter.
    pub fn passes(&self, record: &Record) -> bool {
        let detail = &record.detail;
        self.about.is_none_or(|entity| record.about.contains(&Some(entity)))
            && self.kinds.as_ref().is_none_or(|kinds| kinds.iter().any(|kind| *kind == detail.kind()))
            && self.npc.as_ref().is_none_or(|npc| detail.npc() == Some(npc))
            && self.begins.as_ref().is_none_or(|name| detail.begins(name).is_some())
            && (self.keys.is_empty() || self.has_keys(record))
    }

    fn has_keys(&self, record: &Record) -> bool {
        let keys = serde_json::to_value(&record.detail).unwrap_or_default();
        self.keys.iter().all(|(key, wanted)| match &keys[&**key] {
            Value::String(text) => text == wanted,
            // JSON spells an `f32` out as the nearest `f64`.
            Value::Number(number) => number.as_f64().map(|number| number as f32) == wanted.parse().ok(),
            other => serde_json::from_str::<Value>(wanted).is_ok_and(|wanted| wanted == *other),
        })
    }
}

/// Receives records. A subscription that is 65,536 records behind loses the newer ones, and never slows a frame.
#[derive(Debug)]
pub struct Subscription {
    receiver: flume::Receiver<Record>,
    lost: Arc<AtomicU64>,
}

impl Subscription {
    /// The records that are waiting now.
    pub fn try_iter(&self) -> impl Iterator<Item = Record> {
        self.receiver.try_iter()
    }

    /// Waits for the next record. `None` after `timeout`, or once the stage is closed and all are read.
    pub fn recv_timeout(&self, timeout: Duration) -> Option<Record> {
        self.receiver.recv_timeout(timeout).ok()
    }

    /// How many records it has lost by being slow.
    pub fn lost(&self) -> u64 {
        self.lost.load(Relaxed)
    }
}

/// The stage's end of a [`Subscription`].
pub(super) struct Subscriber {
    filter: Filter,
    sender: flume::Sender<Record>,
    lost: Arc<AtomicU64>,
}

pub(super) fn subscription_channel(filter: Filter) -> (Subscriber, Subscription) {
    let (sender, receiver) = flume::bounded(BACKLOG);
    let lost = Arc::<AtomicU64>::default();
    (Subscriber { filter, sender, lost: lost.clone() }, Subscription { receiver, lost })
}

impl Subscriber {
    pub fn is_wanted(&self) -> bool {
        !self.sender.is_disconnected()
    }

    pub fn offer(&self, record: &Record) {
        if self.filter.passes(record) && self.sender.try_send(record.clone()).is_err() {
            self.lost.fetch_add(1, Relaxed);
        }
    }
}
