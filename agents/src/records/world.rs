//! The stored form of the world: its entities, facts and factions.

use crate::api::{BodyRecord, FactsRecord, facts_record};
use greenroom_world::internal::{Reservations, TimeSkip, Traffic, WorldInternals};
use greenroom_world::{Attitude, Body, BodyKind, EntityId, FactionId, Name, Stance, Subject, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct WorldRecord<Entities = Vec<EntityRecord>> {
    pub frame: u64,
    pub time: f64,
    /// The length of the last frame. Seconds.
    pub dt: f32,
    /// The game clock. Hours.
    pub hours: f64,
    #[serde(default)]
    pub skip: Option<TimeSkip>,
    pub facts: FactsRecord,
    pub factions: Vec<FactionRecord>,
    /// The entities, each at the index of its id.
    pub entities: Entities,
    /// The queues at links and doors.
    pub traffic: Traffic,
    #[serde(default)]
    pub reservations: Reservations,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct FactionRecord {
    pub name: Name,
    /// The attitudes that have been set, towards other factions by name.
    pub attitudes: Vec<(Name, Attitude)>,
}

/// The entity that has one index of the world, or that had it last. It has no body if it was despawned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct EntityRecord {
    pub generation: u32,
    pub name: Name,
    /// The NPC has been taken off the stage, which keeps its id and its name until it is back. It has no body meanwhile,
    /// unless that is the mirror of one in another zone.
    pub is_away: bool,
    pub body: Option<BodyRecord>,
    /// If it is a smart object, such as a bench, who has claimed each of the places at which it can be used.
    pub claims: Vec<(u8, EntityId)>,
    /// This is no part of `body`, because an NPC that is taken out stands up.
    #[serde(default)]
    pub stance: Stance,
    /// Nor is this, because the stage that an NPC comes to decides it.
    #[serde(default)]
    pub is_dormant: bool,
}

impl EntityRecord {
    /// The record of each of the world's slots.
    pub fn all(world: &World) -> impl ExactSizeIterator<Item = Self> {
        world.slot_ids().map(|id| Self {
            generation: id.generation(),
            name: world.name(id).cloned().unwrap_or_default(),
            is_away: world.is_away(id),
            body: BodyRecord::of(id, world),
            claims: world.claims_on(id).to_vec(),
            stance: world.body(id).map_or(Stance::Standing, |body| body.stance),
            is_dormant: world.body(id).is_some_and(|body| body.is_dormant),
        })
    }
}

impl<Entities> WorldRecord<Entities> {
    pub fn of(world: &World, entities: Entities) -> Self {
        let factions = world.factions().iter().map(|(name, attitudes)| {
            let named = |&(other, attitude)| Some((world.factions().name(other)?.clone(), attitude));
            FactionRecord { name: name.clone(), attitudes: attitudes.iter().filter_map(named).collect() }
        });
        Self {
            frame: world.frame(),
            time: world.time(),
            dt: world.dt(),
            hours: world.hours(),
            skip: world.skip(),
            facts: facts_record(world.own_facts()),
            factions: factions.collect(),
            entities,
            traffic: world.traffic().clone(),
            reservations: world.reservations().clone(),
        }
    }
}

impl WorldRecord {
    /// Builds the world again. The caller still has to add the facts' defaults, with `Behaviour::prepare_world`.
    pub fn to_world(&self) -> World {
        let mut world = World::at(self.frame, self.time, self.dt);
        world.set_hours(self.hours);
        world.set_skip(self.skip);
        *world.traffic_mut() = self.traffic.clone();
        *world.reservations_mut() = self.reservations.clone();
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
                // The name stays, because memories and trace records may still speak of the entity.
                None => world.reset_slot(id, entity.name.clone()),
            }
            if entity.is_away {
                world.make_mirror(id);
            }
            if let Some(body) = world.body_mut(id) {
                body.stance = entity.stance;
            }
            let can_be_dormant = |body: &Body| !matches!(body.kind, BodyKind::Player | BodyKind::Controller);
            world.set_dormant(id, entity.is_dormant && world.body(id).is_some_and(can_be_dormant));
        }
        world
    }

    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &EntityRecord)> {
        self.entities.iter().zip(0..).map(|(entity, index)| (EntityId::new(index, entity.generation), entity))
    }
}
