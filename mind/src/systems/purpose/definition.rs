//! One purpose, as content spells it and as it is scored.

use super::definitions::Tier;
use crate::brains::tree::TreeCompiler;
use crate::definitions::{ConsiderationDef, SourceCursor};
use crate::eval::{Condition, Consideration, Fetch, INFORMED};
use crate::protocol::OccurrenceDef;
use crate::task::{Plan, PurposeEnding};
use greenroom_world::Name;
use serde::Deserialize;
use toml::Value;

/// An entry of `[purposes]`, as content spells it. `docs/purposes.md` gives units and ranges.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PurposeDef {
    /// For an event, the kinds of occurrence that can start it.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Names>"))]
    on: Option<Value>,
    /// The conditions that must all hold for the purpose to be chosen.
    #[serde(rename = "if")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    conditions: Option<Value>,
    /// The considerations whose weighted mean is the purpose's score.
    #[cfg_attr(feature = "schema", schemars(with = "Vec<crate::base::schema::Criterion>"))]
    criteria: Vec<toml::Table>,
    /// The factor on the score of this purpose and of all under it, 1 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1000)))]
    priority: Option<f32>,
    /// A fetcher or a fact that gives targets. The purpose is scored for each of them.
    for_each: Option<Name>,
    /// How far the fetcher in `for_each` looks. Metres, 30 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    for_each_range: Option<f32>,
    /// A fetcher or a fact that gives the NPCs who may take this purpose's children.
    candidates: Option<Name>,
    /// How far the fetcher in `candidates` looks. Metres, 30 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    range: Option<f32>,
    /// The time between two offers of this purpose's children. Seconds, 1 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.05)))]
    every: Option<f32>,
    /// The most NPCs that may take part under one event.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    max: Option<u32>,
    /// The most NPCs that may take part for each target.
    #[cfg_attr(feature = "schema", schemars(range(min = 1)))]
    max_each: Option<u32>,
    /// How long an NPC that has ended the purpose must wait to take it again. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    cooldown: Option<f32>,
    /// The goals that are taken along with this one.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Names>"))]
    allied: Option<Value>,
    /// The goals that no NPC serves as well as this one.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Names>"))]
    opposed: Option<Value>,
    /// The goals that must have ended first.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Names>"))]
    after: Option<Value>,
    /// The purpose ends with success when these conditions hold.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    until: Option<Value>,
    /// The purpose ends with success when one of these conditions no longer holds.
    #[serde(rename = "while")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    lasts_while: Option<Value>,
    /// The longest that the purpose lasts. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    timeout: Option<f32>,
    /// For a behaviour, whether it gives way to the NPC's brain while the NPC has an enemy that it has seen.
    yields_to_enemy: Option<bool>,
    /// For a behaviour, what the NPC does.
    #[serde(rename = "do")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Node>"))]
    node: Option<Value>,
}

/// The keys that only some layers have.
const LAYER_KEYS: [(&str, &[Tier]); 12] = {
    use Tier::{Behaviour, Event, Goal, Objective};
    [
        ("on", &[Event]),
        ("candidates", &[Event, Goal]),
        ("range", &[Event, Goal]),
        ("every", &[Event, Goal, Objective]),
        ("max", &[Goal, Objective]),
        ("max_each", &[Goal, Objective]),
        ("cooldown", &[Goal, Objective]),
        ("allied", &[Goal]),
        ("opposed", &[Goal]),
        ("after", &[Goal]),
        ("do", &[Behaviour]),
        ("yields_to_enemy", &[Behaviour]),
    ]
};

/// One term of a purpose's score, which is a weighted mean.
#[derive(Clone)]
pub(crate) struct Criterion {
    pub consideration: Consideration,
    pub weight: f32,
    /// Whether a value of 0 rules the purpose out.
    pub required: bool,
}

/// A purpose with every name resolved. Its fields follow the keys in `docs/purposes.md`.
#[derive(Clone)]
pub(crate) struct PurposeDefinition {
    pub address: Name,
    pub on: Vec<Name>,
    pub conditions: Vec<Condition>,
    pub criteria: Vec<Criterion>,
    /// Once [`PurposeDefinitions`](super::PurposeDefinitions) holds the purpose, this includes the priorities of its
    /// ancestors.
    pub priority: f32,
    /// What finds the purpose's targets, and its range in metres.
    pub for_each: Option<(Fetch, f32)>,
    /// What finds the owners for the purpose's children, and its range in metres.
    pub candidates: Option<(Fetch, f32)>,
    /// Whether the candidates are those who know of the occurrence, whose number grows as the news spreads.
    pub awaits_news: bool,
    /// Whether the owner is a candidate too, beside those that the fetcher finds.
    pub includes_owner: bool,
    pub every: f32,
    pub max: u32,
    pub max_each: u32,
    pub cooldown: f32,
    /// The addresses of allied goals. Once the purposes are linked, this holds both ways, and for everything under a
    /// goal.
    pub allied: Vec<Name>,
    /// The addresses of opposed goals, which are linked in the same way as `allied`.
    pub opposed: Vec<Name>,
    /// The addresses of the goals that this one waits for. Once the purposes are linked, it includes what those wait
    /// for.
    pub after: Vec<Name>,
    pub ending: PurposeEnding,
    /// What a behaviour has its NPC do.
    pub plan: Option<Plan>,
    pub yields_to_enemy: Option<bool>,
}

impl PurposeDefinition {
    /// Reads and checks one purpose. `siblings` are the last parts of the addresses that share its parent.
    pub fn resolve(address: &Name, value: &Value, siblings: &[&str], cursor: &SourceCursor) -> Option<Self> {
        let def: PurposeDef = cursor.parse(value).unwrap_or_default();
        let settings = &cursor.content.purposes().settings;
        let depth = address.split('/').count();
        let Some(layer) = settings.layers.get(depth - 1) else {
            return cursor
                .refuse(format!("`{address}` is {depth} deep, and there are {} layers", settings.layers.len()));
        };
        let tier = settings.tier(depth - 1);
        for (key, tiers) in LAYER_KEYS.into_iter().filter(|(key, _)| value.get(key).is_some()) {
            if !tiers.contains(&tier) {
                cursor.key(key).report(format!("`{address}` is in the {layer} layer, which has no `{key}`"));
            }
        }
        for (key, _) in [("on", Tier::Event), ("do", Tier::Behaviour)].iter().filter(|(_, needs)| *needs == tier) {
            if value.get(key).is_none() {
                cursor.report(format!("`{address}` is in the {layer} layer, and so needs `{key}`"));
            }
        }

        for (key, needs) in [("range", "candidates"), ("for_each_range", "for_each")] {
            if value.get(key).is_some() && value.get(needs).is_none() {
                cursor.key(key).report(format!("`{key}` is how far `{needs}` looks, and `{address}` has none"));
            }
        }

        let number = |key: &str, value: Option<f32>, default: f32, [low, high]: [f32; 2]| {
            let Some(value) = value else { return default };
            cursor.check_range(key, value, low, high);
            value
        };
        let limit = |key: &str, value: Option<u32>| {
            let Some(value) = value else { return u32::MAX };
            cursor.check_range(key, value, 1, u32::MAX);
            value
        };
        let fetch =
            |key: &str, name: &Option<Name>, range: f32| Some((public_fetch(name.as_ref()?, &cursor.key(key))?, range));
        let goals = |key: &str, names: &Option<Value>| related(address, names, siblings, &cursor.key(key));
        let kind = |kind: &Value, cursor: &SourceCursor| {
            cursor
                .parse::<Name>(kind)
                .filter(|kind| cursor.or_report(cursor.content.find::<OccurrenceDef>(kind)).is_some())
        };
        let criteria =
            def.criteria.iter().enumerate().map(|(at, table)| criterion(table, &cursor.key("criteria").index(at)));
        Some(Self {
            address: address.clone(),
            on: def.on.as_ref().map_or(Vec::new(), |kinds| cursor.key("on").each(kinds, kind)),
            conditions: cursor.key("if").public_conditions(def.conditions.as_ref()),
            criteria: criteria.flatten().collect(),
            priority: number("priority", def.priority, 1.0, [0.0, 1000.0]),
            for_each: fetch("for_each", &def.for_each, number("for_each_range", def.for_each_range, 30.0, [0.0, 1e4])),
            candidates: fetch("candidates", &def.candidates, number("range", def.range, 30.0, [0.0, 1e4])),
            awaits_news: def.candidates.as_deref() == Some(INFORMED),
            includes_owner: matches!(def.candidates.as_deref(), Some("neighbours" | "friends")),
            yields_to_enemy: def.yields_to_enemy,
            every: number("every", def.every, 1.0, [0.05, 1e6]),
            max: limit("max", def.max),
            max_each: limit("max_each", def.max_each),
            cooldown: number("cooldown", def.cooldown, f32::INFINITY, [0.0, 1e9]),
            allied: goals("allied", &def.allied),
            opposed: goals("opposed", &def.opposed),
            after: goals("after", &def.after),
            ending: PurposeEnding {
                until: cursor.key("until").public_conditions(def.until.as_ref()),
                lasts_while: cursor.key("while").public_conditions(def.lasts_while.as_ref()),
                timeout: number("timeout", def.timeout, f32::INFINITY, [0.0, 1e9]),
            },
            plan: def.node.as_ref().map(|node| TreeCompiler::plan(node, &cursor.key("do"))),
        })
    }
}

fn criterion(table: &toml::Table, cursor: &SourceCursor) -> Option<Criterion> {
    let mut table = table.clone();
    let required = table.remove("required").and_then(|flag| cursor.key("required").parse(&flag)).unwrap_or(false);
    let def: ConsiderationDef = cursor.parse(&Value::Table(table))?;
    let consideration = def.resolve(cursor, 1.0)?;
    let weight = def.weight.unwrap_or(1.0);
    cursor.check_range("weight", weight, 0.001, 1e6);
    cursor.key("input").check_public(consideration.name(), consideration.is_private(cursor));
    Some(Criterion { consideration, weight, required })
}

/// Reads the name of a fetcher, which mustn't need an NPC's private state, because a selector can't see that.
fn public_fetch(name: &Name, cursor: &SourceCursor) -> Option<Fetch> {
    let fetch = Fetch::parse(name, cursor)?;
    cursor.check_public(name, fetch.is_private(name, cursor));
    Some(fetch)
}

/// The addresses of the siblings that a key names.
fn related(address: &str, names: &Option<Value>, siblings: &[&str], cursor: &SourceCursor) -> Vec<Name> {
    let (Some(names), Some((parent, own))) = (names, address.rsplit_once('/')) else { return Vec::new() };
    cursor.each(names, |name, cursor| {
        let name = cursor.parse::<String>(name)?;
        let others = siblings.iter().filter(|other| **other != own);
        let found = others.clone().find(|other| **other == name);
        cursor.or_report(
            found.ok_or_else(|| greenroom_world::UnknownName::new("other goal of this parent", &name, others)),
        )?;
        Some(format!("{parent}/{name}").into())
    })
}
