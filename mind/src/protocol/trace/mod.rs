//! The records that say what happened, and why.

mod keys;
mod llm;
mod notes;
mod record;
mod scores;
mod sentence;
mod summary;
mod why_not;

pub use llm::{LlmHealth, LlmRequest, LlmStatus};
pub(crate) use notes::{Failure, Interruption, TraceNotes};
pub use record::{Detail, Record};
pub use scores::{Candidate, Factor, Verdict};
pub use summary::{Latency, Summary};
pub use why_not::{Alternative, Blocker, BlockerKind, WhyNot};
