//! Action sets, as content spells them and as they are scored.

use super::Fetch;
use crate::score::{Condition, Consideration, ConsiderationDef};
use crate::{action::Plan, content::Site, portrait::Curve, tree::Compiler};
use greenroom_world::{FactKey, Name};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Value;

/// How many sets deep utility nodes may be nested.
const MAX_NESTING: usize = 8;

/// `docs/utility.md` gives units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct TemplateDef {
    name: Option<Name>,
    #[serde(rename = "do")]
    node: Option<Value>,
    priority: f32,
    #[serde(rename = "if")]
    conditions: Value,
    for_each: Option<Name>,
    range: f32,
    considerations: Vec<ConsiderationDef>,
    cooldown: f32,
    yields_to: Yield,
    detail: [f32; 2],
}

impl Default for TemplateDef {
    fn default() -> Self {
        Self {
            name: None,
            node: None,
            priority: 1.0,
            conditions: Value::Array(Vec::new()),
            for_each: None,
            range: 30.0,
            considerations: Vec::new(),
            cooldown: 0.0,
            yields_to: Yield::Better,
            detail: [0.0, f32::MAX],
        }
    }
}

/// Which rivals may break into a running action.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Yield {
    Better,
    HigherPriority,
    None,
}

pub(super) struct Template {
    pub name: Name,
    /// Names it in cooldowns and saves.
    pub key: FactKey,
    pub plan: Plan,
    pub priority: f32,
    pub conditions: Vec<Condition>,
    pub fetch: Option<Fetch>,
    pub range: f32,
    pub considerations: Vec<Consideration>,
    pub cooldown: f32,
    pub yields_to: Yield,
    pub detail: [f32; 2],
}

#[derive(Default)]
pub(crate) struct ActionSet {
    pub(super) templates: Vec<Template>,
    /// The sets that utility nodes inside its actions choose from.
    nested: Vec<Name>,
}

impl ActionSet {
    pub fn resolve(set: &Name, definition: &Value, site: &Site) -> Self {
        let mut resolved = Self::default();
        if !definition.is_array() {
            site.report(format!("an action set is a list, so write each action under `[[action_sets.{set}]]`"));
            return resolved;
        }
        site.each(definition, |template, site| resolved.add(set, site.parse(template)?, site));
        resolved
    }

    pub fn curves(&self, set: &Name) -> Vec<Curve> {
        let curves = self.templates.iter().flat_map(|template| {
            template.considerations.iter().map(move |it| Curve::of(format!("{set}/{}", template.name).into(), it))
        });
        curves.collect()
    }

    fn add(&mut self, set: &Name, def: TemplateDef, site: &Site) -> Option<()> {
        let TemplateDef { priority, range, cooldown, yields_to, detail, .. } = def;
        site.check_range("priority", priority, 0.0, 1e6);
        site.check_range("range", range, 0.0, 10_000.0);
        site.check_range("cooldown", cooldown, 0.0, 1e9);
        if !(detail[0]..=f32::MAX).contains(&detail[1]) {
            site.key("detail").report(format!("the range from {} to {} is empty", detail[0], detail[1]));
        }
        let considerations = ConsiderationDef::resolve_all(&def.considerations, &site.key("considerations"), 1.0);
        let conditions = site.key("if").conditions(&def.conditions);
        let fetch = def.for_each.and_then(|name| Fetch::parse(&name, &site.key("for_each")));
        let (node, mut compiler) = (def.node.or_else(|| site.refuse("an action needs `do`"))?, Compiler::default());

        let implied = node.as_str().or(["action", "tree"].iter().find_map(|key| node.get(key)?.as_str()));
        let name = def
            .name
            .or(implied.map(Name::from))
            .or_else(|| site.refuse("this action needs a `name`"))
            .unwrap_or_default();
        let address = format!("{set}/{name}");
        let (key, plan) = (FactKey::new(&address), compiler.compile(&node, address, &site.key("do")));
        self.nested.append(&mut compiler.sets);
        if self.templates.iter().any(|other| other.name == name && !name.is_empty()) {
            site.key("name").report(format!("the set already has a `{name}`, so give this one another `name`"));
        }

        self.templates.push(Template {
            name,
            key,
            plan,
            priority,
            conditions,
            fetch,
            range,
            considerations,
            cooldown,
            yields_to,
            detail,
        });
        Some(())
    }
}

/// Refuses a set that can come to choose from itself, or from too long a chain of others.
pub(crate) fn check_nesting(set: &Name, sets: &BTreeMap<Name, ActionSet>, site: &Site) {
    let mut level = vec![set];
    for _ in 0..MAX_NESTING {
        level = level.iter().filter_map(|&name| sets.get(name)).flat_map(|set| &set.nested).collect();
        level.sort();
        level.dedup();
        if level.contains(&set) {
            return site.report(format!("`{set}` holds a utility node that leads back to `{set}`"));
        }
    }
    if !level.is_empty() {
        site.report(format!("utility nodes are nested more than {MAX_NESTING} sets deep from here"));
    }
}
