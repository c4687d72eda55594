//! The components that put a Bevy entity on the stage, and those that the plugin keeps beside them.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use greenroom::{EntityId, Name};

/// Spawns an NPC with its feet at the entity's transform, facing its forward, which is -Z. The transform then follows
/// the NPC, and changing it teleports the NPC. Removing or replacing the component despawns the NPC. While
/// the entity is `Disabled`, the NPC is [set aside](greenroom::Stage::set_aside).
///
/// For a name, a faction, facts or a size, convert a [`greenroom::Npc`], whose own position and facing are ignored.
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform, NpcMotion)]
pub struct Npc(pub(crate) greenroom::Npc);

impl Npc {
    /// An NPC of one of the content's archetypes, such as `civilian`.
    pub fn new(archetype: impl Into<Name>) -> Self {
        Self(greenroom::Npc::new(archetype))
    }
}

impl From<greenroom::Npc> for Npc {
    fn from(npc: greenroom::Npc) -> Self {
        Self(npc)
    }
}

/// A player, a prop or a corpse, which NPCs perceive with its feet at the entity's transform.
///
/// For a smart object, a name, a faction, facts or a size, convert a [`greenroom::Entity`].
#[derive(Component, Clone, Debug)]
#[component(immutable)]
#[require(Transform)]
pub struct Perceivable(pub(crate) greenroom::Entity);

impl Perceivable {
    /// A standing player.
    pub fn player() -> Self {
        Self(greenroom::Entity::player())
    }

    /// A thing on the ground.
    pub fn prop() -> Self {
        Self(greenroom::Entity::prop())
    }
}

impl From<greenroom::Entity> for Perceivable {
    fn from(entity: greenroom::Entity) -> Self {
        Self(entity)
    }
}

/// The stage's id for an entity, for as long as it is on the stage.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable, clone_behavior = Ignore)]
pub struct StageId(pub(crate) EntityId);

impl StageId {
    /// The id, for the stage's methods.
    pub fn get(self) -> EntityId {
        self.0
    }
}

/// The name that an entity had on a stage, by which it is matched with its counterpart in a save or a checkpoint.
#[derive(Component)]
pub(crate) struct StageName(pub Name);

/// How an NPC moves, for its animation. For one that is [moved by the game](greenroom::Npc::moved_by_game) it is how
/// it wants to move, and the plugin leaves its transform alone.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct NpcMotion {
    /// The NPC's velocity in world space. Metres a second.
    pub velocity: Vec3,
    /// The way that the NPC faces, as a horizontal unit vector. It is zero before the NPC's first frame.
    pub facing: Vec3,
    /// How the velocity is changing, as seen from above. Metres a second squared.
    pub acceleration: Vec3,
    /// How fast the NPC is turning, anticlockwise as seen from above. Degrees a second.
    pub turn_rate: f32,
    /// The velocity that the NPC would have with nobody in its way and no need to speed up. Metres a second.
    pub desired_velocity: Vec3,
    /// The next turn of the NPC's path, or its end.
    pub next_corner: Option<Vec3>,
    /// How far the NPC walks before it stops, if a stop is in view. Metres.
    pub stop_distance: Option<f32>,
}
