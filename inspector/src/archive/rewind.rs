//! Following a stage that goes back to a checkpoint. What that undoes is put aside, because a later restore may go forwards into it.

use super::{Archive, Overview, Place, Span};
use greenroom_agents::film::Catalogue;
use greenroom_agents::trace::{Detail, Record};
use std::{collections::VecDeque, sync::Arc};

/// The moment at which a checkpoint was taken.
#[derive(Clone, Copy)]
struct Fork {
    frame: u64,
    time: f64,
    /// On the wall clock, which tells apart two games that have the same frame.
    ts: f64,
}

/// What had followed a checkpoint when the stage went back to it.
pub(super) struct Branch {
    fork: Fork,
    /// The stretches of the wall clock in which it was played.
    stretches: Vec<[f64; 2]>,
    /// How much counted of the piece of a file in which the fork lies.
    until_ts: Option<f64>,
    spans: VecDeque<Span>,
    catalogues: VecDeque<(f64, Arc<Catalogue>)>,
    overview: Overview,
}

pub(super) struct Rewinds {
    /// The stretches of the wall clock in which the game that counts was played, oldest first. The last has no end.
    stretches: Vec<[f64; 2]>,
    /// Oldest first.
    undone: VecDeque<Branch>,
}

impl Default for Rewinds {
    fn default() -> Self {
        Self { stretches: vec![[f64::NEG_INFINITY, f64::INFINITY]], undone: VecDeque::new() }
    }
}

fn holds(stretches: &[[f64; 2]], ts: f64) -> bool {
    let at = stretches.partition_point(|[_, end]| *end < ts);
    stretches.get(at).is_some_and(|[start, _]| *start <= ts)
}

impl Archive {
    /// If the record tells of a restore, makes the checkpoint's past the one that counts.
    pub(super) fn follow_rewind(&mut self, record: &Record) {
        let Detail::Rewind { checkpoint_ts, .. } = record.detail else { return };
        if let Some([_, end]) = self.rewinds.stretches.last_mut() {
            *end = record.ts;
        }
        let target = Fork { frame: record.frame, time: record.time, ts: checkpoint_ts };
        let (mut ts, mut way) = (target.ts, Vec::new());
        while !holds(&self.rewinds.stretches, ts)
            && let Some(at) = self.rewinds.undone.iter().rposition(|branch| holds(&branch.stretches, ts))
            && let Some(branch) = self.rewinds.undone.remove(at)
        {
            ts = branch.fork.ts;
            way.push(branch);
        }
        for branch in way.into_iter().rev() {
            self.undo_after(branch.fork);
            self.redo(branch);
        }
        self.undo_after(target);
        self.rewinds.stretches.push([record.ts, f64::INFINITY]);
        self.end = (record.frame, record.time);
    }

    /// Drops the oldest span, or the oldest branch that was undone. Returns how many bytes that frees.
    pub(super) fn forget_oldest(&mut self) -> usize {
        let first_ts = self.spans.front().map_or(f64::INFINITY, |span| span.ts);
        let freed = match self.rewinds.undone.pop_front_if(|branch| branch.fork.ts <= first_ts) {
            Some(branch) => branch.spans.iter().map(|span| span.bytes).sum(),
            None => self.spans.pop_front().map_or(0, |span| span.bytes),
        };
        let past = self.rewinds.stretches.partition_point(|[_, end]| *end < first_ts);
        self.rewinds.stretches.drain(..past);
        freed
    }

    fn undo_after(&mut self, fork: Fork) {
        let stretches = &mut self.rewinds.stretches;
        let mut later = stretches.split_off(stretches.partition_point(|[start, _]| *start <= fork.ts));
        if let Some([_, end]) = stretches.last_mut().filter(|[_, end]| *end > fork.ts) {
            later.insert(0, [fork.ts, std::mem::replace(end, fork.ts)]);
        }

        let kept = self.spans.iter().rposition(|span| span.ts <= fork.ts && span.frame <= fork.frame);
        let spans = self.spans.split_off(kept.map_or(0, |at| at + 1));
        let until_ts = match self.spans.back_mut() {
            Some(Span { place: Place::Disk(extent), .. }) => {
                let before = extent.until_ts;
                extent.until_ts = before.min(fork.ts);
                Some(before)
            }
            _ => None,
        };
        let kept = self.catalogues.partition_point(|(since, _)| *since <= fork.time).max(1);
        let catalogues = self.catalogues.split_off(kept.min(self.catalogues.len()));
        let overview = self.overview.split_off(fork.time, fork.ts);
        self.rewinds.undone.push_back(Branch { fork, stretches: later, until_ts, spans, catalogues, overview });
    }

    fn redo(&mut self, branch: Branch) {
        if let (Some(Span { place: Place::Disk(extent), .. }), Some(until_ts)) =
            (self.spans.back_mut(), branch.until_ts)
        {
            extent.until_ts = until_ts;
        }
        self.rewinds.stretches.extend(branch.stretches);
        self.spans.extend(branch.spans);
        self.catalogues.extend(branch.catalogues);
        self.overview.append(branch.overview);
    }
}
