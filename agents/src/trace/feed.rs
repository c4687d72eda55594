use super::Journal;
use crate::film::Reel;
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

/// Hands reels to another thread: a file's writer, or the inspector.
pub(super) struct Feed {
    pub pace: Pace,
    lost: u64,
    /// Of the rewinds that were lost, the one that went farthest back. What follows makes no sense without it.
    rewind: Option<Record>,
    reels: flume::Sender<Arc<Reel>>,
}

impl Feed {
    pub fn new(reels: flume::Sender<Arc<Reel>>, pace: Pace) -> Self {
        Self { pace, lost: 0, rewind: None, reels }
    }

    pub fn is_wanted(&self) -> bool {
        !self.reels.is_disconnected()
    }

    pub fn send(&mut self, reel: &Arc<Reel>, journal: &Journal) {
        if self.pace == Pace::Live && self.reels.is_full() {
            self.lost += reel.records.len() as u64;
            let rewinds =
                reel.records.iter().chain(&self.rewind).filter(|it| matches!(it.detail, Detail::Rewind { .. }));
            self.rewind = rewinds.min_by_key(|rewind| rewind.frame).cloned();
            return;
        }
        let mut reel = reel.clone();
        if self.lost > 0 {
            Arc::make_mut(&mut reel)
                .records
                .insert(0, journal.record(Detail::Lost { records: mem::take(&mut self.lost) }));
        }
        if let Some(rewind) = self.rewind.take() {
            Arc::make_mut(&mut reel).records.insert(0, rewind);
        }
        // This fails only when the other thread has ended, which it reports itself.
        let _ = self.reels.send(reel);
    }
}
