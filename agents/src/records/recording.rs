//! A save, and all that followed it.

use super::SaveRecord;
use crate::Command;
use greenroom_mind::Threat;
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RecordingRecord {
    pub start: SaveRecord,
    pub log: LogRecord,
    /// It means something only to the simulation that made it, as the checksums do.
    pub final_hash: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LogRecord {
    pub inputs: Vec<Input>,
    /// In order of frame.
    pub threats: Vec<Landed>,
    /// One for each frame.
    pub checksums: Vec<Checksums>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Input {
    /// With its sender.
    Command(Name, Command),
    /// A `dt`, and the units that a budget in milliseconds came to.
    Step(f32, u32),
    /// An NPC was taken out, which doesn't wait for a frame.
    TakeOut(EntityId),
    /// Likewise, and the stage keeps it.
    SetAside(EntityId),
    /// The ids of entities that are elsewhere were freed, because nobody here knew of them any more.
    Forget(Vec<EntityId>),
}

/// A threat and the moment at which it landed, which is all that a replay needs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Landed {
    pub npc: EntityId,
    pub threat: Threat,
    pub frame: u64,
    pub after_turn: bool,
}

/// Checksums of what every actor has done up to the end of one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Checksums {
    /// The sum of the actors' hashes, and the sum of each times its actor's number.
    pub sums: [u64; 2],
    /// Two bits of each hash.
    #[serde(with = "serde_bytes")]
    pub bits: Vec<u8>,
}
