//! The counters that every actor keeps.

use serde::{Deserialize, Serialize};

/// What an actor has counted in the last frame in which it did anything.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct CountersRecord {
    pub frame: u64,
    /// How many trace ids the actor has given out in that frame.
    pub sequence: u32,
    /// How many messages it has sent in that frame.
    pub letters: u32,
}
