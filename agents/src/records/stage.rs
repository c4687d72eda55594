//! A whole stage between two frames.

use super::{Identity, NpcRecord, RepliesRecord, TalksRecord, WorldRecord};
use crate::{Budget, Command, Event};
use greenroom_mind::records::{DirectorRecord, LetterRecord, MemoRecord, MindRecord, SelectorRecord};
use greenroom_mind::{ExactMind, PathQueue};
use greenroom_world::{EntityId, Layout, Name, Obstacle, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// It rises with each change to what the same commands lead to, and with each change to [`ExactPart`].
pub(crate) const SIMULATION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SaveRecord {
    /// The [`SIMULATION`] that made it.
    pub simulation: u32,
    pub stage: StageRecord,
    /// An [`ExactPart`] as MessagePack with no field names. Only the same simulation reads it.
    #[serde(with = "serde_bytes")]
    pub exact: Vec<u8>,
    /// These depend on a model, and so aren't hashed.
    pub replies: RepliesRecord,
    /// The game's own data, which isn't hashed either.
    #[serde(with = "serde_bytes")]
    pub attachment: Vec<u8>,
}

/// What it takes beside the records to go on bit for bit, on the same level. It is no part of the lasting format.
#[derive(Serialize, Deserialize)]
pub(crate) struct ExactPart {
    /// The last frame's snapshot, which an aim before the next frame casts its ray against.
    pub published: WorldRecord,
    pub terrain_version: u64,
    pub new_obstacles: Vec<Obstacle>,
    pub paths: PathQueue,
    /// In the order of the stage's NPCs.
    pub minds: Vec<ExactMind>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StageRecord {
    pub settings: Settings,
    pub budget: Budget,
    /// The level's fingerprint.
    pub level: u64,
    pub layout: Layout,
    pub foci: Vec<(Name, Vec3)>,
    pub world: WorldRecord,
    /// In order of id.
    pub npcs: Vec<PresentRecord>,
    pub away: Vec<AwayRecord>,
    pub letters: Vec<LetterRecord>,
    pub memos: Vec<MemoRecord>,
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
    /// It stood in what the level's triangles make look like a solid, so it may do so on a changed level too.
    pub is_enclosed: bool,
    pub mind: MindRecord,
}

/// What the stage keeps for an NPC that has been taken out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AwayRecord {
    pub id: EntityId,
    /// Its home on this stage, if that is known.
    pub home: Option<Vec3>,
    /// It left in the middle of an order, whose ending this stage still owes the game.
    pub has_order: bool,
    /// What has been sent to it since.
    pub mail: Vec<LetterRecord>,
    /// The NPC itself, if a load found no place for it.
    pub stranded: Option<Arc<NpcRecord>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CommandRecord {
    pub sender: Name,
    /// An NPC that it brings back has this stage's ids already.
    pub command: Command,
    /// The entity that it creates, or brings back.
    pub born: Option<(EntityId, Name)>,
    /// The NPC that it brings back hasn't been on another stage, and so goes on with what it was doing.
    pub resumes: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct IdsRecord {
    /// For each index, its generation and who has it.
    pub slots: Vec<(u32, Option<OwnerRecord>)>,
    /// The indexes to use again, oldest first.
    pub free: Vec<u32>,
    /// The last number that was used in a made-up name, for each stem.
    pub serials: Vec<(Name, u64)>,
    /// How many ids have been given to entities that are elsewhere, since the unused ones among those were last freed.
    pub given_to_others: u32,
    pub left_behind: LeftBehindRecord,
}

/// Those with made-up names whom the NPCs that are away knew when they left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LeftBehindRecord {
    pub by_traveller: Vec<(EntityId, Vec<Identity>)>,
    /// Those among them who have been despawned since, with the ids that they had.
    pub despawned: Vec<(Identity, EntityId)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OwnerRecord {
    pub identity: Identity,
    /// What this stage calls it, if someone else here had its made-up name.
    pub alias: Option<Name>,
    /// What it was spawned as, if it is or was an NPC.
    pub archetype: Option<Name>,
    pub has_mind: bool,
    pub presence: Presence,
    /// As [`NpcRecord::trips`].
    pub trips: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Here,
    /// It has been taken out, and its id and its name are kept for it.
    Away,
    /// It has never been here, but someone who has come here knows of it.
    Elsewhere,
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

impl OwnerRecord {
    /// Its name on this stage.
    pub fn name(&self) -> &Name {
        self.alias.as_ref().unwrap_or(&self.identity.name)
    }
}
