//! Descriptions of the NPCs and other entities that a game adds to a stage.

use greenroom_world::{BodyKind, Name, Size, Value, glam::Vec3};
use serde::{Deserialize, Serialize};

/// An NPC is snapped onto the navmesh when the navmesh is within this distance. Metres.
pub(crate) const SNAP_DISTANCE: f32 = 2.0;

/// The settings that NPCs and other entities have in common: where they appear, and with what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Placement {
    pub name: Option<Name>,
    pub position: Vec3,
    pub facing: Vec3,
    pub faction: Option<Name>,
    pub size: Option<Size>,
    pub facts: Vec<(Name, Value)>,
}

impl Default for Placement {
    fn default() -> Self {
        Self { name: None, position: Vec3::ZERO, facing: Vec3::Z, faction: None, size: None, facts: Vec::new() }
    }
}

/// An NPC to spawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Npc {
    pub(crate) archetype: Name,
    #[serde(flatten)]
    pub(crate) placement: Placement,
    #[serde(default)]
    pub(crate) moved_by_game: bool,
}

impl Npc {
    /// An NPC of one of the content's archetypes, such as `civilian`.
    pub fn new(archetype: impl Into<Name>) -> Self {
        Self { archetype: archetype.into(), placement: Placement::default(), moved_by_game: false }
    }

    /// Lets the game's physics own the position. The game then reads the velocity that the NPC
    /// wants from its [`Motion`](greenroom_mind::Motion), and sets its pose.
    pub fn moved_by_game(self) -> Self {
        Self { moved_by_game: true, ..self }
    }
}

/// Something with no mind that NPCs can perceive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[must_use]
pub struct Entity {
    pub(crate) kind: BodyKind,
    #[serde(flatten)]
    pub(crate) placement: Placement,
}

impl Entity {
    /// A player, standing.
    pub fn player() -> Self {
        Self { kind: BodyKind::Player, placement: Placement::default() }
    }

    /// A thing on the ground.
    pub fn prop() -> Self {
        Self { kind: BodyKind::Prop, ..Self::player() }.size(Size::LYING)
    }

    /// A prop that is one of the content's smart objects.
    pub fn object(kind: impl Into<Name>) -> Self {
        Self::prop().fact("smart_object", kind.into())
    }

    /// A body on the ground.
    pub fn corpse() -> Self {
        Self { kind: BodyKind::Corpse, ..Self::prop() }
    }
}

macro_rules! placement_methods {
    ($($builder:ty),*) => {$(
        impl $builder {
            /// Where its feet are. The origin by default.
            pub fn at(mut self, position: impl Into<Vec3>) -> Self {
                self.placement.position = position.into();
                self
            }

            /// The direction that it faces. +Z by default.
            pub fn facing(mut self, direction: impl Into<Vec3>) -> Self {
                self.placement.facing = direction.into();
                self
            }

            /// Its name in traces and saves, which no other entity may have. One is made up by default.
            pub fn named(mut self, name: impl Into<Name>) -> Self {
                self.placement.name = Some(name.into());
                self
            }

            /// The name that it was [given](Self::named).
            pub fn name(&self) -> Option<&Name> {
                self.placement.name.as_ref()
            }

            /// One of the content's factions.
            pub fn faction(mut self, faction: impl Into<Name>) -> Self {
                self.placement.faction = Some(faction.into());
                self
            }

            /// A fact that it has from the start.
            pub fn fact(mut self, name: impl Into<Name>, value: impl Into<Value>) -> Self {
                self.placement.facts.push((name.into(), value.into()));
                self
            }

            /// Its size and eye height.
            pub fn size(mut self, size: Size) -> Self {
                self.placement.size = Some(size);
                self
            }
        }
    )*};
}

placement_methods!(Npc, Entity);
