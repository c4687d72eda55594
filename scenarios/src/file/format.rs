//! The `[scenario]` table as content spells it. `docs/scenarios.md` gives units and ranges.
//!
//! Hardly any key is required here. If serde found one missing it would give up on the whole list, and so hide the
//! mistakes in the rest of it.

use super::expectations::ExpectationDef;
use super::level::LevelDef;
use super::location::Location;
use super::things::{CellsDef, ChangeDef, DoorDef, LinkDef, ObstacleDef};
use crate::game::GameSettings;
use greenroom_mind::Behaviour;
use greenroom_world::{Name, Value, glam::Vec3};
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;

/// The facts of an entity or of the world, by name.
pub(super) type FactDefs = BTreeMap<Name, FactDef>;

/// Generates a JSON Schema for content and scenario files, as text.
pub fn schema() -> String {
    greenroom_mind::internal::content_schema(|generator| generator.subschema_for::<ScenarioDef>())
}

/// A fact's value, in which `"@name"` stands for an entity or a group.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(schema_with = "greenroom_mind::internal::literal_schema")]
pub(super) struct FactDef(#[serde(deserialize_with = "greenroom_mind::internal::deserialize_literal")] pub Value);

/// The `[scenario]` table, which tells `greenroom run` who stands where and what the players do.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct ScenarioDef {
    /// What the scenario shows.
    pub description: String,
    /// How many frames the scenario runs for, 900 by default. 60 frames make a second.
    #[schemars(range(min = 1, max = 1_000_000_000))]
    pub frames: Option<u64>,
    /// A level file, or floors and blocks. The level is the built-in yard by default.
    pub level: Option<LevelDef>,
    /// How the runner plays the game's part.
    pub game: GameSettings,
    /// The world's facts.
    pub facts: FactDefs,
    /// The NPCs, one by one or in groups.
    pub npcs: Vec<NpcDef>,
    /// The smart objects and props, one by one or in groups.
    pub objects: Vec<ObjectDef>,
    /// The scripted players.
    pub players: Vec<PlayerDef>,
    /// The corpses, one by one or in groups.
    pub corpses: Vec<CorpseDef>,
    /// The time of day at which the scenario starts, if not the content's. Hours.
    #[schemars(range(min = 0, max = 1_000_000))]
    hour: Option<f64>,
    /// Cells of the level's grid that are changed from the start.
    cells: Vec<CellsDef>,
    /// The obstacles, by name.
    obstacles: BTreeMap<Name, ObstacleDef>,
    /// The doors, by name.
    doors: BTreeMap<Name, DoorDef>,
    /// The links, by name.
    links: BTreeMap<Name, LinkDef>,
    /// What changes while the scenario runs.
    pub changes: Vec<ChangeDef>,
    /// What must happen. `greenroom run` fails if it doesn't.
    pub must: Vec<ExpectationDef>,
    /// What must not happen. `greenroom run` fails if it does.
    pub must_not: Vec<ExpectationDef>,
}

/// A corpse, or a group of them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct CorpseDef {
    /// The corpse's name, or the name that a group's members are numbered after.
    name: Option<Name>,
    /// Where the corpse lies. By default that is a random place.
    #[schemars(with = "Option<[f32; 3]>")]
    at: Option<Vec3>,
    /// With this, the table makes a group of that many corpses.
    #[schemars(range(min = 0, max = 100_000))]
    count: Option<usize>,
    /// How far from `at` the corpses are scattered. Metres.
    #[schemars(range(min = 0, max = 1_000_000))]
    radius: Option<f32>,
    /// The faction that the corpse belonged to.
    faction: Option<Name>,
    /// The facts that the corpse has. "@name" stands for an entity or a group.
    facts: FactDefs,
}

/// An NPC, or a group of them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
#[schemars(extend("required" = ["archetype"]))]
pub(super) struct NpcDef {
    /// The kind of NPC.
    archetype: Option<Name>,
    /// The NPC's name, or the name that a group's members are numbered after.
    name: Option<Name>,
    /// Where the NPC stands. By default that is a random place.
    #[schemars(with = "Option<[f32; 3]>")]
    at: Option<Vec3>,
    /// With this, the table makes a group of that many NPCs.
    #[schemars(range(min = 0, max = 100_000))]
    count: Option<usize>,
    /// How far from `at` the NPCs are scattered. Metres.
    #[schemars(range(min = 0, max = 1_000_000))]
    radius: Option<f32>,
    /// The direction that the NPC faces.
    #[schemars(with = "Option<[f32; 3]>")]
    facing: Option<Vec3>,
    /// The faction that the NPC belongs to.
    faction: Option<Name>,
    /// The facts that the NPC starts with. "@name" stands for an entity or a group.
    facts: FactDefs,
}

/// A smart object or a prop, or a group of them.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct ObjectDef {
    /// One of the content's `[objects]`. Without a kind, the object is a prop.
    kind: Option<Name>,
    /// The object's name, or the name that a group's members are numbered after.
    name: Option<Name>,
    /// Where the object stands. By default that is a random place.
    #[schemars(with = "Option<[f32; 3]>")]
    at: Option<Vec3>,
    /// With this, the table makes a group of that many objects.
    #[schemars(range(min = 0, max = 100_000))]
    count: Option<usize>,
    /// How far from `at` the objects are scattered. Metres.
    #[schemars(range(min = 0, max = 1_000_000))]
    radius: Option<f32>,
    /// The direction that the object faces.
    #[schemars(with = "Option<[f32; 3]>")]
    facing: Option<Vec3>,
    /// The faction that the object belongs to.
    faction: Option<Name>,
    /// The facts that the object starts with. "@name" stands for an entity or a group.
    facts: FactDefs,
}

/// A scripted player.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(super) struct PlayerDef {
    /// The player's name.
    name: Option<Name>,
    /// Where the player starts. By default that is a random place.
    #[schemars(with = "Option<[f32; 3]>")]
    at: Option<Vec3>,
    /// The direction that the player faces.
    #[schemars(with = "Option<[f32; 3]>")]
    facing: Option<Vec3>,
    /// The faction that the player belongs to.
    faction: Option<Name>,
    /// The facts that the player starts with. "@name" stands for an entity or a group.
    facts: FactDefs,
    /// The steps that the player takes, one after another.
    script: Vec<StepDef>,
    /// Whether the script starts again at its end.
    repeat: bool,
}

/// A step of a player's script. It has one verb, such as `walk`, and the options that go with that verb.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "a step, such as { wait = 2 }")]
pub(super) struct StepDef {
    /// The step doesn't start until this long after the script did. Seconds.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub time: Option<f32>,
    /// The player walks to this place.
    #[schemars(with = "Option<[f32; 3]>")]
    pub walk: Option<Vec3>,
    /// The player runs to this place.
    #[schemars(with = "Option<[f32; 3]>")]
    pub run: Option<Vec3>,
    /// The player stands still for this long. Seconds.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub wait: Option<f32>,
    /// The player stands still until this entity is within `radius`.
    pub wait_for: Option<Name>,
    /// The player gives off this stimulus, such as "sound".
    pub emit: Option<Name>,
    /// The player aims at this entity.
    pub aim: Option<Name>,
    /// The player walks up to this NPC, and holds its conversation.
    pub talk: Option<Name>,
    /// The player crouches, or with `false` stands up.
    pub crouch: Option<bool>,
    /// The player is the instigator of this occurrence, such as a theft.
    pub raise: Option<Name>,
    /// For `raise`, the entity that it is done to.
    pub target: Option<Name>,
    /// The step sets these facts.
    pub set: Option<FactDefs>,
    /// For `talk`, the answers to the conversation's menus, counted from 1.
    #[schemars(inner(range(min = 1)))]
    pub choose: Option<Vec<usize>>,
    /// For `walk` and `run`, how fast the player goes. Metres a second.
    #[schemars(range(min = 0.01, max = 100))]
    pub speed: Option<f32>,
    /// For `emit`, how far the stimulus reaches, and for `wait_for`, how near the entity must come. Metres.
    #[schemars(range(min = 0.01, max = 10_000))]
    pub radius: Option<f32>,
    /// For `emit`, where the stimulus is given off, if not at the player.
    #[schemars(with = "Option<[f32; 3]>")]
    pub at: Option<Vec3>,
    /// For `aim`, how long the player aims. Seconds, 1 by default.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub seconds: Option<f32>,
    /// For `set`, the entity or "world" whose facts are set, if they aren't the player's.
    pub of: Option<Name>,
}

/// An item of the list of players, objects, NPCs or corpses, in the one form that checking and spawning work on.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    /// The key of the list that the entry is in: `players`, `objects`, `npcs` or `corpses`.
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
    Corpse,
}

impl ScenarioDef {
    /// Returns the entries of all four lists, in the order in which they are put on the stage.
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
        let corpses = self.corpses.iter().cloned().enumerate().map(|(index, def)| {
            let CorpseDef { name, at, count, radius, faction, facts } = def;
            Entry { list: "corpses", index, role: Role::Corpse, name, at, count, radius, facing: None, faction, facts }
        });
        players.chain(objects).chain(npcs).chain(corpses).collect()
    }

    /// What is there from the start, as a change that comes before the first frame.
    pub fn set_up(&self) -> ChangeDef {
        let Self { hour, cells, obstacles, doors, links, .. } = self;
        ChangeDef {
            hour: *hour,
            cells: cells.clone(),
            obstacles: obstacles.clone(),
            doors: doors.clone(),
            links: links.clone(),
            ..ChangeDef::default()
        }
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
            Role::Corpse => "corpse".into(),
        })
    }
}
