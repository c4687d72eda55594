//! The stored form of the entity allocator: which ids and names are in use.

use crate::api::Identity;
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct IdsRecord {
    /// For each index, its generation and who has it.
    pub slots: Arc<Vec<(u32, Option<OwnerRecord>)>>,
    /// The indexes to use again, oldest first.
    pub free: Vec<u32>,
    /// The last number that was used in a made-up name, for each stem.
    pub serials: Vec<(Name, u64)>,
    /// How many ids have been given to entities that are elsewhere, since the unused ones among those were last freed.
    pub given_to_others: u32,
    #[serde(rename = "left_behind")]
    pub acquaintances: AcquaintanceIndexRecord,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub zone: Option<ZoneRecord>,
}

/// A stage's place among the zones of one world.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ZoneRecord {
    /// From 1.
    pub number: u32,
    /// How many zones there are.
    pub count: u32,
    /// How many letters have come from other zones, which numbers their causes in the trace.
    pub letters: u32,
}

/// The entities with made-up names that the NPCs which are away knew when they left.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct AcquaintanceIndexRecord {
    pub by_traveller: Vec<(EntityId, Vec<Identity>)>,
    /// The acquaintances that have been despawned since, with the ids that they had.
    pub despawned: Vec<(Identity, EntityId)>,
}

/// The entity that has an id.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct OwnerRecord {
    pub identity: Identity,
    /// What this stage calls the entity, if another one here already had its made-up name.
    pub alias: Option<Box<Name>>,
    /// What the entity was spawned as, if it is or was an NPC.
    pub archetype: Option<Name>,
    pub has_mind: bool,
    pub presence: Presence,
    /// The stage's copy of [`NpcRecord::trips`](crate::api::NpcRecord::trips).
    pub trips: u32,
}

/// Whether an entity that has an id is really on this stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Here,
    /// The entity has been taken out, and its id and its name are kept for it.
    Away,
    /// The entity is in another zone. Or it has never been here, but an NPC that has come here knows of it.
    Elsewhere,
}

impl OwnerRecord {
    /// The entity's name on this stage.
    pub fn name(&self) -> &Name {
        self.alias.as_deref().unwrap_or(&self.identity.name)
    }
}
