//! The `[scenario]` table as content spells it. `docs/scenarios.md` gives units and ranges.
//!
//! Hardly a key is required here. A missing one would cost its whole list, and hide the mistakes in the rest of it.

use super::{level::LevelDef, step::StepDef};
use greenroom_mind::Behaviour;
use greenroom_world::{Name, Value, glam::Vec3};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(super) type FactDefs = BTreeMap<Name, FactDef>;

/// A fact's value, in which `"@name"` stands for an entity or a group.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct FactDef(#[serde(deserialize_with = "Behaviour::literal")] pub Value);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct ScenarioDef {
    pub description: String,
    pub frames: Option<u64>,
    pub level: Option<LevelDef>,
    pub game: Rules,
    pub facts: FactDefs,
    pub npcs: Vec<NpcDef>,
    pub objects: Vec<ObjectDef>,
    pub players: Vec<PlayerDef>,
}

/// How the runner plays the game's part.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct Rules {
    pub damage: f32,
    pub action_seconds: f32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { damage: 0.1, action_seconds: 1.0 }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct NpcDef {
    archetype: Option<Name>,
    name: Option<Name>,
    at: Option<Vec3>,
    count: Option<usize>,
    radius: Option<f32>,
    facing: Option<Vec3>,
    faction: Option<Name>,
    facts: FactDefs,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct ObjectDef {
    kind: Option<Name>,
    name: Option<Name>,
    at: Option<Vec3>,
    count: Option<usize>,
    radius: Option<f32>,
    facing: Option<Vec3>,
    faction: Option<Name>,
    facts: FactDefs,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct PlayerDef {
    name: Option<Name>,
    at: Option<Vec3>,
    facing: Option<Vec3>,
    faction: Option<Name>,
    facts: FactDefs,
    script: Vec<StepDef>,
    repeat: bool,
}

/// An item of any of the three lists.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// Its list's key, and its index there.
    pub origin: (&'static str, usize),
    pub role: Role,
    pub name: Option<Name>,
    pub at: Option<Vec3>,
    pub count: Option<usize>,
    pub radius: Option<f32>,
    pub facing: Option<Vec3>,
    pub faction: Option<Name>,
    pub facts: FactDefs,
}

#[derive(Clone, Debug)]
pub(super) enum Role {
    Npc { archetype: Option<Name> },
    Object { kind: Option<Name> },
    Player { script: Vec<StepDef>, repeat: bool },
}

impl ScenarioDef {
    /// In the order in which they are put on the stage.
    pub fn entries(&self) -> Vec<Entry> {
        let players = self.players.iter().cloned().enumerate().map(|(index, def)| {
            let PlayerDef { name, at, facing, faction, facts, script, repeat } = def;
            let (role, name) =
                (Role::Player { script, repeat }, name.or((self.players.len() == 1).then(|| "player".into())));
            Entry { origin: ("players", index), role, name, at, count: None, radius: None, facing, faction, facts }
        });
        let objects = self.objects.iter().cloned().enumerate().map(|(index, def)| {
            let ObjectDef { kind, name, at, count, radius, facing, faction, facts } = def;
            let role = Role::Object { kind };
            Entry { origin: ("objects", index), role, name, at, count, radius, facing, faction, facts }
        });
        let npcs = self.npcs.iter().cloned().enumerate().map(|(index, def)| {
            let NpcDef { archetype, name, at, count, radius, facing, faction, facts } = def;
            let role = Role::Npc { archetype };
            Entry { origin: ("npcs", index), role, name, at, count, radius, facing, faction, facts }
        });
        players.chain(objects).chain(npcs).collect()
    }
}

impl Entry {
    /// How many entities it stands for.
    pub fn size(&self) -> usize {
        self.count.unwrap_or(1)
    }

    pub fn is_npc(&self) -> bool {
        matches!(self.role, Role::Npc { .. })
    }

    pub fn is_controller(&self, content: &Behaviour) -> bool {
        matches!(&self.role, Role::Npc { archetype: Some(archetype) } if content.is_controller(archetype))
    }

    /// What its entities are named after.
    pub fn stem(&self) -> Name {
        self.name.clone().unwrap_or_else(|| match &self.role {
            Role::Npc { archetype } => archetype.clone().unwrap_or("npc".into()),
            Role::Object { kind } => kind.clone().unwrap_or("prop".into()),
            Role::Player { .. } => "player".into(),
        })
    }
}
