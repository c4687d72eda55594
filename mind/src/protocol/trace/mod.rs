//! The records that say what happened, and why.

mod llm;
mod record;
mod scores;
mod sentence;
mod summary;

pub use llm::{LlmHealth, LlmRequest, LlmStatus};
pub use record::{Detail, Record};
pub use scores::{Candidate, Factor, Verdict};
pub use summary::{Latency, Summary};
