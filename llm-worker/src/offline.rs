//! Using a model with no stage, for tools.

use crate::{Failure, FailureKind, LlmWorker};
use greenroom_agents::LinesWanted;
use std::{panic::resume_unwind, thread};

/// For each line that is wanted.
const TRIES: usize = 4;

/// What came of asking for several lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// Those that passed the filter.
    pub lines: Vec<String>,
    /// Those that didn't, each with the reason.
    pub rejected: Vec<(String, String)>,
    /// What ended it early, if anything did.
    pub failure: Option<Failure>,
}

impl LlmWorker {
    /// Asks for lines until it has `count`, or has asked four times that often. It blocks, and uses no cache.
    pub fn write_lines(&self, wanted: &LinesWanted, count: usize) -> Batch {
        let write = async {
            let mut batch = Batch::default();
            while batch.lines.len() < count
                && batch.failure.is_none()
                && batch.lines.len() + batch.rejected.len() < count.saturating_mul(TRIES)
            {
                let attempt = self.writer.patient_line(wanted, &batch.lines).await;
                batch.lines.extend(attempt.accepted);
                batch.rejected.extend(attempt.record.rejected.map(|reason| (attempt.record.answer, reason)));
                batch.failure = attempt.failure;
            }
            batch
        };
        block_on(write).unwrap_or_else(|failure| Batch { failure: Some(failure), ..Batch::default() })
    }
}

/// On a thread of its own, so that it also works inside someone else's runtime.
pub(crate) fn block_on<T: Send>(work: impl Future<Output = T> + Send) -> Result<T, Failure> {
    let run = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let outcome = runtime.block_on(work);
        // A look-up of a name that never ends would otherwise be waited for.
        runtime.shutdown_background();
        Ok(outcome)
    };
    let outcome: std::io::Result<T> = thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, run)?.join().unwrap_or_else(|panic| resume_unwind(panic))
    });
    outcome.map_err(|error| Failure::new(FailureKind::Broken, format!("a thread can't be started: {error}")))
}
