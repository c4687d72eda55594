//! A skip of time that is under way.

use serde::{Deserialize, Serialize};

/// What is left of a skip.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeSkip {
    /// The simulated time that has yet to pass. Seconds.
    pub seconds: f64,
    /// How many of the game's frames that is spread over.
    pub frames: u32,
}
