use crate::Registry;
use crate::tactics::Mood;
use greenroom_world::{Body, EntityId, Snapshot, glam::Vec3};

/// What an input sees: an NPC, and whom it is looking at or afraid of.
#[derive(Debug)]
pub struct Situation<'a> {
    pub(crate) world: &'a Snapshot,
    pub(crate) body: &'a Body,
    pub(crate) target: Option<EntityId>,
    pub(crate) target_position: Vec3,
    pub(crate) mood: Mood,
}

impl Situation<'_> {
    /// The world in this frame.
    pub fn world(&self) -> &Snapshot {
        self.world
    }

    /// The NPC that is weighing things up.
    pub fn npc(&self) -> EntityId {
        self.body.id
    }

    /// Whom it is looking at or afraid of. A threat may have no known source.
    pub fn target(&self) -> Option<EntityId> {
        self.target
    }

    /// Where the NPC believes the target's eyes to be.
    pub fn target_position(&self) -> Vec3 {
        self.target_position
    }

    /// From the NPC's eyes to the target's. Metres.
    pub fn distance(&self) -> f32 {
        self.body.eye().distance(self.target_position)
    }
}

pub(crate) fn register_inputs(registry: &mut Registry) {
    registry
        .input("distance", |situation| situation.distance())
        .input("aimed_at", |situation| situation.mood.aimed_at)
        .input("danger", |situation| situation.mood.danger)
        .input("hurt", |situation| situation.mood.hurt)
        .input("spared", |situation| situation.mood.spared)
        .input("cover", |situation| situation.mood.cover)
        .input("hidden", |situation| situation.mood.hidden);
}
