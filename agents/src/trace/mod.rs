//! Why anything happened: one stream of [`Record`]s, each with the id of its cause.
//!
//! It feeds [subscribers](Trace::subscribe), a [ring buffer](Trace::keep), [files](Trace::write_to)
//! and `tracing` (target `greenroom`, level debug). While nobody listens, no record is built.

mod feed;
mod file;
mod journal;
mod percentile;
mod reader;
mod sinks;
mod subscription;

pub use feed::Pace;
pub use greenroom_mind::trace::{
    Candidate, Detail, Factor, Latency, LlmHealth, LlmRequest, LlmStatus, Record, Summary, TraceId, Verdict,
};
pub(crate) use journal::Journal;
pub use percentile::{latency, percentile};
pub use reader::{TraceReader, check_not_stored};
pub use subscription::{Filter, Subscription};

use crate::film::{Footage, Reel};
use crate::{Result, shared::Shared};
use greenroom_world::{EntityId, Name};
use std::{collections::HashMap, fmt, iter, path::Path, sync::Arc};

/// A longer line is no trace's, and would fill the memory. Bytes.
#[doc(hidden)]
pub const LONGEST_LINE: u64 = 1 << 30;
/// The version of the trace file's format.
#[doc(hidden)]
pub const FORMAT: u32 = 1;

/// A stage's trace. Records reach every reader when their frame ends.
#[derive(Clone)]
pub struct Trace(Arc<Shared>);

impl Trace {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self(shared)
    }

    /// Starts receiving the records that pass `filter`.
    pub fn subscribe(&self, filter: Filter) -> Subscription {
        let (subscriber, subscription) = subscription::channel(filter);
        self.0.journal.change_sinks(|sinks| sinks.subscribers.push(subscriber));
        subscription
    }

    /// Keeps the last `count` records for [`recent`](Self::recent). 0 switches that off.
    pub fn keep(&self, count: usize) {
        self.0.journal.change_sinks(|sinks| sinks.keep(count));
    }

    /// The records that have been kept, oldest first.
    pub fn recent(&self) -> Vec<Record> {
        let mut records: Vec<Record> = self.0.journal.change_sinks(|sinks| sinks.kept().cloned().collect());
        records.reverse();
        records
    }

    /// A record and its causes, oldest first, as far back as they have been [kept](Self::keep).
    pub fn why(&self, record: TraceId) -> Vec<Record> {
        self.0.journal.change_sinks(|sinks| {
            let mut by_id: HashMap<TraceId, &Record> = sinks.kept().map(|record| (record.id, record)).collect();
            let chain = iter::successors(by_id.remove(&record), |record| by_id.remove(&record.cause?));
            chain.cloned().collect::<Vec<_>>().into_iter().rev().collect()
        })
    }

    /// Why a file has stopped being written, as when its disk is full. The game goes on without it.
    pub fn trouble(&self) -> Option<String> {
        self.0.journal.change_sinks(|sinks| sinks.errors.first().map(ToString::to_string))
    }

    pub(crate) fn latest_of(&self, npc: EntityId) -> Option<TraceId> {
        self.0.journal.change_sinks(|sinks| sinks.kept().find(|it| it.about[0] == Some(npc)).map(|it| it.id))
    }

    /// Writes every record from now on to a JSON Lines file, on a thread of its own, along with the film of the level,
    /// the bodies and the minds that the inspector shows. The file gets
    /// its `summary` when the stage closes, and [`Stage::close`](crate::Stage::close) reports a full disk.
    ///
    /// # Errors
    /// When the file can't be created.
    pub fn write_to(&self, path: impl AsRef<Path>, pace: Pace) -> Result<()> {
        self.write(path.as_ref(), pace, self.0.opening_footage())
    }

    /// Like [`write_to`](Self::write_to) with no film, which is most of a file and of its cost. The inspector then has no map.
    ///
    /// # Errors
    /// When the file can't be created.
    pub fn write_records_to(&self, path: impl AsRef<Path>, pace: Pace) -> Result<()> {
        self.write(path.as_ref(), pace, Vec::new())
    }

    fn write(&self, path: &Path, pace: Pace, footage: Vec<Footage>) -> Result<()> {
        let Shared { journal, level, settings, .. } = &*self.0;
        let mut file = file::TraceFile::create(path, pace, !footage.is_empty())?;
        let (greenroom, unity) = (Name::literal(env!("CARGO_PKG_VERSION")), Name::literal("none"));
        let opening = [
            Detail::SessionStart { format: FORMAT, greenroom, unity, seed: settings.seed },
            Detail::SceneLoaded { name: level.short_name().to_owned(), polygons: level.navmesh().polygons().len() },
        ];
        let reel =
            Reel { records: opening.map(|detail| journal.record(detail)).into(), shots: journal.shots_of(footage) };
        file.feed.send(&Arc::new(reel), journal);
        journal.change_sinks(|sinks| sinks.files.push(file));
        Ok(())
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("listening", &self.0.journal.is_listening()).finish()
    }
}
