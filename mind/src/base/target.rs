//! What an action is done to, and the arguments with which content points at that.

use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name, Value};
use serde::{Deserialize, Serialize};

/// What an action is done to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Target {
    /// Someone or something, which may move.
    Entity(EntityId),
    /// A place.
    Position(Vec3),
}

impl Target {
    /// The entity, if the target is one.
    pub fn entity(self) -> Option<EntityId> {
        if let Self::Entity(id) = self { Some(id) } else { None }
    }

    /// The name that the trace gives to the target.
    pub fn label(self, world: &greenroom_world::World) -> Name {
        match self {
            Self::Entity(id) => world.name_or_id(id),
            Self::Position(position) => format!("{position:.1}").into(),
        }
    }

    /// The target that a value holds, if it is an entity or a position.
    pub(crate) fn from_value(value: &Value) -> Option<Self> {
        match *value {
            Value::Entity(id) => id.map(Self::Entity),
            Value::Position(position) => Some(Self::Position(position)),
            _ => None,
        }
    }
}

impl From<EntityId> for Target {
    fn from(id: EntityId) -> Self {
        Self::Entity(id)
    }
}

impl From<Vec3> for Target {
    fn from(position: Vec3) -> Self {
        Self::Position(position)
    }
}

impl From<Target> for Value {
    fn from(target: Target) -> Self {
        match target {
            Target::Entity(id) => id.into(),
            Target::Position(position) => position.into(),
        }
    }
}

/// An argument that points at a [`Target`]. By default it is the name `target`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(
    untagged,
    expecting = "this needs [x, y, z] with no NaN or infinity, or the name of a blackboard entry or a fact"
)]
#[non_exhaustive]
#[cfg_attr(
    feature = "schema",
    schemars(
        description = "A position, or the name of a blackboard entry or a fact that holds an entity or a position."
    )
)]
pub enum Reference {
    /// Whatever a blackboard entry, or else one of the NPC's facts, holds when it is read.
    Named(Name),
    /// A fixed place.
    Position(#[cfg_attr(feature = "schema", schemars(with = "[f32; 3]"))] Vec3),
    /// One entity, for orders from the game.
    #[cfg_attr(feature = "schema", schemars(skip))]
    Entity {
        /// The entity's id.
        entity: EntityId,
    },
}

impl Reference {
    pub(crate) const fn named(name: &'static str) -> Self {
        Self::Named(Name::literal(name))
    }
}

impl Default for Reference {
    fn default() -> Self {
        Self::named("target")
    }
}

impl From<&str> for Reference {
    fn from(name: &str) -> Self {
        Self::Named(name.into())
    }
}

impl From<Vec3> for Reference {
    fn from(position: Vec3) -> Self {
        Self::Position(position)
    }
}

impl From<[f32; 3]> for Reference {
    fn from(position: [f32; 3]) -> Self {
        Self::Position(position.into())
    }
}

impl From<EntityId> for Reference {
    fn from(entity: EntityId) -> Self {
        Self::Entity { entity }
    }
}
