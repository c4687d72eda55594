//! The records that say what happened, and why.

mod id;
mod llm;
mod record;
mod scores;
mod sentence;

pub use id::TraceId;
pub use llm::{LlmHealth, LlmRequest, LlmStatus};
pub use record::{Detail, Latency, Record, Summary};
pub use scores::{Candidate, Factor, Verdict};
