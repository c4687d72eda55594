use super::feed::{Feed, Pace};
use super::{latency, sinks::Sinks};
use crate::Result;
use crate::film::{Footage, Reel, Shot};
use arc_swap::ArcSwap;
use greenroom_mind::Letter;
use greenroom_mind::trace::{Detail, Record, Summary, TraceId};
use greenroom_world::{EntityId, Name, Snapshot};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Percentiles are of this many of the latest reflexes, which keeps a long game's memory flat.
const LATENCY_WINDOW: usize = 1 << 16;

type About = [Option<EntityId>; 2];

/// Where records and totals gather. Nothing here is part of the simulation.
pub(crate) struct Journal {
    started: Instant,
    listening: AtomicBool,
    filming: AtomicBool,
    sequence: AtomicU32,
    world: ArcSwap<Snapshot>,
    /// Records that no NPC made. They go out after the frame's own, which may be their causes.
    asides: Mutex<Vec<Record>>,
    shots: Mutex<Vec<Shot>>,
    sinks: Mutex<Sinks>,
    totals: Mutex<(Summary, VecDeque<f64>)>,
}

impl Journal {
    pub fn new(world: Arc<Snapshot>) -> Self {
        Self {
            started: Instant::now(),
            listening: AtomicBool::new(false),
            sequence: AtomicU32::new(0),
            world: ArcSwap::new(world),
            asides: Mutex::default(),
            shots: Mutex::default(),
            filming: AtomicBool::new(false),
            sinks: Mutex::default(),
            totals: Mutex::default(),
        }
    }

    /// Takes the frame, the time and the names for its own records from this snapshot.
    pub fn follow(&self, world: Arc<Snapshot>) {
        self.world.store(world);
    }

    pub fn ts(&self) -> f64 {
        self.started.elapsed().as_micros() as f64 / 1e6
    }

    pub fn is_listening(&self) -> bool {
        self.listening.load(Relaxed)
    }

    pub fn is_filming(&self) -> bool {
        self.filming.load(Relaxed)
    }

    /// It goes out with the next records.
    pub fn shoot(&self, footage: Vec<Footage>) {
        self.shots.lock().append(&mut self.shots_of(footage));
    }

    pub(super) fn shots_of(&self, footage: Vec<Footage>) -> Vec<Shot> {
        let shot = |footage| {
            let Record { id, frame, time, ts, .. } = self.record(Detail::Unknown);
            Shot { footage, id, frame, time, ts }
        };
        footage.into_iter().map(shot).collect()
    }

    pub fn add_monitor(&self, reels: flume::Sender<Arc<Reel>>, opening: Vec<Footage>) {
        let mut feed = Feed::new(reels, Pace::Live);
        feed.send(&Arc::new(Reel { records: Vec::new(), shots: self.shots_of(opening) }), self);
        self.change_sinks(|sinks| sinks.monitors.push(feed));
    }

    pub fn check_listeners(&self) {
        for error in self.change_sinks(Sinks::prune) {
            self.note(None, [None; 2], |_| Detail::TraceFailed { error });
        }
    }

    pub(super) fn change_sinks<R>(&self, change: impl FnOnce(&mut Sinks) -> R) -> R {
        let mut sinks = self.sinks.lock();
        let result = change(&mut sinks);
        self.listening.store(sinks.is_listening(), Relaxed);
        self.filming.store(sinks.is_filming(), Relaxed);
        result
    }

    pub(super) fn record(&self, detail: Detail) -> Record {
        let world = self.world.load();
        let id = TraceId::new(world.frame(), None, self.sequence.fetch_add(1, Relaxed));
        let mut record = Record::new(id, None, world.frame(), world.time(), detail);
        record.ts = self.ts();
        record
    }

    pub fn note(&self, cause: Option<TraceId>, about: About, detail: impl FnOnce(&Snapshot) -> Detail) {
        if self.is_listening() {
            let mut record = self.record(detail(&self.world.load()));
            (record.cause, record.about) = (cause, about);
            self.asides.lock().push(record);
        }
    }

    /// Counts and traces a dead letter. `names` are its sender, its addressee and its kind.
    pub fn undelivered(
        &self,
        cause: Option<TraceId>,
        about: About,
        names: impl FnOnce() -> [Name; 3],
        reason: &'static str,
    ) {
        self.count(|totals| totals.dead_letters += 1);
        self.note(cause, about, |_| {
            let [from, to, kind] = names();
            Detail::DeadLetter { from, to, kind, reason: Name::literal(reason) }
        });
    }

    pub fn undelivered_letter(&self, world: &Snapshot, letter: &Letter, to: EntityId, reason: &'static str) {
        let names = || [letter.from_name.clone(), world.name_or_id(to), letter.mail.kind()];
        self.undelivered(letter.cause, [Some(to), letter.from], names, reason);
    }

    pub fn undelivered_threat(&self, world: &Snapshot, to: EntityId, reason: &'static str) {
        self.undelivered(None, [Some(to), None], || [Letter::GAME, world.name_or_id(to), Name::literal("aim")], reason);
    }

    /// Sends records to every sink, and leaves the buffer empty.
    pub fn publish(&self, records: &mut Vec<Record>) {
        records.append(&mut self.asides.lock());
        let shots = std::mem::take(&mut *self.shots.lock());
        if !records.is_empty() || !shots.is_empty() {
            self.sinks.lock().take(records, shots, self);
        }
    }

    pub fn count(&self, change: impl FnOnce(&mut Summary)) {
        change(&mut self.totals.lock().0);
    }

    pub fn count_latency(&self, latency: Duration) {
        let (totals, window) = &mut *self.totals.lock();
        totals.reflex.count += 1;
        if window.len() == LATENCY_WINDOW {
            window.pop_front();
        }
        window.push_back((latency.as_secs_f64() * 1e6).round());
    }

    pub fn summary(&self) -> Summary {
        let (mut summary, window) = self.totals.lock().clone();
        let count = summary.reflex.count;
        summary.reflex = latency(&mut Vec::from(window));
        summary.reflex.count = count;
        summary
    }

    /// Ends every sink with the summary, and waits for the files.
    pub fn close(&self) -> Result<Summary> {
        self.publish(&mut Vec::new());
        let summary = self.summary();
        let sinks = self.change_sinks(Sinks::detach);
        sinks.close(self.record(Detail::Summary(summary.clone())), self).map(|()| summary)
    }
}
