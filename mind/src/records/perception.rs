//! What a save holds of what one NPC has perceived.

use crate::base::TraceId;
use crate::protocol::{Awareness, MemoryKind};
use greenroom_world::glam::Vec3;
use greenroom_world::internal::WorldInternals;
use greenroom_world::{EntityId, FactionId, Facts, Rng, World};
use serde::{Deserialize, Serialize};

/// What an NPC has perceived, and when it looks next.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PerceptionRecord {
    pub suspicions: Vec<SuspicionRecord>,
    pub memories: Vec<MemoryRecord>,
    /// The last sighting of each target that the NPC has lately chosen.
    #[serde(default)]
    pub kept: Vec<MemoryRecord>,
    #[serde(default)]
    pub startle: Option<StartleRecord>,
    /// When the NPC is to tell its allies where its enemy is.
    #[serde(default)]
    pub call_at: Option<f64>,
    /// When it, or an ally beside it, last did.
    #[serde(default)]
    pub called_at: Option<f64>,
    /// A point that the NPC means to turn to.
    pub curiosity: Option<Vec3>,
    pub enemy: Option<EnemyRecord>,
    /// Noises up to this time need no more looking into.
    pub noises_settled_at: f64,
    pub looked_at: f64,
    pub next_look: f64,
    pub rng: Rng,
}

/// An NPC's suspicion of one target.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SuspicionRecord {
    pub target: EntityId,
    pub level: f32,
    pub awareness: Awareness,
    pub visible: bool,
    /// Where the target's eyes were last seen.
    pub position: Vec3,
    pub interest: InterestRecord,
    /// How many seconds the target has been in sight while still unnoticed.
    pub exposure: f32,
    /// The NPC is turning to make sure of a threat at the edge of its sight.
    pub turning: bool,
    /// The NPC has made sure of the threat, and has yet to react.
    pub frightening: bool,
    pub cause: Option<TraceId>,
}

/// What a target is to the NPC that watches it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum InterestRecord {
    Threat,
    Notable,
    Bystander,
    Prop,
    Friend,
}

/// One thing that an NPC remembers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MemoryRecord {
    pub kind: MemoryKind,
    pub subject: Option<EntityId>,
    pub position: Vec3,
    pub time: f64,
    pub confidence: f32,
    pub cause: Option<TraceId>,
    #[serde(default)]
    pub told_by: Option<EntityId>,
    /// For a sighting, the subject's facts as they were, or `None` if they still are.
    #[serde(default)]
    pub facts: Option<Facts>,
    /// For a sighting, the faction that the subject seemed to belong to, by its place among the world's.
    #[serde(default)]
    pub faction: Option<FactionId>,
    #[serde(default)]
    pub is_of_prop: bool,
    /// The noise needs no looking into.
    #[serde(default)]
    pub is_settled: bool,
}

/// Whoever an NPC last knew to be a threat, and where they were.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct EnemyRecord {
    pub id: EntityId,
    pub position: Vec3,
    pub seen_at: f64,
    pub visible: bool,
    /// The NPC has seen this enemy itself.
    #[serde(default)]
    pub was_seen: bool,
    pub cause: Option<TraceId>,
}

/// A noise that an NPC has heard, and has yet to react to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StartleRecord {
    /// When the NPC reacts.
    pub at: f64,
    /// Until then, its brain knows of no noise from this time on.
    pub hides_from: f64,
    pub position: Vec3,
    pub threat: Option<StartleThreatRecord>,
}

/// The threat that a noise poses.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StartleThreatRecord {
    pub by: Option<EntityId>,
    pub position: Vec3,
    pub cause: Option<TraceId>,
    /// The NPC perceived the threat itself, and wasn't only warned of it.
    pub is_first_hand: bool,
}

impl PerceptionRecord {
    /// Leaves out of each sighting the facts that are still true, which most are. That keeps a save small.
    pub fn omit_true_facts(&mut self, world: &World) {
        for memory in self.memories.iter_mut().chain(&mut self.kept) {
            let truth = memory.subject.and_then(|subject| world.facts_of(subject)).map(|(facts, _)| facts);
            memory.facts.take_if(|facts| truth.is_some_and(|truth| truth.is_shared_with(facts) || truth == facts));
        }
    }

    /// Gives each sighting that has no facts those that are true now. Format 1 has none.
    pub fn fill_in_facts(&mut self, world: &World) {
        for memory in self.memories.iter_mut().chain(&mut self.kept) {
            if memory.kind.is_sight() && memory.facts.is_none() {
                memory.facts =
                    memory.subject.and_then(|subject| world.facts_of(subject)).map(|(facts, _)| facts.clone());
            }
        }
    }

    /// Changes the entity ids in the memories. `None` stands for nobody.
    pub(super) fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        for memory in self.memories.iter_mut().chain(&mut self.kept) {
            memory.subject = memory.subject.and_then(&mut *change);
            memory.told_by = memory.told_by.and_then(&mut *change);
            if let Some(facts) = &mut memory.facts {
                *facts = facts.iter().map(|(key, value)| (key, value.map_entities(change))).collect::<Vec<_>>().into();
            }
        }
    }
}
