//! The stored form of a whole stage between two frames.

use super::ids::IdsRecord;
use super::talks::{RepliesRecord, TalksRecord};
use super::world::{EntityRecord, WorldRecord};
use crate::api::{Budget, Command, NpcRecord};
use greenroom_mind::Event;
use greenroom_mind::internal::records::{
    DirectorRecord, LetterRecord, MindRecord, SelectorRecord, SystemMessageRecord,
};
use greenroom_mind::internal::{ExactMind, PathQueue};
use greenroom_world::internal::TerrainHistory;
use greenroom_world::{EntityId, Layout, Name, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The simulation's version. It rises with each change to what the same commands lead to, and with each change to
/// `ExactPart`.
pub const SIMULATION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SaveRecord {
    /// The [`SIMULATION`] version that made the save.
    pub simulation: u32,
    pub stage: StageRecord,
    /// An [`ExactPart`] as MessagePack with no field names. Only the same simulation reads it.
    #[serde(with = "serde_bytes")]
    pub exact: Vec<u8>,
    /// The replies in free talk. They depend on a language model, and so aren't hashed.
    pub replies: RepliesRecord,
    /// The game's own data, which isn't hashed either.
    #[serde(with = "serde_bytes")]
    pub attachment: Vec<u8>,
}

/// What is needed beside the records to go on bit for bit, on the same level. It is no part of the lasting format.
#[derive(Serialize, Deserialize)]
pub(crate) struct ExactPart<Entities = Vec<EntityRecord>, Minds = Vec<ExactMind>> {
    /// The last frame's snapshot, which an aim before the next frame casts its ray against.
    pub published: WorldRecord<Entities>,
    pub terrain: TerrainHistory,
    pub paths: PathQueue,
    /// The exact state of each mind, in the order of [`StageRecord::npcs`].
    pub minds: Minds,
}

/// The part of a save that the state hash covers, along with the exact part. The two long lists are type parameters, so that
/// they can be hashed without being built.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StageRecord<Entities = Vec<EntityRecord>, Npcs = Vec<PresentRecord>> {
    pub settings: Settings,
    pub budget: Budget,
    /// The level's fingerprint.
    pub level: u64,
    pub layout: Layout,
    pub foci: Vec<(Name, Vec3)>,
    pub world: WorldRecord<Entities>,
    /// The NPCs that are on the stage, in order of id.
    pub npcs: Npcs,
    pub away: Vec<AwayRecord>,
    pub letters: Vec<LetterRecord>,
    pub memos: Vec<SystemMessageRecord>,
    pub director: Option<DirectorRecord>,
    pub selectors: Vec<SelectorRecord>,
    pub talks: TalksRecord,
    /// What has happened since the last frame, as when an NPC was taken out.
    pub events: Vec<Event>,
    pub waiting: Vec<CommandRecord>,
    /// The indexes, in order, of the waiting commands whose place is [enclosed](PresentRecord::is_enclosed).
    pub enclosed_placements: Vec<u32>,
    /// The ids as they will be once the waiting commands have been applied.
    pub ids: IdsRecord,
}

/// The settings that can change a result.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub seed: u64,
    pub aim_range: f32,
    pub path_budget: u32,
}

/// An NPC that is on the stage.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct PresentRecord {
    pub id: EntityId,
    pub name: Name,
    /// Whether the NPC stood in what the level's triangles make look like a solid. If so, it may do that on a changed
    /// level too.
    pub is_enclosed: bool,
    pub mind: MindRecord,
}

/// What the stage keeps for an NPC that has been taken out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AwayRecord {
    pub id: EntityId,
    /// The NPC's home on this stage, if that is known.
    pub home: Option<Vec3>,
    /// Whether the NPC left in the middle of an order, whose ending this stage still owes the game.
    pub has_order: bool,
    /// The letters that have been sent to the NPC since it left.
    pub mail: Vec<LetterRecord>,
    /// The NPC itself, if it was set aside or a load found no place for it.
    pub stranded: Option<Arc<NpcRecord>>,
}

/// A command that waits for the next frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CommandRecord {
    pub sender: Name,
    /// The command. If it brings an NPC back, the ids in that NPC are already this stage's.
    pub command: Command,
    /// The entity that the command creates or brings back.
    #[serde(rename = "born")]
    pub created: Option<(EntityId, Name)>,
    /// Whether the NPC that the command brings back has been on no other stage, and so goes on with what it was doing.
    pub resumes: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { seed: 0, aim_range: 50.0, path_budget: 20_000 }
    }
}

impl AwayRecord {
    pub fn new(id: EntityId) -> Self {
        Self { id, home: None, has_order: false, mail: Vec::new(), stranded: None }
    }
}
