//! Bodies, facts and factions.

use greenroom_world::{
    Attitude, Body, BodyKind, EntityId, FactKey, FactionId, Facts, Name, Size, Subject, Value, World, glam::Vec3,
};
use serde::{Deserialize, Serialize};

/// Each fact that is set, by the hash of its name.
pub(crate) type FactsRecord = Vec<(FactKey, Value)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WorldRecord {
    pub frame: u64,
    pub time: f64,
    /// The length of that frame.
    pub dt: f32,
    /// The game clock.
    pub hours: f64,
    pub facts: FactsRecord,
    pub factions: Vec<FactionRecord>,
    /// By the index of their ids.
    pub entities: Vec<EntityRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FactionRecord {
    pub name: Name,
    /// Those that have been set, towards other factions by name.
    pub attitudes: Vec<(Name, Attitude)>,
}

/// An entity. With no body it is away, or is the last that had its index.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EntityRecord {
    pub generation: u32,
    pub name: Name,
    pub is_away: bool,
    pub body: Option<BodyRecord>,
    /// Who has claimed which of its slots, if it is a smart object.
    pub claims: Vec<(u8, EntityId)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct BodyRecord {
    pub kind: BodyKind,
    pub position: Vec3,
    pub facing: Vec3,
    pub velocity: Vec3,
    pub size: Size,
    pub faction: Option<Name>,
    pub moved_by_game: bool,
    pub facts: FactsRecord,
    /// Its facts with regard to others.
    pub towards: Vec<(EntityId, FactsRecord)>,
}

fn record_of(facts: &Facts) -> FactsRecord {
    facts.iter().map(|(key, value)| (key, value.clone())).collect()
}

impl WorldRecord {
    pub fn of(world: &World) -> Self {
        let factions = world.factions().iter().map(|(name, attitudes)| {
            let named = |&(other, attitude)| Some((world.factions().name(other)?.clone(), attitude));
            FactionRecord { name: name.clone(), attitudes: attitudes.iter().filter_map(named).collect() }
        });
        let entities = world.slot_ids().map(|id| EntityRecord {
            generation: id.generation(),
            name: world.name(id).cloned().unwrap_or_default(),
            is_away: world.is_away(id),
            body: BodyRecord::of(id, world),
            claims: world.claims_on(id).to_vec(),
        });
        Self {
            frame: world.frame(),
            time: world.time(),
            dt: world.dt(),
            hours: world.hours(),
            facts: record_of(world.own_facts()),
            factions: factions.collect(),
            entities: entities.collect(),
        }
    }

    /// The world has yet to be furnished with the content's defaults.
    pub fn to_world(&self) -> World {
        let mut world = World::at(self.frame, self.time, self.dt);
        world.set_hours(self.hours);
        for (key, value) in &self.facts {
            world.set_fact(Subject::World, *key, value.clone());
        }
        let factions = world.factions_mut();
        let ids: Vec<FactionId> = self.factions.iter().map(|faction| factions.intern(&faction.name)).collect();
        for (id, faction) in ids.into_iter().zip(&self.factions) {
            for (other, attitude) in &faction.attitudes {
                let other = factions.intern(other);
                factions.set_attitude(id, other, *attitude);
            }
        }
        for (id, entity) in self.iter() {
            match &entity.body {
                Some(body) => body.insert(id, entity.name.clone(), &entity.claims, &mut world),
                None if entity.is_away => world.insert_away(id, entity.name.clone()),
                None => world.name_slot(id, entity.name.clone()),
            }
        }
        world
    }

    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &EntityRecord)> {
        self.entities.iter().zip(0..).map(|(entity, index)| (EntityId::new(index, entity.generation), entity))
    }
}

impl BodyRecord {
    pub fn of(id: EntityId, world: &World) -> Option<Self> {
        let &Body { kind, position, facing, velocity, size, faction, moved_by_game, .. } = world.body(id)?;
        let (facts, towards) = world.facts_of(id)?;
        Some(Self {
            kind,
            position,
            facing,
            velocity,
            size,
            faction: world.factions().name(faction).cloned(),
            moved_by_game,
            facts: record_of(facts),
            towards: towards.map(|(other, facts)| (*other, record_of(facts))).collect(),
        })
    }

    /// Puts it in a world. Its faction is added if the world doesn't have that.
    pub fn insert(&self, id: EntityId, name: Name, claims: &[(u8, EntityId)], world: &mut World) {
        let mut body = Body::new(id, self.kind, self.position);
        body.facing = self.facing;
        body.velocity = self.velocity;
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
    }

    /// Changes the ids in its facts. `None` stands for nobody.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        self.towards.retain_mut(|(other, _)| change(*other).map(|new| *other = new).is_some());
        for (_, value) in self.all_facts().flatten() {
            *value = value.map_entities(change);
        }
    }

    /// Its own, and those towards each other entity.
    pub fn all_facts(&mut self) -> impl Iterator<Item = &mut FactsRecord> {
        self.towards.iter_mut().map(|(_, facts)| facts).chain([&mut self.facts])
    }
}
