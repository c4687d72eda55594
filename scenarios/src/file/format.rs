//! The `[scenario]` table as content spells it. `docs/scenarios.md` gives units and ranges.
//!
//! Hardly any key is required here. If serde found one missing it would give up on the whole list, and so hide the
//! mistakes in the rest of it.

use super::level::LevelDef;
use super::location::Location;
use crate::game::GameSettings;
use greenroom_mind::Behaviour;
use greenroom_world::{Name, Value, glam::Vec3};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The facts of an entity or of the world, by name.
pub(super) type FactDefs = BTreeMap<Name, FactDef>;

/// A fact's value, in which `"@name"` stands for an entity or a group.
#[derive(Clone, Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct FactDef(#[serde(deserialize_with = "greenroom_mind::internal::deserialize_literal")] pub Value);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct ScenarioDef {
    pub description: String,
    pub frames: Option<u64>,
    pub level: Option<LevelDef>,
    pub game: GameSettings,
    pub facts: FactDefs,
    pub npcs: Vec<NpcDef>,
    pub objects: Vec<ObjectDef>,
    pub players: Vec<PlayerDef>,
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

/// A step of a player's script. It has one verb, such as `walk`, and the options that go with that verb.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a step, such as { wait = 2 }")]
pub(super) struct StepDef {
    pub time: Option<f32>,
    pub walk: Option<Vec3>,
    pub run: Option<Vec3>,
    pub wait: Option<f32>,
    pub wait_for: Option<Name>,
    pub emit: Option<Name>,
    pub aim: Option<Name>,
    pub talk: Option<Name>,
    pub set: Option<FactDefs>,
    pub choose: Option<Vec<usize>>,
    pub speed: Option<f32>,
    pub radius: Option<f32>,
    pub at: Option<Vec3>,
    pub seconds: Option<f32>,
    pub of: Option<Name>,
}

/// An item of the list of players, objects or NPCs, in the one form that checking and spawning work on.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// The key of the list that the entry is in: `players`, `objects` or `npcs`.
    pub list: &'static str,
    /// The entry's index in that list.
    pub index: usize,
    pub role: Role,
    pub name: Option<Name>,
    pub at: Option<Vec3>,
    pub count: Option<usize>,
    pub radius: Option<f32>,
    pub facing: Option<Vec3>,
    pub faction: Option<Name>,
    pub facts: FactDefs,
}

/// The fields of an [`Entry`] that depend on which list it is in.
#[derive(Clone, Debug)]
pub(super) enum Role {
    Npc { archetype: Option<Name> },
    Object { kind: Option<Name> },
    Player { script: Vec<StepDef>, repeat: bool },
}

impl ScenarioDef {
    /// Returns the entries of all three lists, in the order in which they are put on the stage.
    pub fn entries(&self) -> Vec<Entry> {
        let players = self.players.iter().cloned().enumerate().map(|(index, def)| {
            let PlayerDef { name, at, facing, faction, facts, script, repeat } = def;
            let role = Role::Player { script, repeat };
            let name = name.or((self.players.len() == 1).then(|| "player".into()));
            Entry { list: "players", index, role, name, at, count: None, radius: None, facing, faction, facts }
        });
        let objects = self.objects.iter().cloned().enumerate().map(|(index, def)| {
            let ObjectDef { kind, name, at, count, radius, facing, faction, facts } = def;
            let role = Role::Object { kind };
            Entry { list: "objects", index, role, name, at, count, radius, facing, faction, facts }
        });
        let npcs = self.npcs.iter().cloned().enumerate().map(|(index, def)| {
            let NpcDef { archetype, name, at, count, radius, facing, faction, facts } = def;
            let role = Role::Npc { archetype };
            Entry { list: "npcs", index, role, name, at, count, radius, facing, faction, facts }
        });
        players.chain(objects).chain(npcs).collect()
    }
}

impl Entry {
    /// Returns where the entry is written, given the location of the `[scenario]` table.
    pub fn location<'a>(&self, root: &Location<'a>) -> Location<'a> {
        root.at(self.list).at(self.index)
    }

    /// Returns how many entities the entry stands for.
    pub fn size(&self) -> usize {
        self.count.unwrap_or(1)
    }

    pub fn is_npc(&self) -> bool {
        matches!(self.role, Role::Npc { .. })
    }

    pub fn is_controller(&self, content: &Behaviour) -> bool {
        matches!(&self.role, Role::Npc { archetype: Some(archetype) } if content.is_controller(archetype))
    }

    /// Returns what the entry's entities are named after, such as `guard` for `guard-1` and `guard-2`.
    pub fn base_name(&self) -> Name {
        self.name.clone().unwrap_or_else(|| match &self.role {
            Role::Npc { archetype } => archetype.clone().unwrap_or("npc".into()),
            Role::Object { kind } => kind.clone().unwrap_or("prop".into()),
            Role::Player { .. } => "player".into(),
        })
    }
}
