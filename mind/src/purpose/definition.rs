//! One purpose, as content spells it and as it is scored.

use super::catalogue::Tier;
use crate::score::{Condition, Consideration, ConsiderationDef};
use crate::{action::Plan, content::Site, tree::Compiler, utility::Fetch};
use greenroom_world::Name;
use serde::Deserialize;
use toml::Value;

/// `docs/purposes.md` gives units and ranges.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct PurposeDef {
    on: Option<Value>,
    #[serde(rename = "if")]
    conditions: Option<Value>,
    criteria: Vec<toml::Table>,
    priority: Option<f32>,
    for_each: Option<Name>,
    for_each_range: Option<f32>,
    candidates: Option<Name>,
    range: Option<f32>,
    every: Option<f32>,
    max: Option<u32>,
    max_each: Option<u32>,
    cooldown: Option<f32>,
    allied: Option<Value>,
    opposed: Option<Value>,
    after: Option<Value>,
    until: Option<Value>,
    #[serde(rename = "while")]
    lasts_while: Option<Value>,
    timeout: Option<f32>,
    #[serde(rename = "do")]
    node: Option<Value>,
}

/// The keys that only some layers have.
const LAYERED: [(&str, &[Tier]); 11] = {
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
    ]
};

#[derive(Clone)]
pub(crate) struct Criterion {
    pub consideration: Consideration,
    pub weight: f32,
    pub required: bool,
}

#[derive(Clone)]
pub(crate) struct Definition {
    pub address: Name,
    pub on: Vec<Name>,
    pub conditions: Vec<Condition>,
    pub criteria: Vec<Criterion>,
    /// Once the catalogue is linked, with the priorities above it multiplied in.
    pub priority: f32,
    /// Each with its range.
    pub for_each: Option<(Fetch, f32)>,
    pub candidates: Option<(Fetch, f32)>,
    pub every: f32,
    pub max: u32,
    pub max_each: u32,
    pub cooldown: f32,
    /// Addresses. Once the catalogue is linked, the first two hold both ways and for all that is under
    /// a goal, and `after` holds what those wait for too.
    pub allied: Vec<Name>,
    pub opposed: Vec<Name>,
    pub after: Vec<Name>,
    pub until: Vec<Condition>,
    pub lasts_while: Vec<Condition>,
    pub timeout: f32,
    pub plan: Option<Plan>,
}

impl Definition {
    /// `siblings` are the last parts of the addresses that share its parent.
    pub fn resolve(address: &Name, value: &Value, siblings: &[&str], site: &Site) -> Option<Self> {
        let def: PurposeDef = site.parse(value).unwrap_or_default();
        let (settings, depth) = (&site.known.purposes().settings, address.split('/').count());
        let Some(layer) = settings.layers.get(depth - 1) else {
            return site.refuse(format!("`{address}` is {depth} deep, and there are {} layers", settings.layers.len()));
        };
        let tier = settings.tier(depth - 1);
        for (key, tiers) in LAYERED.into_iter().filter(|(key, _)| value.get(key).is_some()) {
            if !tiers.contains(&tier) {
                site.key(key).report(format!("`{address}` is in the {layer} layer, which has no `{key}`"));
            }
        }
        for (key, _) in [("on", Tier::Event), ("do", Tier::Behaviour)].iter().filter(|(_, needs)| *needs == tier) {
            if value.get(key).is_none() {
                site.report(format!("`{address}` is in the {layer} layer, and so needs `{key}`"));
            }
        }

        for (key, needs) in [("range", "candidates"), ("for_each_range", "for_each")] {
            if value.get(key).is_some() && value.get(needs).is_none() {
                site.key(key).report(format!("`{key}` is how far `{needs}` looks, and `{address}` has none"));
            }
        }

        let number = |key: &str, value: Option<f32>, default: f32, [low, high]: [f32; 2]| {
            value.inspect(|&value| site.check_range(key, value, low, high)).unwrap_or(default)
        };
        let limit = |key: &str, value: Option<u32>| {
            value.inspect(|&value| site.check_range(key, value, 1, u32::MAX)).unwrap_or(u32::MAX)
        };
        let fetch =
            |key: &str, name: &Option<Name>, range: f32| Some((public_fetch(name.as_ref()?, &site.key(key))?, range));
        let goals = |key: &str, names: &Option<Value>| related(address, names, siblings, &site.key(key));
        let kind = |kind: &Value, site: &Site| {
            site.parse::<Name>(kind).filter(|kind| site.known(site.known.occurrence(kind)).is_some())
        };
        let criteria = def.criteria.iter().enumerate().map(|(at, it)| criterion(it, &site.key("criteria").index(at)));
        Some(Self {
            address: address.clone(),
            on: def.on.as_ref().map_or(Vec::new(), |kinds| site.key("on").each(kinds, kind)),
            conditions: site.key("if").public_conditions(def.conditions.as_ref()),
            criteria: criteria.flatten().collect(),
            priority: number("priority", def.priority, 1.0, [0.0, 1000.0]),
            for_each: fetch("for_each", &def.for_each, number("for_each_range", def.for_each_range, 30.0, [0.0, 1e4])),
            candidates: fetch("candidates", &def.candidates, number("range", def.range, 30.0, [0.0, 1e4])),
            every: number("every", def.every, 1.0, [0.05, 1e6]),
            max: limit("max", def.max),
            max_each: limit("max_each", def.max_each),
            cooldown: number("cooldown", def.cooldown, f32::INFINITY, [0.0, 1e9]),
            allied: goals("allied", &def.allied),
            opposed: goals("opposed", &def.opposed),
            after: goals("after", &def.after),
            until: site.key("until").public_conditions(def.until.as_ref()),
            lasts_while: site.key("while").public_conditions(def.lasts_while.as_ref()),
            timeout: number("timeout", def.timeout, f32::INFINITY, [0.0, 1e9]),
            plan: def.node.as_ref().map(|node| Compiler::plan(node, &site.key("do"))),
        })
    }
}

fn criterion(table: &toml::Table, site: &Site) -> Option<Criterion> {
    let mut table = table.clone();
    let required = table.remove("required").and_then(|flag| site.key("required").parse(&flag)).unwrap_or(false);
    let def: ConsiderationDef = site.parse(&Value::Table(table))?;
    let (consideration, weight) = (def.resolve(site, 1.0)?, def.weight.unwrap_or(1.0));
    site.check_range("weight", weight, 0.001, 1e6);
    site.key("input").check_public(consideration.name(), consideration.is_private(site));
    Some(Criterion { consideration, weight, required })
}

fn public_fetch(name: &Name, site: &Site) -> Option<Fetch> {
    let fetch = Fetch::parse(name, site)?;
    site.check_public(name, fetch.is_private(name, site));
    Some(fetch)
}

/// The addresses of the siblings that a key names.
fn related(address: &str, names: &Option<Value>, siblings: &[&str], site: &Site) -> Vec<Name> {
    let (Some(names), Some((parent, own))) = (names, address.rsplit_once('/')) else { return Vec::new() };
    site.each(names, |name, site| {
        let (name, others) = (site.parse::<String>(name)?, siblings.iter().filter(|other| **other != own));
        let found = others.clone().find(|other| **other == name);
        site.known(found.ok_or_else(|| greenroom_world::UnknownName::new("other goal of this parent", &name, others)))?;
        Some(format!("{parent}/{name}").into())
    })
}
