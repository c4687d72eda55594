//! The stage's end of the trace, where records, samples and totals gather before they go to the sinks.

use super::batch_sender::{BatchSender, Pace};
use super::percentile::latency;
use super::samples::{ContentCatalog, Sample, SampleBatch, SampleData, SampleFocus, WorldSample};
use super::sinks::Sinks;
use super::subscription::Filter;
use crate::api::{FrameStats, Result};
use crate::clock::Timestamp;
use crate::content::Content;
use arc_swap::ArcSwap;
use greenroom_mind::internal::new_record;
use greenroom_mind::internal::{Letter, NpcMessage};
use greenroom_mind::trace::{Detail, Record, Summary, TraceId};
use greenroom_world::{EntityId, Level, Name, Snapshot};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

/// Percentiles are of this many of the latest reflexes, which keeps a long game's memory flat.
const LATENCY_WINDOW: usize = 1 << 16;

/// The entities that a record concerns: the one that acted, and another that was involved.
type About = [Option<EntityId>; 2];

/// The names that the trace shows for a message.
pub(crate) struct Envelope {
    pub from: Name,
    pub to: Name,
    pub kind: Name,
}

/// Gathers a stage's records, samples and totals from any thread. Nothing here is part of the simulation.
pub(crate) struct Tracer {
    started: Timestamp,
    /// Copies of what the sinks want, which a frame can read without taking their lock.
    listening: AtomicBool,
    sampling: AtomicBool,
    sequence: AtomicU32,
    world: ArcSwap<Snapshot>,
    /// Records that no NPC made. They go out after the frame's own, which may be their causes.
    stage_records: Mutex<Vec<Record>>,
    samples: Mutex<Vec<Sample>>,
    /// What the inspector is looking at, which decides which NPCs are sampled.
    pub focus: Mutex<SampleFocus>,
    sinks: Mutex<Sinks>,
    totals: Mutex<Totals>,
}

#[derive(Clone, Default)]
struct Totals {
    summary: Summary,
    /// The latencies of the latest reflexes. Microseconds.
    latencies: VecDeque<f64>,
}

impl Tracer {
    pub fn new(world: Arc<Snapshot>) -> Self {
        Self {
            started: Timestamp::now(),
            listening: AtomicBool::new(false),
            sequence: AtomicU32::new(0),
            world: ArcSwap::new(world),
            stage_records: Mutex::default(),
            focus: Mutex::default(),
            samples: Mutex::default(),
            sampling: AtomicBool::new(false),
            sinks: Mutex::default(),
            totals: Mutex::default(),
        }
    }

    /// Sets the snapshot from which the tracer's own records take their frame, their time and their names.
    pub fn set_snapshot(&self, world: Arc<Snapshot>) {
        self.world.store(world);
    }

    pub(super) fn level(&self) -> Level {
        self.world.load().level().clone()
    }

    /// The wall-clock time since the stage was built, as a record's `ts` gives it. Seconds.
    pub fn ts(&self) -> f64 {
        self.started.elapsed().as_micros() as f64 / 1e6
    }

    pub fn is_listening(&self) -> bool {
        self.listening.load(Relaxed)
    }

    pub fn is_sampling(&self) -> bool {
        self.sampling.load(Relaxed)
    }

    /// Queues samples, which go out with the next records.
    pub fn add_samples(&self, data: Vec<SampleData>) {
        self.samples.lock().append(&mut self.stamp_samples(data));
    }

    /// Gives each sample an id, a frame and a time, as a record has.
    pub(super) fn stamp_samples(&self, data: Vec<SampleData>) -> Vec<Sample> {
        let stamp = |data| {
            let Record { id, frame, time, ts, .. } = self.record(Detail::Unknown);
            Sample { data, id, frame, time, ts }
        };
        data.into_iter().map(stamp).collect()
    }

    /// The samples that every stream of samples begins with: the level, the content, and where everything is.
    pub(super) fn opening_samples(&self, content: &Content) -> Vec<SampleData> {
        vec![
            SampleData::Level { level: self.level() },
            SampleData::Content(ContentCatalog::of(content).into()),
            SampleData::World(WorldSample::of(&self.world.load(), content.behaviour(), FrameStats::default()).into()),
        ]
    }

    /// Starts sending records and samples to a live inspector.
    pub fn add_inspector(&self, batches: flume::Sender<Arc<SampleBatch>>, content: &Content) {
        let mut sender = BatchSender::new(batches, Pace::Live);
        let opening = SampleBatch { records: Vec::new(), samples: self.stamp_samples(self.opening_samples(content)) };
        sender.send(&Arc::new(opening), &|detail| self.record(detail));
        self.with_sinks(|sinks| sinks.inspectors.push(sender));
    }

    /// Removes the sinks whose readers have gone, and traces each file that has failed.
    pub fn prune_sinks(&self) {
        for error in self.with_sinks(Sinks::prune) {
            self.note(None, [None; 2], |_| Detail::TraceFailed { error });
        }
    }

    /// Reads or changes the breakpoints.
    pub fn with_breakpoints<R>(&self, change: impl FnOnce(&mut Vec<(String, Filter)>) -> R) -> R {
        self.with_sinks(|sinks| change(&mut sinks.breakpoints))
    }

    /// The first record that a breakpoint has matched since the last call.
    pub fn take_hit(&self) -> Option<Record> {
        self.sinks.lock().hit.take()
    }

    pub(super) fn with_sinks<R>(&self, change: impl FnOnce(&mut Sinks) -> R) -> R {
        let mut sinks = self.sinks.lock();
        let result = change(&mut sinks);
        self.listening.store(sinks.is_listening(), Relaxed);
        self.sampling.store(sinks.is_sampling(), Relaxed);
        result
    }

    pub(super) fn record(&self, detail: Detail) -> Record {
        let world = self.world.load();
        let id = TraceId::new(world.frame(), None, self.sequence.fetch_add(1, Relaxed));
        let mut record = new_record(id, None, world.frame(), world.time(), detail);
        record.ts = self.ts();
        record
    }

    /// Traces something that the stage itself did. `detail` is called only if someone is listening.
    pub fn note(&self, cause: Option<TraceId>, about: About, detail: impl FnOnce(&Snapshot) -> Detail) {
        if self.is_listening() {
            self.push_record(cause, about, detail(&self.snapshot()));
        }
    }

    fn snapshot(&self) -> Arc<Snapshot> {
        self.world.load_full()
    }

    fn push_record(&self, cause: Option<TraceId>, about: About, detail: Detail) {
        let mut record = self.record(detail);
        record.cause = cause;
        record.about = about;
        self.stage_records.lock().push(record);
    }

    /// Counts and traces a message that couldn't be delivered.
    pub fn dead_letter(
        &self,
        cause: Option<TraceId>,
        about: About,
        envelope: &dyn Fn() -> Envelope,
        reason: &'static str,
    ) {
        self.count(|totals| totals.dead_letters += 1);
        self.note(cause, about, |_| {
            let Envelope { from, to, kind } = envelope();
            Detail::DeadLetter { from, to, kind, reason: Name::literal(reason) }
        });
    }

    pub fn dead_letter_to_npc(&self, world: &Snapshot, letter: &Letter, to: EntityId, reason: &'static str) {
        // Nothing is lost with a request for room: an NPC that has gone has made room, and any other is asked again.
        if matches!(letter.message, NpcMessage::MakeRoom { .. }) {
            return;
        }
        let envelope =
            || Envelope { from: letter.from_name.clone(), to: world.name_or_id(to), kind: letter.message.kind() };
        self.dead_letter(letter.cause, [Some(to), letter.from], &envelope, reason);
    }

    pub fn dead_threat(&self, world: &Snapshot, to: EntityId, reason: &'static str) {
        let envelope = || Envelope { from: Letter::GAME, to: world.name_or_id(to), kind: Name::literal("aim") };
        self.dead_letter(None, [Some(to), None], &envelope, reason);
    }

    /// Sends records to every sink, and leaves the buffer empty.
    pub fn publish(&self, records: &mut Vec<Record>) {
        records.append(&mut self.stage_records.lock());
        let samples = mem::take(&mut *self.samples.lock());
        if !records.is_empty() || !samples.is_empty() {
            self.sinks.lock().distribute(records, samples, &|detail| self.record(detail));
        }
    }

    pub fn count(&self, change: impl FnOnce(&mut Summary)) {
        change(&mut self.totals.lock().summary);
    }

    pub fn count_latency(&self, latency: Duration) {
        let Totals { summary, latencies } = &mut *self.totals.lock();
        summary.reflex.count += 1;
        if latencies.len() == LATENCY_WINDOW {
            latencies.pop_front();
        }
        latencies.push_back((latency.as_secs_f64() * 1e6).round());
    }

    pub fn summary(&self) -> Summary {
        let Totals { mut summary, latencies } = self.totals.lock().clone();
        let count = summary.reflex.count;
        summary.reflex = latency(&mut Vec::from(latencies));
        summary.reflex.count = count;
        summary
    }

    /// Ends every sink with the summary, and waits for the files.
    pub fn close(&self) -> Result<Summary> {
        self.publish(&mut Vec::new());
        let summary = self.summary();
        let sinks = self.with_sinks(Sinks::detach);
        sinks.close(self.record(Detail::Summary(summary.clone())), &|detail| self.record(detail))?;
        Ok(summary)
    }
}
