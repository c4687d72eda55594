//! Searches that go through the whole past, however long it is.
//!
//! One request looks into new chunks only for a short while, so that the page stays lively. Which chunks have a hit is remembered, and
//! the page asks again until the search is whole.

use super::{Archive, Chunk, Storage};
use greenroom_agents::internal::SampleBatch;
use greenroom_agents::trace::Record;
use std::cell::Cell;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// How long one search looks into chunks that it hasn't seen before.
const TIME_SLICE: Duration = Duration::from_millis(120);
/// How many different searches are remembered.
const MAX_REMEMBERED: usize = 8;

/// A search for some of the records.
pub(crate) struct Search<'a> {
    /// Two searches with the same key have the same hits.
    key: String,
    /// Words that each hit's line in a file has. A line without them needn't be parsed.
    needles: Vec<&'a str>,
    is_hit: &'a dyn Fn(&Record) -> bool,
    deadline: Instant,
    stopped_at: Cell<Option<f64>>,
}

/// For each of the latest searches, which chunks have a hit.
#[derive(Default)]
pub(super) struct SearchMemory(VecDeque<(String, HashMap<u64, bool>)>);

impl<'a> Search<'a> {
    pub fn new(key: String, is_hit: &'a dyn Fn(&Record) -> bool) -> Self {
        Self { key, needles: Vec::new(), is_hit, deadline: Instant::now() + TIME_SLICE, stopped_at: Cell::new(None) }
    }

    /// Says that each hit has these words in its line. One that JSON can spell in several ways is no help, and is left out.
    pub fn with_needles(mut self, needles: impl IntoIterator<Item = &'a str>) -> Self {
        let is_plain = |needle: &&str| needle.chars().all(|it| it.is_ascii_alphanumeric() || "-_ ".contains(it));
        self.needles.extend(needles.into_iter().filter(is_plain));
        self
    }

    /// The time that the search had gone back to when its slice ran out. `None` if it is whole.
    pub fn stopped_at(&self) -> Option<f64> {
        self.stopped_at.get()
    }
}

impl SearchMemory {
    fn of(&mut self, key: &str) -> &mut HashMap<u64, bool> {
        let known = self.0.iter().position(|(other, _)| other == key);
        if known != Some(0) {
            let entry = known.and_then(|at| self.0.remove(at)).unwrap_or_else(|| (key.to_owned(), HashMap::new()));
            self.0.truncate(MAX_REMEMBERED - 1);
            self.0.push_front(entry);
        }
        &mut self.0[0].1
    }
}

impl Archive {
    /// Returns the batches that begin by `time` and have a hit, newest first.
    pub fn batches_with<'a>(&'a self, search: &'a Search, time: f64) -> impl Iterator<Item = Arc<SampleBatch>> + 'a {
        let first = self.chunks.front().map_or(0, |chunk| chunk.serial);
        let mut memory = self.searches.borrow_mut();
        let known = memory.of(&search.key);
        if known.len() > 2 * self.chunks.len() {
            known.retain(|serial, _| *serial >= first);
        }
        let chunks = self.chunks.range(..self.chunks.partition_point(|chunk| chunk.time <= time)).rev();
        let looked_into = chunks.map_while(|chunk| Some((chunk, self.has_hit(chunk, search)?)));
        looked_into.filter(|(_, has_hit)| *has_hit).map(|(chunk, _)| self.load(chunk))
    }

    /// Offers `visit` the hits up to `time`, newest first, for as long as it returns `true`.
    pub fn search_whole(&self, search: &Search, time: f64, mut visit: impl FnMut(&Record) -> bool) {
        for batch in self.batches_with(search, time) {
            if !batch.records.iter().rev().filter(|it| it.time <= time && (search.is_hit)(it)).all(&mut visit) {
                return;
            }
        }
    }

    /// `None` if the chunk is new to the search, which has no time left.
    fn has_hit(&self, chunk: &Chunk, search: &Search) -> Option<bool> {
        if let Some(known) = self.searches.borrow_mut().of(&search.key).get(&chunk.serial) {
            return Some(*known);
        }
        let has_hit = match (&chunk.storage, &self.disk) {
            (Storage::Disk(extent), Some(disk)) => disk.has_record(extent, &search.needles, search.is_hit),
            _ => self.load(chunk).records.iter().any(search.is_hit),
        };
        self.searches.borrow_mut().of(&search.key).insert(chunk.serial, has_hit);
        // The time is checked last, so that each request gets further than the one before.
        if Instant::now() > search.deadline {
            search.stopped_at.set(Some(chunk.time));
            return None;
        }
        Some(has_hit)
    }
}
