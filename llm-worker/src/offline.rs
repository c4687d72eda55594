//! Using a model with no stage, for tools.

use crate::backend::{Failure, FailureKind};
use crate::worker::LlmWorker;
use greenroom_agents::LinesWanted;
use std::{io, panic::resume_unwind, thread};

/// How many requests may be made for each line that is wanted.
const TRIES_PER_LINE: usize = 4;

/// What came of asking for several lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// The lines that passed the filter.
    pub lines: Vec<String>,
    /// The lines that didn't pass, each with the reason.
    pub rejected: Vec<(String, String)>,
    /// What ended the batch early, if anything did.
    pub failure: Option<Failure>,
}

impl LlmWorker {
    /// Asks for lines until it has `count`, or has asked four times that often. This blocks, and uses no cache.
    pub fn write_lines(&self, wanted: &LinesWanted, count: usize) -> Batch {
        let write = async {
            let mut batch = Batch::default();
            while batch.lines.len() < count
                && batch.failure.is_none()
                && batch.lines.len() + batch.rejected.len() < count.saturating_mul(TRIES_PER_LINE)
            {
                let attempt = self.generator.line_retrying_while_busy(wanted, &batch.lines).await;
                batch.lines.extend(attempt.accepted);
                if let Some(reason) = attempt.record.rejected {
                    batch.rejected.push((attempt.record.answer, reason));
                }
                batch.failure = attempt.failure;
            }
            batch
        };
        block_on(write).unwrap_or_else(|failure| Batch { failure: Some(failure), ..Batch::default() })
    }
}

/// Runs a future to its end. This uses a thread of its own, so that it also works inside someone else's runtime.
pub(crate) fn block_on<T: Send>(work: impl Future<Output = T> + Send) -> Result<T, Failure> {
    let run = || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let outcome = runtime.block_on(work);
        // Dropping the runtime would wait for a DNS look-up that may never end.
        runtime.shutdown_background();
        Ok(outcome)
    };
    let outcome: io::Result<T> = thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, run)?.join().unwrap_or_else(|panic| resume_unwind(panic))
    });
    outcome.map_err(|error| Failure::new(FailureKind::Broken, format!("a thread can't be started: {error}")))
}
