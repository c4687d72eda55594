//! Samples of the stage's state, which the inspector needs besides the trace's records.
//!
//! Samples are written to trace files, so a field that is added needs a serde default.

mod catalog;
mod sample;
mod world;

pub use catalog::ContentCatalog;
pub use sample::{MAX_SAMPLE_INTERVAL, Sample, SampleBatch, SampleData, SampleFocus};
pub use world::{BodySample, WorldSample};
