//! Following a stage that goes back to a checkpoint. What that undoes is put aside, because a later restore may go forwards into it.

use super::{Archive, Chunk, Overview, Stamp, Storage};
use greenroom_agents::internal::ContentCatalog;
use greenroom_agents::trace::{Detail, Record};
use std::{collections::VecDeque, sync::Arc};

/// The moment at which a checkpoint was taken.
#[derive(Clone, Copy)]
struct ForkPoint {
    frame: u64,
    time: f64,
    /// The time on the wall clock, which tells apart two games that have the same frame.
    ts: f64,
}

/// What had followed a checkpoint when the stage went back to it.
pub(super) struct Branch {
    fork: ForkPoint,
    /// The intervals of the wall clock in which this branch was played.
    intervals: Vec<[f64; 2]>,
    /// What `until_ts` was, before the rewind, for the file's chunk in which the fork lies.
    until_ts: Option<f64>,
    chunks: VecDeque<Chunk>,
    catalogs: VecDeque<(f64, Arc<ContentCatalog>)>,
    overview: Overview,
}

/// Which parts of the past count, and which have been undone.
pub(super) struct Rewinds {
    /// The intervals of the wall clock in which the game that counts was played, oldest first. The last has no end.
    intervals: Vec<[f64; 2]>,
    /// The branches that have been undone, oldest first.
    undone: VecDeque<Branch>,
}

impl Default for Rewinds {
    fn default() -> Self {
        Self { intervals: vec![[f64::NEG_INFINITY, f64::INFINITY]], undone: VecDeque::new() }
    }
}

fn covers(intervals: &[[f64; 2]], ts: f64) -> bool {
    let at = intervals.partition_point(|[_, end]| *end < ts);
    intervals.get(at).is_some_and(|[start, _]| *start <= ts)
}

impl Archive {
    /// If the record tells of a restore, makes the checkpoint's past the one that counts.
    pub(super) fn follow_rewind(&mut self, record: &Record) {
        let Detail::Rewind { checkpoint_ts, .. } = record.detail else { return };
        if let Some([_, end]) = self.rewinds.intervals.last_mut() {
            *end = record.ts;
        }
        let target = ForkPoint { frame: record.frame, time: record.time, ts: checkpoint_ts };
        // If the checkpoint lies in an undone branch, that branch is redone first, and so is each one that it forked
        // from.
        let mut ts = target.ts;
        let mut path_back = Vec::new();
        while !covers(&self.rewinds.intervals, ts)
            && let Some(at) = self.rewinds.undone.iter().rposition(|branch| covers(&branch.intervals, ts))
            && let Some(branch) = self.rewinds.undone.remove(at)
        {
            ts = branch.fork.ts;
            path_back.push(branch);
        }
        for branch in path_back.into_iter().rev() {
            self.undo_after(branch.fork);
            self.redo(branch);
        }
        self.undo_after(target);
        self.rewinds.intervals.push([record.ts, f64::INFINITY]);
        self.end = Stamp { frame: record.frame, time: record.time };
    }

    /// Drops the oldest chunk, or the oldest branch that was undone. Returns how many bytes that frees.
    pub(super) fn forget_oldest(&mut self) -> usize {
        let first_ts = self.chunks.front().map_or(f64::INFINITY, |chunk| chunk.ts);
        let freed = match self.rewinds.undone.pop_front_if(|branch| branch.fork.ts <= first_ts) {
            Some(branch) => branch.chunks.iter().map(|chunk| chunk.bytes).sum(),
            None => self.chunks.pop_front().map_or(0, |chunk| chunk.bytes),
        };
        let past = self.rewinds.intervals.partition_point(|[_, end]| *end < first_ts);
        self.rewinds.intervals.drain(..past);
        freed
    }

    /// Moves all that follows `fork` into a new undone branch.
    fn undo_after(&mut self, fork: ForkPoint) {
        let intervals = &mut self.rewinds.intervals;
        let mut later = intervals.split_off(intervals.partition_point(|[start, _]| *start <= fork.ts));
        if let Some([_, end]) = intervals.last_mut().filter(|[_, end]| *end > fork.ts) {
            later.insert(0, [fork.ts, std::mem::replace(end, fork.ts)]);
        }

        let kept = self.chunks.iter().rposition(|chunk| chunk.ts <= fork.ts && chunk.frame <= fork.frame);
        let chunks = self.chunks.split_off(kept.map_or(0, |at| at + 1));
        let until_ts = match self.chunks.back_mut() {
            Some(Chunk { storage: Storage::Disk(extent), .. }) => {
                let before = extent.until_ts;
                extent.until_ts = before.min(fork.ts);
                Some(before)
            }
            _ => None,
        };
        let kept = self.catalogs.partition_point(|(since, _)| *since <= fork.time).max(1);
        let catalogs = self.catalogs.split_off(kept.min(self.catalogs.len()));
        let overview = self.overview.split_off(fork.time, fork.ts);
        self.rewinds.undone.push_back(Branch { fork, intervals: later, until_ts, chunks, catalogs, overview });
    }

    /// Makes an undone branch count again. The archive must end at its fork.
    fn redo(&mut self, branch: Branch) {
        if let (Some(Chunk { storage: Storage::Disk(extent), .. }), Some(until_ts)) =
            (self.chunks.back_mut(), branch.until_ts)
        {
            extent.until_ts = until_ts;
        }
        self.rewinds.intervals.extend(branch.intervals);
        self.chunks.extend(branch.chunks);
        self.catalogs.extend(branch.catalogs);
        self.overview.append(branch.overview);
    }
}
