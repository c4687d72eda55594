//! The stored form of one NPC, and the identities by which stages tell who is who.
//!
//! These structs are part of the file format, like those in `records`. They are here because a command can carry them.

use greenroom_mind::internal::records::{LetterRecord, MindRecord};
use greenroom_world::glam::{Vec2, Vec3};
use greenroom_world::internal::WorldInternals;
use greenroom_world::{Body, BodyKind, EntityId, FactKey, Facts, KnownDeed, Name, Size, Value, World};
use serde::{Deserialize, Serialize};

/// Who an entity is on every stage. Its id, by contrast, is valid on only one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Identity {
    /// The name that it was given.
    pub name: Name,
    /// For a name that a stage has made up, a hash of where the entity came into being. Every stage makes up the same
    /// names, so this is what tells one `guard-1` from another.
    pub origin: Option<u64>,
}

/// An NPC that has left its stage, with all that it takes along.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NpcRecord {
    pub identity: Identity,
    /// The NPC's id on the stage that it left. All ids in this record are that stage's.
    pub id: EntityId,
    /// A count that rises each time the NPC leaves a stage or comes from another, so that a stage can tell whether it
    /// has been elsewhere.
    pub trips: u32,
    /// When the NPC left, in that stage's simulated time.
    pub left_at: f64,
    pub body: BodyRecord,
    /// Whether the NPC steps out of a solid that a patch has built at its position. It doesn't if the game chose that
    /// position.
    pub avoids_solids: bool,
    pub mind: MindRecord,
    /// The letters that were sent to the NPC before it left, and that it hasn't read.
    pub mail: Vec<LetterRecord>,
    /// Who the ids in its facts, its knowledge and its mail stand for. Any other id is of someone who has been
    /// despawned.
    pub acquaintances: Vec<AcquaintanceRecord>,
}

/// An entity that a departed NPC knows of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AcquaintanceRecord {
    pub id: EntityId,
    pub identity: Identity,
    /// Whether the stage that the NPC left had itself only heard of this entity.
    pub is_elsewhere: bool,
}

impl NpcRecord {
    /// Changes the ids in its facts, its knowledge and its mail. `None` stands for nobody.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        self.body.map_entities(change);
        self.mind.map_entities(change);
        for letter in &mut self.mail {
            letter.map_entities(change);
        }
    }
}

/// Each fact that is set, by the hash of its name.
pub(crate) type FactsRecord = Vec<(FactKey, Value)>;

pub(crate) fn facts_record(facts: &Facts) -> FactsRecord {
    facts.iter().map(|(key, value)| (key, value.clone())).collect()
}

/// An entity's body and facts.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BodyRecord {
    pub kind: BodyKind,
    pub position: Vec3,
    pub facing: Vec3,
    pub velocity: Vec3,
    pub desired_velocity: Vec2,
    pub is_making_room: bool,
    pub size: Size,
    pub faction: Option<Name>,
    pub moved_by_game: bool,
    pub facts: FactsRecord,
    /// The entity's facts with regard to each other entity.
    pub towards: Vec<(EntityId, FactsRecord)>,
    /// The deeds that it knows of.
    #[serde(default)]
    pub deeds: Vec<KnownDeed>,
}

impl BodyRecord {
    pub fn of(id: EntityId, world: &World) -> Option<Self> {
        let &Body {
            kind,
            position,
            facing,
            velocity,
            desired_velocity,
            is_making_room,
            size,
            faction,
            moved_by_game,
            ..
        } = world.body(id)?;
        let (facts, towards) = world.facts_of(id)?;
        Some(Self {
            kind,
            position,
            facing,
            velocity,
            desired_velocity,
            is_making_room,
            size,
            faction: world.factions().name(faction).cloned(),
            moved_by_game,
            facts: facts_record(facts),
            towards: towards.map(|(other, facts)| (*other, facts_record(facts))).collect(),
            deeds: world.known_deeds(id).to_vec(),
        })
    }

    /// Puts the body into a world, and adds its faction if the world lacks that.
    pub fn insert(&self, id: EntityId, name: Name, claims: &[(u8, EntityId)], world: &mut World) {
        let mut body = Body::new(id, self.kind, self.position);
        body.facing = self.facing;
        body.velocity = self.velocity;
        body.desired_velocity = self.desired_velocity;
        body.is_making_room = self.is_making_room;
        body.size = self.size;
        body.moved_by_game = self.moved_by_game;
        if let Some(faction) = &self.faction {
            body.faction = world.factions().find(faction).unwrap_or_else(|| world.factions_mut().intern(faction));
        }
        world.insert(body, name);
        for (key, value) in &self.facts {
            world.set_fact(id, *key, value.clone());
        }
        let towards = self.towards.iter().map(|(other, facts)| (*other, facts.clone().into()));
        world.set_relations(id, towards.collect(), claims);
        world.set_known_deeds(id, self.deeds.as_slice().into());
    }

    /// Changes the ids in its facts and its deeds. `None` stands for nobody.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        self.towards.retain_mut(|(other, _)| {
            let Some(new) = change(*other) else { return false };
            *other = new;
            true
        });
        for (_, value) in self.all_facts().flatten() {
            *value = value.map_entities(change);
        }
        for known in &mut self.deeds {
            known.map_entities(change);
        }
    }

    /// The entity's facts towards each other entity, and then its own.
    pub fn all_facts(&mut self) -> impl Iterator<Item = &mut FactsRecord> {
        self.towards.iter_mut().map(|(_, facts)| facts).chain([&mut self.facts])
    }
}
