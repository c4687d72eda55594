//! The records that say what happened, and why.

mod id;
mod record;

pub use id::TraceId;
pub use record::{Detail, Latency, Record, Summary};
