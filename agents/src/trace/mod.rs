//! Why anything happened: one stream of [`Record`]s, each with the id of its cause.
//!
//! It feeds [subscribers](Trace::subscribe), a [ring buffer](Trace::keep), [files](Trace::write_to)
//! and `tracing` (targets under `greenroom`, level debug). While nobody listens, no record is built.

mod batch_sender;
mod file;
mod handle;
pub(crate) mod kinds;
mod log;
mod percentile;
pub(crate) mod reader;
pub(crate) mod samples;
mod sinks;
mod subscription;
mod tracer;

pub use batch_sender::Pace;
pub use greenroom_mind::trace::{
    Alternative, Blocker, BlockerKind, Candidate, Detail, Factor, Latency, LlmHealth, LlmRequest, LlmStatus, Record,
    Summary, TraceId, Verdict, WhyNot,
};
pub use handle::Trace;
pub(crate) use log::phase_span;
pub use percentile::{latency, percentile};
pub use reader::TraceReader;
pub use subscription::{Filter, Subscription};
pub(crate) use tracer::{Envelope, Tracer};
