//! The readers of the trace, and the handing out of each frame's records to them.

use super::batch_sender::{BatchSender, MakeRecord};
use super::file::TraceFile;
use super::log;
use super::samples::{Sample, SampleBatch};
use super::subscription::{Filter, Subscriber};
use crate::api::{Error, Result};
use greenroom_mind::trace::{Detail, Record};
use std::{collections::VecDeque, mem, sync::Arc};

/// Everyone who reads the trace.
#[derive(Default)]
pub(super) struct Sinks {
    pub subscribers: Vec<Subscriber>,
    pub files: Vec<TraceFile>,
    /// The live inspectors.
    pub inspectors: Vec<BatchSender>,
    /// The breakpoints, each with the words that it was set with.
    pub breakpoints: Vec<(String, Filter)>,
    /// The first record of this step that a breakpoint has matched.
    pub hit: Option<Record>,
    /// The latest records. Those that a restore has undone stay here, because a later restore may bring them back.
    ring: VecDeque<Record>,
    /// The errors of the files that couldn't be written.
    pub errors: Vec<Error>,
    ring_size: usize,
}

impl Sinks {
    pub fn is_listening(&self) -> bool {
        !self.subscribers.is_empty()
            || !self.files.is_empty()
            || !self.inspectors.is_empty()
            || self.ring_size > 0
            || !self.breakpoints.is_empty()
            || log::is_wanted()
    }

    /// Whether any sink wants samples as well as records.
    pub fn is_sampling(&self) -> bool {
        !self.inspectors.is_empty() || self.files.iter().any(|file| file.has_samples)
    }

    /// Removes the sinks whose readers have gone. Returns what has gone wrong with files since the last call.
    pub fn prune(&mut self) -> Vec<String> {
        let known = self.errors.len();
        self.errors.extend(self.files.extract_if(.., |file| !file.sender.is_wanted()).map(TraceFile::error));
        self.inspectors.retain(BatchSender::is_wanted);
        self.subscribers.retain(Subscriber::is_wanted);
        self.errors[known..].iter().map(Error::to_string).collect()
    }

    pub fn keep(&mut self, count: usize) {
        self.ring_size = count;
        self.ring.drain(..self.ring.len().saturating_sub(count));
    }

    /// The ring's records that no restore has undone, newest first.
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

    /// Hands the records and the samples to every sink, and leaves `records` empty.
    pub fn distribute(&mut self, records: &mut Vec<Record>, samples: Vec<Sample>, make_record: MakeRecord) {
        let is_logging = log::is_wanted();
        for record in records.iter() {
            if is_logging {
                log::log(record);
            }
            if self.hit.is_none() && self.breakpoints.iter().any(|(_, filter)| filter.passes(record)) {
                self.hit = Some(record.clone());
            }
            for subscriber in &self.subscribers {
                subscriber.offer(record);
            }
        }
        if !self.files.is_empty() || !self.inspectors.is_empty() {
            let mut sent = Vec::with_capacity(records.len());
            if self.ring_size > 0 {
                sent.extend_from_slice(records);
            } else {
                sent.append(records);
            }
            let batch = Arc::new(SampleBatch { records: sent, samples });
            let files = self.files.iter_mut().map(|file| &mut file.sender);
            for sender in files.chain(&mut self.inspectors) {
                sender.send(&batch, make_record);
            }
        }
        if self.ring_size > 0 {
            self.ring.extend(records.drain(..));
        }
        records.clear();
        self.keep(self.ring_size);
    }

    /// Takes out the subscribers and the files. What the ring holds can still be read.
    pub fn detach(&mut self) -> Self {
        self.ring_size = 0;
        self.inspectors.clear();
        Self {
            subscribers: mem::take(&mut self.subscribers),
            files: mem::take(&mut self.files),
            errors: mem::take(&mut self.errors),
            ..Self::default()
        }
    }

    /// Sends the summary to every sink, and closes every file. Returns the first error that any file has had.
    pub fn close(mut self, summary: Record, make_record: MakeRecord) -> Result<()> {
        for subscriber in &self.subscribers {
            subscriber.offer(&summary);
        }
        let last = Arc::new(SampleBatch { records: vec![summary], samples: Vec::new() });
        for file in self.files {
            if let Err(error) = file.close(&last, make_record) {
                self.errors.push(error);
            }
        }
        self.errors.into_iter().next().map_or(Ok(()), Err)
    }
}
