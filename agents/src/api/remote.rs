//! What zones send each other, and the one command through which all of it reaches a stage.
//!
//! These structs are part of the stored formats. The crate `greenroom-zones` decides what is sent, and when.

use super::npc_record::{AcquaintanceRecord, BodyRecord, Identity, NpcRecord};
use crate::msgpack::{Structs, encode};
use greenroom_mind::Address;
use greenroom_mind::internal::Addition;
use greenroom_mind::internal::records::{LetterRecord, Translation};
use greenroom_world::glam::{Vec2, Vec3};
use greenroom_world::{Body, EntityId, FactKey, Name, Stance, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// An input from the stage's zone, such as an NPC that arrives. Only `greenroom-zones` makes one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ZoneInput(pub(crate) Arc<ZoneChange>);

impl PartialEq for ZoneInput {
    fn eq(&self, other: &Self) -> bool {
        encode(self, Structs::Named).ok() == encode(other, Structs::Named).ok()
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ZoneChange {
    /// The stage is zone `number` of `count`.
    Join {
        number: u32,
        count: u32,
    },
    /// Something has come from another zone. While it waits for a frame its ids are this stage's, and it has its `serial`.
    Import {
        from: u32,
        transfer: Transfer,
        serial: u32,
    },
    MoveMirrors(Vec<(EntityId, Pose)>),
    RemoveMirrors(Vec<EntityId>),
    /// Mirrors give up some slots, and take others from whoever has those.
    Claims {
        freed: Vec<MirroredClaim>,
        taken: Vec<MirroredClaim>,
    },
    /// Another zone has this entity, so at most a mirror of it stays here.
    Release(Identity),
    /// An NPC begins or ceases to wait at the border.
    Wait(EntityId, bool),
}

/// Something that goes from one zone to another, with who the ids in it stand for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transfer {
    pub(crate) content: TransferContent,
    /// The sender's simulated time.
    pub(crate) sent_at: f64,
    /// Any other id is of someone who has been despawned.
    pub(crate) acquaintances: Vec<AcquaintanceRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum TransferContent {
    Npc(Box<NpcRecord>),
    Letter(Box<LetterRecord>),
    Fact(Box<FactRecord>),
    Kill(EntityId),
    /// All that can be perceived of an entity near the border.
    Mirror(EntityId, Box<BodyRecord>),
}

/// A change to a fact of an entity that is in another zone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FactRecord {
    /// Who has made the change.
    pub by: Name,
    pub of: EntityId,
    pub towards: Option<EntityId>,
    pub key: FactKey,
    pub value: Value,
    /// An addition is made again to the real fact, since `value` was worked out from a mirror's, which may be out of date.
    pub addition: Option<Addition>,
}

/// A slot of a smart object that an NPC of another zone holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MirroredClaim {
    /// The smart object.
    pub object: EntityId,
    /// The slot's number.
    pub slot: u8,
    /// The mirror of the NPC.
    pub holder: EntityId,
}

/// The part of a body that changes in every frame: its position, its facing, its velocity, the velocity that it wants, and its stance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose(pub(crate) Vec3, pub(crate) Vec3, pub(crate) Vec3, pub(crate) Vec2, pub(crate) Stance);

impl Pose {
    /// A body's pose as it is.
    pub fn of(body: &Body) -> Self {
        Self(body.position, body.facing, body.velocity, body.desired_velocity, body.stance)
    }

    pub(crate) fn apply(self, body: &mut Body) {
        Self(body.position, body.facing, body.velocity, body.desired_velocity, body.stance) = self;
    }
}

impl Transfer {
    /// Whether it is an NPC, and not mail or a mirror.
    pub fn is_npc(&self) -> bool {
        matches!(self.content, TransferContent::Npc(_))
    }

    /// The sender's id of the entity that it is, shows or is for. Mail to everyone near has none.
    pub fn subject_id(&self) -> Option<EntityId> {
        match self.content {
            TransferContent::Npc(ref npc) => Some(npc.id),
            TransferContent::Letter(ref letter) => {
                if let Address::Npc(id) = letter.to {
                    Some(id)
                } else {
                    None
                }
            }
            TransferContent::Fact(ref fact) => Some(fact.of),
            TransferContent::Kill(id) | TransferContent::Mirror(id, _) => Some(id),
        }
    }

    /// Who that entity is.
    pub fn subject(&self) -> Option<&Identity> {
        let id = self.subject_id()?;
        Some(&self.acquaintances.iter().find(|known| known.id == id)?.identity)
    }

    /// Everyone whom it names.
    pub fn identities(&self) -> impl Iterator<Item = &Identity> {
        self.acquaintances.iter().map(|known| &known.identity)
    }

    /// The centre and the radius of mail to everyone near.
    pub fn reach(&self) -> Option<(Vec3, f32)> {
        self.content.reach()
    }
}

impl TransferContent {
    pub fn reach(&self) -> Option<(Vec3, f32)> {
        let Self::Letter(letter) = self else { return None };
        if let Address::Within { centre, radius } = letter.to { Some((centre, radius)) } else { None }
    }

    pub fn translate(&mut self, translation: &mut Translation) {
        match self {
            Self::Npc(npc) => {
                translation.required(&mut npc.id);
                translate_body(&mut npc.body, translation);
                translation.mind(&mut npc.mind);
                for letter in &mut npc.mail {
                    translation.letter(letter);
                }
            }
            Self::Letter(letter) => translation.letter(letter),
            Self::Fact(fact) => {
                for id in [&mut fact.of].into_iter().chain(&mut fact.towards) {
                    translation.required(id);
                }
                fact.value = fact.value.map_entities(translation.entity);
            }
            Self::Kill(id) => translation.required(id),
            Self::Mirror(id, body) => {
                translation.required(id);
                translate_body(body, translation);
            }
        }
    }

    /// Changes the ids alone. `None` stands for nobody.
    pub fn map_entities(&mut self, entity: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        self.translate(&mut Translation { entity, cause: &mut |cause| cause, ahead: 0.0 });
    }
}

fn translate_body(body: &mut BodyRecord, translation: &mut Translation) {
    body.map_entities(translation.entity);
    for known in &mut body.deeds {
        translation.known_deed(known);
    }
}

impl ZoneChange {
    pub fn arriving_npc(&self) -> Option<&NpcRecord> {
        match self {
            Self::Import { transfer: Transfer { content: TransferContent::Npc(npc), .. }, .. } => Some(npc),
            _ => None,
        }
    }
}
