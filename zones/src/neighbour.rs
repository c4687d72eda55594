//! What a zone knows of each neighbour. None of it is saved.

use crate::messages::Status;
use greenroom_agents::internal::zones::{MirroredClaim, Transfer};
use std::time::{Duration, Instant};

/// A neighbour that has been silent for this long is away.
const PATIENCE: Duration = Duration::from_secs(1);

/// How a neighbour stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NeighbourStatus {
    /// Its number.
    pub zone: u32,
    /// Whether it has been heard from in the last second.
    pub is_present: bool,
    /// Whether it has [finished](crate::Zone::try_finish).
    pub has_finished: bool,
    /// Its simulated time when it was last heard from, or 0. Seconds.
    pub time: f64,
}

#[derive(Default)]
pub(crate) struct Neighbour {
    /// The last that it has said.
    pub status: Status,
    /// When it said that, unless it has been away since.
    pub heard_at: Option<Instant>,
    /// The last thing that was wrong with its updates, so that the game is told only once.
    pub complaint: Option<String>,
    /// The mail to everyone near that goes with the next update.
    pub broadcasts: Vec<Transfer>,
    /// The slots that its NPCs held in its last update, in order.
    pub claims: Vec<MirroredClaim>,
}

impl Neighbour {
    pub fn is_present(&self) -> bool {
        self.heard_at.is_some()
    }

    /// Returns whether it has just gone away.
    pub fn check_silence(&mut self) -> bool {
        self.heard_at.take_if(|heard_at| heard_at.elapsed() > PATIENCE).is_some()
    }

    /// Returns whether this is news.
    pub fn complain(&mut self, complaint: &str) -> bool {
        self.complaint.replace(complaint.to_owned()).as_deref() != Some(complaint)
    }
}
