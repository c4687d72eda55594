//! One NPC in format 1.

use super::mind::Mind;
use crate::api::{AcquaintanceRecord, BodyRecord, FactsRecord, Identity, NpcRecord};
use greenroom_world::{BodyKind, EntityId, Name, Size, facts, glam::Vec3};
use serde::Deserialize;
use std::collections::BTreeMap;

#[derive(Deserialize)]
pub(in crate::persist::format) struct Npc {
    body: Body,
    faction: Option<Name>,
    facts: FactsRecord,
    towards: Vec<(EntityId, FactsRecord)>,
    mind: Mind,
    names: BTreeMap<EntityId, Name>,
    time: f64,
}

#[derive(Deserialize)]
pub(super) struct Body {
    kind: BodyKind,
    position: Vec3,
    facing: Vec3,
    velocity: Vec3,
    size: Size,
    /// The index of the body's faction among the world's factions.
    pub faction: u16,
    moved_by_game: bool,
}

impl Body {
    pub fn record(
        self,
        faction: Option<Name>,
        facts: FactsRecord,
        towards: Vec<(EntityId, FactsRecord)>,
    ) -> BodyRecord {
        let Self { kind, position, facing, velocity, size, moved_by_game, .. } = self;
        BodyRecord {
            kind,
            position,
            facing,
            velocity,
            desired_velocity: [velocity.x, velocity.z].into(),
            is_making_room: false,
            size,
            faction,
            moved_by_game,
            facts,
            towards,
            deeds: Vec::new(),
        }
    }
}

impl From<Npc> for NpcRecord {
    fn from(mut old: Npc) -> Self {
        // Format 1 was written before the NPC's actions were stopped, and `attack` clears this when it stops.
        old.facts.retain(|(key, _)| *key != facts::ATTACKING);
        let id = old.mind.me.id;
        let by_name = |name| Identity { name, origin: None };
        let others = old.names.into_iter().filter(|(other, _)| *other != id);
        Self {
            identity: by_name(old.mind.me.name.clone()),
            id,
            avoids_solids: false,
            trips: 0,
            left_at: old.time,
            body: old.body.record(old.faction, old.facts, old.towards),
            mind: old.mind.into(),
            mail: Vec::new(),
            acquaintances: others
                .map(|(id, name)| AcquaintanceRecord { id, identity: by_name(name), is_elsewhere: false })
                .collect(),
        }
    }
}
