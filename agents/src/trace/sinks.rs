use super::{Journal, file::TraceFile, subscription::Subscriber};
use crate::Result;
use greenroom_mind::trace::Record;
use std::{collections::VecDeque, mem};

/// Everyone who reads the trace.
#[derive(Default)]
pub(super) struct Sinks {
    pub subscribers: Vec<Subscriber>,
    pub files: Vec<TraceFile>,
    pub ring: VecDeque<Record>,
    ring_size: usize,
}

impl Sinks {
    pub fn is_listening(&self) -> bool {
        !self.subscribers.is_empty()
            || !self.files.is_empty()
            || self.ring_size > 0
            || tracing::enabled!(target: "greenroom", tracing::Level::DEBUG)
    }

    pub fn prune(&mut self) {
        self.subscribers.retain(Subscriber::is_wanted);
    }

    pub fn keep(&mut self, count: usize) {
        self.ring_size = count;
        self.ring.drain(..self.ring.len().saturating_sub(count));
    }

    pub fn take(&mut self, records: &mut Vec<Record>, journal: &Journal) {
        for record in records.iter() {
            tracing::debug!(target: "greenroom", id = %record.id, cause = record.cause.map(tracing::field::display), "{}", record.detail);
            self.subscribers.iter().for_each(|subscriber| subscriber.offer(record));
        }
        self.files.iter_mut().for_each(|file| file.send(records, journal));
        self.ring.extend(records.drain(..).skip_while(|_| self.ring_size == 0));
        self.keep(self.ring_size);
    }

    /// Takes out the subscribers and the files. What the ring holds can still be read.
    pub fn detach(&mut self) -> Self {
        self.ring_size = 0;
        Self { subscribers: mem::take(&mut self.subscribers), files: mem::take(&mut self.files), ..Self::default() }
    }

    pub fn close(self, summary: Record, journal: &Journal) -> Result<()> {
        self.subscribers.iter().for_each(|subscriber| subscriber.offer(&summary));
        let closed: Vec<Result<()>> = self.files.into_iter().map(|file| file.close(summary.clone(), journal)).collect();
        closed.into_iter().collect()
    }
}
