//! Sending the trace to another thread, which may not keep up.

use super::samples::SampleBatch;
use greenroom_mind::trace::{Detail, Record};
use std::{mem, sync::Arc};

/// What happens when the disk can't keep up with the trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// Records are dropped, and a `lost` record says how many. For a game that is being played.
    Live,
    /// The frame waits. For headless runs.
    Lossless,
}

/// Turns a detail into a record with an id and the current time.
pub(super) type MakeRecord<'a> = &'a dyn Fn(Detail) -> Record;

/// Hands batches to another thread: a file's writer, or the inspector.
pub(super) struct BatchSender {
    pub pace: Pace,
    /// How many records have been dropped since the last batch that was sent.
    lost: u64,
    /// Of the rewinds that were lost, the one that went farthest back. What follows makes no sense without it.
    rewind: Option<Record>,
    batches: flume::Sender<Arc<SampleBatch>>,
}

impl BatchSender {
    pub fn new(batches: flume::Sender<Arc<SampleBatch>>, pace: Pace) -> Self {
        Self { pace, lost: 0, rewind: None, batches }
    }

    pub fn is_wanted(&self) -> bool {
        !self.batches.is_disconnected()
    }

    pub fn send(&mut self, batch: &Arc<SampleBatch>, make_record: MakeRecord) {
        if self.pace == Pace::Live && self.batches.is_full() {
            self.lost += batch.records.len() as u64;
            let rewinds =
                batch.records.iter().chain(&self.rewind).filter(|it| matches!(it.detail, Detail::Rewind { .. }));
            self.rewind = rewinds.min_by_key(|rewind| rewind.frame).cloned();
            return;
        }
        let mut batch = batch.clone();
        if self.lost > 0 {
            let lost = make_record(Detail::Lost { records: mem::take(&mut self.lost) });
            Arc::make_mut(&mut batch).records.insert(0, lost);
        }
        if let Some(rewind) = self.rewind.take() {
            Arc::make_mut(&mut batch).records.insert(0, rewind);
        }
        // This fails only when the other thread has ended, which it reports itself.
        let _ = self.batches.send(batch);
    }
}
