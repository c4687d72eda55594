//! Walking up the causes.

use super::Archive;
use crate::words::goes_without_saying;
use greenroom_agents::film::{Portrait, Reel};
use greenroom_agents::trace::{Detail, Record, TraceId};
use std::sync::Arc;

/// A longer chain is cut short. Only a damaged file has one without end.
const LONGEST_CHAIN: usize = 64;
/// Without a portrait, a reflex is taken to be over after this long. Seconds.
const REFLEX_TIME: f64 = 1.0;
/// How many actions that have ended are looked past for one that still runs beside them.
const LOOK_PAST: usize = 8;

impl Archive {
    /// A record and its causes, oldest first, as far as they are kept.
    pub fn why(&self, id: TraceId) -> Vec<Record> {
        let chain = std::iter::successors(self.find(id), |record| self.find(record.cause?));
        let telling =
            chain.take(LONGEST_CHAIN).filter(|record| record.id == id || !goes_without_saying(&record.detail));
        let mut chain: Vec<Record> = telling.collect();
        chain.reverse();
        chain
    }

    /// What an NPC was doing at `time`: its reflex or its running action, or else the last thing that it did.
    pub fn deed(
        &self,
        (npc, portrait): (&str, Option<&Portrait>),
        time: f64,
        reels: impl Iterator<Item = Arc<Reel>>,
    ) -> Option<TraceId> {
        let is_posing = portrait.map(|portrait| portrait.reflex.is_some());
        if let Some(running) = portrait.filter(|it| it.reflex.is_none()).and_then(|it| it.record) {
            return Some(running);
        }
        let (mut ended, mut past) = (Vec::new(), Vec::new());
        for reel in reels {
            for record in reel.records.iter().rev().filter(|it| it.time <= time && it.detail.actor() == npc) {
                let is_over = match record.detail {
                    Detail::Reflex { .. } => !past.is_empty() || !is_posing.unwrap_or(time - record.time < REFLEX_TIME),
                    Detail::ActionStarted { .. } => ended.contains(&Some(record.id)),
                    Detail::ActionEnded { .. } => {
                        ended.push(record.cause);
                        continue;
                    }
                    _ => continue,
                };
                if !is_over {
                    return Some(record.id);
                }
                past.push(record.id);
                if past.len() > LOOK_PAST || portrait.is_some() {
                    return past.first().copied();
                }
            }
        }
        past.first().copied()
    }

    /// Every reel that begins by `time`, newest first.
    pub fn all_back(&self, time: f64) -> impl Iterator<Item = Arc<Reel>> {
        self.spans.range(..self.spans.partition_point(|span| span.time <= time)).rev().map(|span| self.load(span))
    }

    /// The time of the last frame, up to this one, in which anything happened.
    pub fn time_of(&self, frame: u64) -> Option<f64> {
        let reel = self.load(self.spans.get(self.spans.partition_point(|span| span.frame <= frame).checked_sub(1)?)?);
        let stamps =
            reel.records.iter().map(|it| (it.frame, it.time)).chain(reel.shots.iter().map(|it| (it.frame, it.time)));
        stamps.filter(|stamp| stamp.0 <= frame).max_by_key(|stamp| stamp.0).map(|stamp| stamp.1)
    }

    fn find(&self, id: TraceId) -> Option<Record> {
        let first = self.spans.partition_point(|span| span.frame < id.frame()).saturating_sub(1);
        // What happens between two frames goes out with the later one.
        let near = self.spans.range(first..).take_while(|span| span.frame <= id.frame() + 1);
        near.map(|span| self.load(span)).find_map(|reel| reel.records.iter().find(|record| record.id == id).cloned())
    }
}
