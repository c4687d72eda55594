//! A stage's past, as batches of records and samples in order of time. They are in memory for a live stage, and are
//! read as they are needed from a file.

mod causes;
mod disk;
mod minds;
mod names;
mod overview;
mod rewind;
mod search;

pub(crate) use overview::Overview;
pub(crate) use search::Search;

use disk::{Disk, Extent};
use greenroom_agents::Replay;
use greenroom_agents::internal::{
    ContentCatalog, MAX_SAMPLE_INTERVAL, NpcDebugInfo, Sample, SampleBatch, SampleData, WorldSample,
};
use greenroom_agents::trace::{Detail, Record};
use greenroom_mind::Outcome;
use greenroom_world::{BodyKind, Level};
use std::{cell::RefCell, collections::VecDeque, sync::Arc};

/// About how much of a live stage's past is kept. Bytes.
const MAX_KEPT_BYTES: usize = 256 << 20;
/// About how much of a file a search of the last few seconds goes through. A little more than this is kept parsed. Bytes.
const SEARCH_BYTES: usize = 24 << 20;
/// A search in memory is this much quicker for each byte, and so goes back this much further.
const MEMORY_SPEEDUP: usize = 4;

/// The records and samples that are kept, and the searches over them.
#[derive(Default)]
pub(crate) struct Archive {
    pub level: Option<Level>,
    /// Each version of the content, with the time from which it was in force.
    catalogs: VecDeque<(f64, Arc<ContentCatalog>)>,
    pub overview: Overview,
    pub names: names::Names,
    /// The last frame, and its time.
    pub end: Stamp,
    chunks: VecDeque<Chunk>,
    rewinds: rewind::Rewinds,
    disk: Option<Disk>,
    /// The recording that a trace file was made from, if that is at hand.
    replay: Option<RefCell<Replay>>,
    searches: RefCell<search::SearchMemory>,
    /// How many chunks have been made.
    chunks_made: u64,
    /// The size of a live stage's chunks, including those that a rewind has undone.
    bytes: usize,
}

/// A frame, and its simulated time.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stamp {
    pub frame: u64,
    pub time: f64,
}

/// A sample of where everything is, with the frame and the time at which it was taken.
pub(crate) struct TimedSample {
    pub frame: u64,
    pub time: f64,
    pub sample: Arc<WorldSample>,
}

/// One batch of the archive, with the frame and the time at which it begins.
struct Chunk {
    /// Tells this chunk from every other.
    serial: u64,
    frame: u64,
    time: f64,
    /// When the batch begins on the wall clock.
    ts: f64,
    bytes: usize,
    storage: Storage,
}

enum Storage {
    Memory(Arc<SampleBatch>),
    Disk(Extent),
}

impl Archive {
    /// Adds a live stage's batch, and forgets the oldest batches if there is no room.
    pub fn push(&mut self, batch: Arc<SampleBatch>) {
        for record in &batch.records {
            self.follow_rewind(record);
        }
        let Some(Stamp { frame, time }) = stamps(&batch).min_by_key(|stamp| stamp.frame) else { return };
        self.end = stamps(&batch).chain([self.end]).max_by_key(|stamp| stamp.frame).unwrap_or(self.end);
        for record in &batch.records {
            self.overview.add(record);
            self.names.add(record);
        }
        for sample in &batch.samples {
            self.remember_level_or_content(sample);
        }

        let bytes = estimate_bytes(&batch);
        let ts =
            batch.records.iter().map(|it| it.ts).chain(batch.samples.iter().map(|it| it.ts)).fold(f64::MAX, f64::min);
        self.add_chunk(Stamp { frame, time }, ts, bytes, Storage::Memory(batch));
        self.bytes += bytes;
        while self.bytes > MAX_KEPT_BYTES && self.chunks.len() > 1 {
            self.bytes -= self.forget_oldest();
        }
        self.overview.forget_before(self.start());
        self.names.forget_before(self.start());
        while self.catalogs.get(1).is_some_and(|(since, _)| *since <= self.start()) {
            self.catalogs.pop_front();
        }
    }

    fn add_chunk(&mut self, Stamp { frame, time }: Stamp, ts: f64, bytes: usize, storage: Storage) {
        self.chunks.push_back(Chunk { serial: self.chunks_made, frame, time, ts, bytes, storage });
        self.chunks_made += 1;
    }

    /// Whether the trace file has been written anew since it was opened.
    pub fn is_overwritten(&self) -> bool {
        self.disk.as_ref().is_some_and(Disk::is_overwritten)
    }

    /// Returns the content that was in force at `time`.
    pub fn catalog(&self, time: f64) -> Arc<ContentCatalog> {
        let at = self.catalogs.partition_point(|(since, _)| *since <= time).saturating_sub(1);
        self.catalogs.get(at).map(|(_, catalog)| catalog.clone()).unwrap_or_default()
    }

    /// Returns the earliest time that is kept.
    pub fn start(&self) -> f64 {
        self.chunks.front().map_or(0.0, |chunk| chunk.time)
    }

    /// Returns the batches that begin by `time`, newest first, as far back as one search reaches.
    fn batches_until(&self, time: f64) -> impl Iterator<Item = Arc<SampleBatch>> {
        let mut left = if self.disk.is_some() { SEARCH_BYTES } else { SEARCH_BYTES * MEMORY_SPEEDUP };
        let chunks = self.chunks.range(..self.chunks.partition_point(|chunk| chunk.time <= time)).rev();
        let is_in_reach = move |chunk: &&Chunk| {
            let has_bytes_left = left > 0;
            left = left.saturating_sub(chunk.bytes);
            has_bytes_left
        };
        chunks.take_while(is_in_reach).map(|chunk| self.load(chunk))
    }

    /// Offers `visit` the records up to `time`, newest first, for as long as it returns `true`. This is for the last few seconds, and
    /// [`search_whole`](Self::search_whole) is for more.
    pub fn search(&self, time: f64, mut visit: impl FnMut(&Record) -> bool) {
        for batch in self.batches_until(time) {
            if !batch.records.iter().rev().filter(|record| record.time <= time).all(&mut visit) {
                return;
            }
        }
    }

    /// Offers `visit` the samples of the last sampling interval and a little more, newest first, until it finds
    /// something.
    pub fn find_sample<T>(&self, time: f64, mut visit: impl FnMut(&Sample) -> Option<T>) -> Option<T> {
        for batch in self.batches_until(time) {
            for sample in batch.samples.iter().rev().filter(|sample| sample.time <= time) {
                if sample.time < time - 1.5 * MAX_SAMPLE_INTERVAL {
                    return None;
                }
                if let Some(found) = visit(sample) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// Returns the last sample of an NPC's mind, unless the NPC has done something else since or has gone.
    pub fn debug_info(&self, name: &str, time: f64) -> Option<Arc<NpcDebugInfo>> {
        let (taken, debug_info) = self.find_sample(time, |sample| match &sample.data {
            SampleData::Npc(debug_info) if debug_info.name == name => Some((sample.time, debug_info.clone())),
            _ => None,
        })?;
        let mut is_current = true;
        self.search(time, |Record { detail, time, .. }| {
            let is_change = match detail {
                // That is how a stage's closing ends every action, in its last frame.
                Detail::ActionEnded { outcome, .. } => *outcome != Outcome::Despawned,
                other => matches!(other, Detail::ActionStarted { .. } | Detail::Reflex { .. }),
            };
            is_current &= !(is_change && *time > taken && detail.actor() == name);
            // The search goes on a little past the sample, because a frame's records can come after one from between
            // that frame and the last.
            is_current && *time > taken - 0.1
        });
        (is_current && self.absence_reason(name, time).is_none()).then_some(debug_info)
    }

    /// Returns words for an NPC that is dead or not on the stage, as far as the samples can tell.
    pub fn absence_reason(&self, name: &str, time: f64) -> Option<&'static str> {
        let world_samples = self.world_samples(time);
        let mut kinds = world_samples
            .iter()
            .flatten()
            .map(|timed| timed.sample.bodies.iter().find(|it| it.0 == name).map(|it| it.1));
        match (kinds.next()?, kinds.next().flatten()) {
            (Some(BodyKind::Corpse), _) => Some("dead"),
            (None, None) => Some("not on the stage"),
            _ => None,
        }
    }

    /// Returns the last moment by `time`, and the first after it.
    pub fn world_samples(&self, time: f64) -> [Option<TimedSample>; 2] {
        let sample = |sample: &Sample| match &sample.data {
            SampleData::World(world) => {
                Some(TimedSample { frame: sample.frame, time: sample.time, sample: world.clone() })
            }
            _ => None,
        };
        let later = self.chunks.range(self.chunks.partition_point(|chunk| chunk.time <= time).saturating_sub(1)..);
        let mut later =
            later.take_while(|chunk| chunk.time <= time + MAX_SAMPLE_INTERVAL).take(256).map(|chunk| self.load(chunk));
        let next = later.find_map(|batch| batch.samples.iter().filter(|sample| sample.time > time).find_map(sample));
        [self.find_sample(time, sample), next]
    }

    fn remember_level_or_content(&mut self, sample: &Sample) {
        match &sample.data {
            SampleData::Level { level } => self.level = Some(level.clone()),
            SampleData::Content(catalog) => self.catalogs.push_back((sample.time, catalog.clone())),
            _ => {}
        }
    }

    fn load(&self, chunk: &Chunk) -> Arc<SampleBatch> {
        match (&chunk.storage, &self.disk) {
            (Storage::Memory(batch), _) => batch.clone(),
            (Storage::Disk(extent), Some(disk)) => disk.load(extent, Stamp { frame: chunk.frame, time: chunk.time }),
            (Storage::Disk(_), None) => Arc::default(),
        }
    }
}

/// Returns roughly how much memory a batch takes.
fn estimate_bytes(batch: &SampleBatch) -> usize {
    let samples = batch.samples.iter().map(|sample| match &sample.data {
        SampleData::World(sample) => 256 + 48 * sample.bodies.len() + 128 * sample.obstacles.len(),
        SampleData::Npc(debug_info) => {
            2048 + 64 * debug_info.tree.len() + 256 * (debug_info.scores.len() + debug_info.alternatives.len())
        }
        _ => 256,
    });
    128 + 640 * batch.records.len() + samples.sum::<usize>()
}

/// Returns the stamp of each of a batch's records, and then of each of its samples.
fn stamps(batch: &SampleBatch) -> impl Iterator<Item = Stamp> {
    let records = batch.records.iter().map(|record| Stamp { frame: record.frame, time: record.time });
    records.chain(batch.samples.iter().map(|sample| Stamp { frame: sample.frame, time: sample.time }))
}
