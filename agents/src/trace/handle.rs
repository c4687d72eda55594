//! The game's access to a stage's trace.

use super::batch_sender::Pace;
use super::file::TraceFile;
use super::reader::TRACE_FORMAT;
use super::samples::SampleBatch;
use super::subscription::{Filter, Subscription, subscription_channel};
use super::tracer::Tracer;
use crate::api::Result;
use crate::content::Content;
use greenroom_mind::trace::{Detail, Record, TraceId};
use greenroom_world::{EntityId, Name};
use std::collections::HashMap;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// A stage's trace. Records reach every reader when their frame ends.
#[derive(Clone)]
pub struct Trace {
    tracer: Arc<Tracer>,
    seed: u64,
    /// The stage's number, if it is a zone.
    zone: Option<u32>,
    /// Fetches the stage's current content, which a trace file begins with.
    content: Arc<dyn Fn() -> Content + Send + Sync>,
}

impl Trace {
    pub(crate) fn new(
        tracer: Arc<Tracer>,
        seed: u64,
        zone: Option<u32>,
        content: Arc<dyn Fn() -> Content + Send + Sync>,
    ) -> Self {
        Self { tracer, seed, zone, content }
    }

    /// Starts receiving the records that pass `filter`.
    pub fn subscribe(&self, filter: Filter) -> Subscription {
        let (subscriber, subscription) = subscription_channel(filter);
        self.tracer.with_sinks(|sinks| sinks.subscribers.push(subscriber));
        subscription
    }

    /// Keeps the last `count` records for [`recent`](Self::recent). 0 switches that off.
    pub fn keep(&self, count: usize) {
        self.tracer.with_sinks(|sinks| sinks.keep(count));
    }

    /// The records that have been kept, oldest first.
    pub fn recent(&self) -> Vec<Record> {
        let mut records: Vec<Record> = self.tracer.with_sinks(|sinks| sinks.kept().cloned().collect());
        records.reverse();
        records
    }

    /// A record and its causes, oldest first, as far back as they have been [kept](Self::keep).
    pub fn why(&self, record: TraceId) -> Vec<Record> {
        self.tracer.with_sinks(|sinks| {
            let mut by_id: HashMap<TraceId, &Record> = sinks.kept().map(|record| (record.id, record)).collect();
            let mut chain = Vec::new();
            let mut next = Some(record);
            while let Some(record) = next.and_then(|id| by_id.remove(&id)) {
                chain.push(record.clone());
                next = record.cause;
            }
            chain.reverse();
            chain
        })
    }

    /// Why a file has stopped being written, as when its disk is full. The game goes on without it.
    pub fn trouble(&self) -> Option<String> {
        self.tracer.with_sinks(|sinks| sinks.errors.first().map(ToString::to_string))
    }

    /// The latest kept record of something that an NPC did or decided, such as going on to a wait.
    pub(crate) fn latest_of(&self, npc: EntityId) -> Option<TraceId> {
        const KINDS: [&str; 8] = [
            "reflex",
            "tactic",
            "action_started",
            "tree_transition",
            "choice",
            "plan",
            "state_entered",
            "control_taken",
        ];
        let is_own_act = |record: &&Record| record.about[0] == Some(npc) && KINDS.contains(&record.detail.kind());
        self.tracer.with_sinks(|sinks| sinks.kept().find(is_own_act).map(|record| record.id))
    }

    /// Writes every record from now on to a JSON Lines file, on a thread of its own, along with the samples of the
    /// level, the bodies and the minds that the inspector shows. The file gets its `summary` when the stage closes, and
    /// [`Stage::close`](crate::Stage::close) reports a full disk.
    ///
    /// # Errors
    /// When the file can't be created.
    pub fn write_to(&self, path: impl AsRef<Path>, pace: Pace) -> Result<()> {
        self.write(path.as_ref(), pace, true)
    }

    /// Like [`write_to`](Self::write_to) with no samples, which are most of a file and of its cost. The inspector then
    /// has no map.
    ///
    /// # Errors
    /// When the file can't be created.
    pub fn write_records_to(&self, path: impl AsRef<Path>, pace: Pace) -> Result<()> {
        self.write(path.as_ref(), pace, false)
    }

    fn write(&self, path: &Path, pace: Pace, has_samples: bool) -> Result<()> {
        let tracer = &self.tracer;
        let samples = if has_samples { tracer.opening_samples(&(self.content)()) } else { Vec::new() };
        let mut file = TraceFile::create(path, pace, has_samples)?;
        let level = tracer.level();
        let greenroom = Name::literal(env!("CARGO_PKG_VERSION"));
        let opening = [
            Detail::SessionStart { format: TRACE_FORMAT, greenroom, unity: Name::literal("none"), seed: self.seed },
            Detail::SceneLoaded { name: level.short_name().to_owned(), polygons: level.navmesh().polygons().len() },
        ];
        let zone = self.zone.map(|zone| Detail::Zone { zone });
        let records = opening.into_iter().chain(zone).map(|detail| tracer.record(detail)).collect();
        let batch = SampleBatch { records, samples: tracer.stamp_samples(samples) };
        file.sender.send(&Arc::new(batch), &|detail| tracer.record(detail));
        tracer.with_sinks(|sinks| sinks.files.push(file));
        Ok(())
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("listening", &self.tracer.is_listening()).finish()
    }
}
