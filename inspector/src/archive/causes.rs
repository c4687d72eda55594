//! Finding what an NPC was doing, and the chain of records that caused it.

use super::{Archive, stamps};
use crate::wording::is_implied;
use greenroom_agents::internal::{NpcDebugInfo, SampleBatch};
use greenroom_agents::trace::{Detail, Record, TraceId};
use std::sync::Arc;

/// A longer chain of causes is cut short. Only a damaged file has one without end.
const LONGEST_CHAIN: usize = 64;
/// When there is no sample of an NPC's mind, its reflex is taken to be over after this long. Seconds.
const REFLEX_TIME: f64 = 1.0;
/// How many actions that have ended are looked past for one that still runs beside them.
const LOOK_PAST: usize = 8;

impl Archive {
    /// Returns a record and its causes, oldest first, as far as they are kept.
    pub fn why(&self, id: TraceId) -> Vec<Record> {
        let chain = std::iter::successors(self.find(id), |record| self.find(record.cause?));
        let explicit = chain.take(LONGEST_CHAIN).filter(|record| record.id == id || !is_implied(&record.detail));
        let mut chain: Vec<Record> = explicit.collect();
        chain.reverse();
        chain
    }

    /// Returns the record of what an NPC was doing at `time`: its reflex, its running action or its wait, or else the last thing
    /// that it did. `batches` are searched in the order given, which is newest first.
    pub fn activity_record(
        &self,
        npc: &str,
        debug_info: Option<&NpcDebugInfo>,
        time: f64,
        batches: impl Iterator<Item = Arc<SampleBatch>>,
    ) -> Option<TraceId> {
        let is_posing = debug_info.map(|debug_info| debug_info.reflex.is_some());
        if let Some(running) = debug_info.filter(|it| it.reflex.is_none()).and_then(|it| it.record) {
            return Some(running);
        }
        let mut ended = Vec::new();
        let mut past = Vec::new();
        for batch in batches {
            for record in batch.records.iter().rev().filter(|it| it.time <= time && it.detail.actor() == npc) {
                let is_over = match record.detail {
                    Detail::Reflex { .. } => !past.is_empty() || !is_posing.unwrap_or(time - record.time < REFLEX_TIME),
                    Detail::ActionStarted { .. } => ended.contains(&Some(record.id)),
                    _ if record.detail.begins_wait() && past.is_empty() && ended.is_empty() => false,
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
                if past.len() > LOOK_PAST || debug_info.is_some() {
                    return past.first().copied();
                }
            }
        }
        past.first().copied()
    }

    /// Returns the zone that the trace is of, if it is of one.
    pub fn zone(&self) -> Option<u32> {
        let opening = self.load(self.chunks.front()?);
        opening
            .records
            .iter()
            .find_map(|record| if let Detail::Zone { zone } = record.detail { Some(zone) } else { None })
    }

    /// Returns the record of the last thing that an NPC has done at a border by `time`: it has left, has come, or has begun or stopped waiting.
    pub fn last_at_border(&self, npc: &str, time: f64) -> Option<Record> {
        self.zone()?;
        let is_wanted = |record: &&Record| {
            matches!(record.detail, Detail::HandOver { .. } | Detail::Arrival { .. } | Detail::BorderWait { .. })
                && record.time <= time
                && record.detail.actor() == npc
        };
        self.all_batches_until(time).find_map(|batch| batch.records.iter().rev().find(is_wanted).cloned())
    }

    /// Returns every batch that begins by `time`, newest first.
    pub fn all_batches_until(&self, time: f64) -> impl Iterator<Item = Arc<SampleBatch>> {
        self.chunks.range(..self.chunks.partition_point(|chunk| chunk.time <= time)).rev().map(|chunk| self.load(chunk))
    }

    /// Returns the time of the last frame, up to this one, in which anything happened.
    pub fn time_of(&self, frame: u64) -> Option<f64> {
        let batch =
            self.load(self.chunks.get(self.chunks.partition_point(|chunk| chunk.frame <= frame).checked_sub(1)?)?);
        stamps(&batch).filter(|stamp| stamp.frame <= frame).max_by_key(|stamp| stamp.frame).map(|stamp| stamp.time)
    }

    fn find(&self, id: TraceId) -> Option<Record> {
        let first = self.chunks.partition_point(|chunk| chunk.frame < id.frame()).saturating_sub(1);
        // The next frame's chunk is searched too, because what happens between two frames is sent with the later one.
        let near = self.chunks.range(first..).take_while(|chunk| chunk.frame <= id.frame() + 1);
        near.map(|chunk| self.load(chunk))
            .find_map(|batch| batch.records.iter().find(|record| record.id == id).cloned())
    }
}
