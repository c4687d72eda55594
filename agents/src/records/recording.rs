//! The stored form of a recording: a save, and every input that followed it.

use super::stage::SaveRecord;
use crate::api::Command;
use greenroom_mind::Threat;
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct RecordingRecord {
    pub start: SaveRecord,
    pub log: LogRecord,
    /// The state hash at the end. Like the checksums, it means something only to the simulation version that made it.
    pub final_hash: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LogRecord {
    pub inputs: Vec<RecordedInput>,
    /// The threats, in order of frame.
    pub threats: Vec<RecordedThreat>,
    /// The checksums of each frame, in order.
    pub checksums: Vec<Checksums>,
}

/// One thing that the game did to the stage, other than a threat.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum RecordedInput {
    /// A command, with its sender.
    Command(Name, Command),
    /// A step's `dt`, and the units that a budget in milliseconds came to.
    Step(f32, u32),
    /// An NPC was taken out, which doesn't wait for a frame.
    TakeOut(EntityId),
    /// An NPC was taken out, and the stage keeps it.
    SetAside(EntityId),
    /// An NPC left for the zone of this number.
    HandOver(EntityId, u32),
    /// The ids of entities that are elsewhere were freed, because nobody here knew of them any more.
    Forget(Vec<EntityId>),
}

/// A threat and the moment at which it reached its NPC, which is all that a replay needs.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct RecordedThreat {
    pub npc: EntityId,
    pub threat: Threat,
    pub frame: u64,
    /// Whether the NPC had already had its turn in that frame.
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
