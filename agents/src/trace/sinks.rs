use super::{Journal, feed::Feed, file::TraceFile, subscription::Subscriber};
use crate::film::{Reel, Shot};
use crate::{Error, Result};
use greenroom_mind::trace::{Detail, Record};
use std::{collections::VecDeque, mem, sync::Arc};

/// Everyone who reads the trace.
#[derive(Default)]
pub(super) struct Sinks {
    pub subscribers: Vec<Subscriber>,
    pub files: Vec<TraceFile>,
    /// Inspectors.
    pub monitors: Vec<Feed>,
    /// What a restore has undone stays in it, because a later restore may bring that back.
    ring: VecDeque<Record>,
    /// Of the files that couldn't be written.
    pub errors: Vec<Error>,
    ring_size: usize,
}

impl Sinks {
    pub fn is_listening(&self) -> bool {
        !self.subscribers.is_empty()
            || !self.files.is_empty()
            || !self.monitors.is_empty()
            || self.ring_size > 0
            || tracing::enabled!(target: "greenroom", tracing::Level::DEBUG)
    }

    pub fn is_filming(&self) -> bool {
        !self.monitors.is_empty() || self.files.iter().any(|file| file.is_filmed)
    }

    /// Returns what has gone wrong with files since the last call.
    pub fn prune(&mut self) -> Vec<String> {
        let known = self.errors.len();
        self.errors.extend(self.files.extract_if(.., |file| !file.feed.is_wanted()).map(TraceFile::error));
        self.monitors.retain(Feed::is_wanted);
        self.subscribers.retain(Subscriber::is_wanted);
        self.errors[known..].iter().map(Error::to_string).collect()
    }

    pub fn keep(&mut self, count: usize) {
        self.ring_size = count;
        self.ring.drain(..self.ring.len().saturating_sub(count));
    }

    /// The ring's records of the game that counts, newest first.
    pub fn kept(&self) -> impl Iterator<Item = &Record> {
        let mut until_ts = f64::INFINITY;
        self.ring.iter().rev().filter(move |record| {
            let counts = record.ts <= until_ts;
            if counts && let Detail::Rewind { checkpoint_ts, .. } = record.detail {
                until_ts = checkpoint_ts;
            }
            counts
        })
    }

    pub fn take(&mut self, records: &mut Vec<Record>, shots: Vec<Shot>, journal: &Journal) {
        for record in records.iter() {
            tracing::debug!(target: "greenroom", id = %record.id, cause = record.cause.map(tracing::field::display), "{}", record.detail);
            self.subscribers.iter().for_each(|subscriber| subscriber.offer(record));
        }
        if !self.files.is_empty() || !self.monitors.is_empty() {
            let mut kept = Vec::with_capacity(records.len());
            if self.ring_size > 0 {
                kept.extend_from_slice(records)
            } else {
                kept.append(records)
            }
            let (reel, files) =
                (Arc::new(Reel { records: kept, shots }), self.files.iter_mut().map(|file| &mut file.feed));
            files.chain(&mut self.monitors).for_each(|feed| feed.send(&reel, journal));
        }
        self.ring.extend(records.drain(..).skip_while(|_| self.ring_size == 0));
        self.keep(self.ring_size);
    }

    /// Takes out the subscribers and the files. What the ring holds can still be read.
    pub fn detach(&mut self) -> Self {
        self.ring_size = 0;
        self.monitors.clear();
        let (subscribers, files) = (mem::take(&mut self.subscribers), mem::take(&mut self.files));
        Self { subscribers, files, errors: mem::take(&mut self.errors), ..Self::default() }
    }

    pub fn close(self, summary: Record, journal: &Journal) -> Result<()> {
        self.subscribers.iter().for_each(|subscriber| subscriber.offer(&summary));
        let last = Arc::new(Reel { records: vec![summary], shots: Vec::new() });
        let closed: Vec<Result<()>> = self.files.into_iter().map(|file| file.close(&last, journal)).collect();
        self.errors.into_iter().map(Err).chain(closed).collect()
    }
}
