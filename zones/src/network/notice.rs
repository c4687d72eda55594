//! What the network's thread tells the game's.

use crate::error::ZoneError;
use crate::messages::{Batch, Positions};
use greenroom_agents::internal::zones::Identity;

pub(crate) enum Notice {
    /// The next batch from a neighbour.
    Batch(Batch),
    /// The server has stored a save, which holds the batches that had been `received`, and refers to none of the `unknown` entities.
    Saved {
        frame: u64,
        received: Positions,
        unknown: Vec<Identity>,
    },
    Warning(String),
    /// The zone can't go on.
    Failed(ZoneError),
}
