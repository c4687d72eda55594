//! The totals that close a trace file.

use serde::{Deserialize, Serialize};

/// Totals since a stage was built.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Summary {
    /// The time from a threat to its reaction.
    pub reflex: Latency,
    /// Messages delivered.
    pub messages: u64,
    /// Messages that couldn't be delivered.
    pub dead_letters: u64,
    /// Barks in the content's words.
    pub canned_barks: u64,
    /// Barks in a model's words.
    pub generated_barks: u64,
    /// Frames in which the stale-frame limit made more NPCs think than the budget allowed.
    pub overruns: u64,
}

/// How long reactions took to reach the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Latency {
    /// How many reactions there were.
    pub count: u64,
    /// The median. Milliseconds.
    pub p50_ms: f64,
    /// The 95th percentile. Milliseconds.
    pub p95_ms: f64,
}
