//! Why anything happened: one stream of [`Record`]s, each with the id of its cause.
//!
//! It feeds [subscribers](Trace::subscribe), a [ring buffer](Trace::keep), [files](Trace::write_to)
//! and `tracing` (target `greenroom`, level debug). While nobody listens, no record is built.

mod batch_sender;
mod file;
mod handle;
mod percentile;
pub(crate) mod reader;
pub(crate) mod samples;
mod sinks;
mod subscription;
mod tracer;

pub use batch_sender::Pace;
pub use greenroom_mind::trace::{
    Candidate, Detail, Factor, Latency, LlmHealth, LlmRequest, LlmStatus, Record, Summary, TraceId, Verdict,
};
pub use handle::Trace;
pub use percentile::{latency, percentile};
pub use reader::TraceReader;
pub use subscription::{Filter, Subscription};
pub(crate) use tracer::{Envelope, Tracer};
