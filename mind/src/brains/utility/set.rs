//! Action sets, as content spells them and as they are scored.

use crate::brains::tree::TreeCompiler;
use crate::definitions::{ConsiderationDef, NamedDefinition, SourceCursor};
use crate::eval::{Condition, Consideration, Fetch};
use crate::protocol::CurvePlot;
use crate::task::Plan;
use greenroom_world::{FactKey, Name};
use serde::Deserialize;
use toml::Value;

/// One action of a set, as content writes it. `docs/utility.md` gives the units and ranges.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "schema", schemars(extend("required" = ["do"])))]
pub(crate) struct TemplateDef {
    /// The action's name in the trace. By default it is the name of the action or the tree in `do`.
    name: Option<Name>,
    /// What the NPC does when it chooses this action.
    #[serde(rename = "do")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Node>"))]
    node: Option<Value>,
    /// The factor on the action's score.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1_000_000)))]
    priority: f32,
    /// The conditions that must all hold for the action to be considered.
    #[serde(rename = "if")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::base::schema::Conditions"))]
    conditions: Value,
    /// A fetcher, a fact or a blackboard entry that gives targets. The action is scored for each of them.
    for_each: Option<Name>,
    /// How far the fetcher looks. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    range: f32,
    /// The considerations that are multiplied into the action's score.
    considerations: Vec<ConsiderationDef>,
    /// How long it takes before the action can be chosen again. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    cooldown: f32,
    /// Whether only the first NPC to choose the action for a target does it. Once it has succeeded, nobody does it again.
    first_only: bool,
    /// Which rivals may interrupt the action.
    yields_to: Yield,
    /// The lowest and the highest detail level at which the action is considered.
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
            first_only: false,
            yields_to: Yield::Better,
            detail: [0.0, f32::MAX],
        }
    }
}

/// Which other actions may interrupt a running one.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(super) enum Yield {
    Better,
    HigherPriority,
    None,
}

/// One action of a set, ready to be scored for each of its targets.
pub(super) struct ActionTemplate {
    pub name: Name,
    /// The hash of the set's name and the action's, which identifies the action in cooldowns and saves.
    pub key: FactKey,
    /// The key of the fact which says that an action that is `first_only` has been done to a target.
    pub done_key: FactKey,
    pub plan: Plan,
    pub priority: f32,
    pub conditions: Vec<Condition>,
    /// Finds the action's targets, within `range` metres.
    pub fetch: Option<Fetch>,
    /// The name that content gives for that.
    pub for_each: Name,
    pub range: f32,
    pub considerations: Vec<Consideration>,
    pub cooldown: f32,
    pub first_only: bool,
    pub yields_to: Yield,
    /// The lowest and the highest detail level at which the action is considered.
    pub detail: [f32; 2],
}

/// A named list of actions that utility nodes choose from.
#[derive(Default)]
pub(crate) struct ActionSet {
    pub(super) templates: Vec<ActionTemplate>,
}

impl ActionSet {
    /// Reads the set called `set` from its definition, and reports its mistakes.
    pub fn resolve(set: &Name, definition: &Value, cursor: &SourceCursor) -> Self {
        let mut resolved = Self::default();
        if !definition.is_array() {
            cursor.report(format!("an action set is a list, so write each action under `[[action_sets.{set}]]`"));
            return resolved;
        }
        cursor.each(definition, |template, cursor| resolved.add(set, cursor.parse(template)?, cursor));
        resolved
    }

    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.templates.iter().map(|template| &template.plan)
    }

    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.templates.iter().map(|template| &template.name)
    }

    /// The response curve of every consideration in the set, for the inspector.
    pub fn curves(&self, set: &Name) -> Vec<CurvePlot> {
        let mut curves = Vec::new();
        for template in &self.templates {
            for consideration in &template.considerations {
                curves.push(CurvePlot::of(format!("{set}/{}", template.name).into(), consideration));
            }
        }
        curves
    }

    fn add(&mut self, set: &Name, def: TemplateDef, cursor: &SourceCursor) -> Option<()> {
        let TemplateDef { priority, range, cooldown, first_only, yields_to, detail, .. } = def;
        cursor.check_range("priority", priority, 0.0, 1e6);
        cursor.check_range("range", range, 0.0, 10_000.0);
        cursor.check_range("cooldown", cooldown, 0.0, 1e9);
        if !(detail[0]..=f32::MAX).contains(&detail[1]) {
            cursor.key("detail").report(format!("the range from {} to {} is empty", detail[0], detail[1]));
        }
        let considerations = ConsiderationDef::resolve_all(&def.considerations, &cursor.key("considerations"), 1.0);
        let conditions = cursor.key("if").conditions(&def.conditions);
        let fetch = def.for_each.as_ref().and_then(|name| Fetch::parse(name, &cursor.key("for_each")));
        let node = def.node.or_else(|| cursor.refuse("an action needs `do`"))?;

        let implied = node.as_str().or(["action", "tree"].iter().find_map(|key| node.get(key)?.as_str()));
        let name = def
            .name
            .or(implied.map(Name::from))
            .or_else(|| cursor.refuse("this action needs a `name`"))
            .unwrap_or_default();
        let address = format!("{set}/{name}");
        let key = FactKey::new(&address);
        let done_key = FactKey::new(&format!("{address} is done"));
        let plan = TreeCompiler::plan_at(&node, address, &cursor.key("do"));
        if self.templates.iter().any(|other| other.name == name && !name.is_empty()) {
            cursor.key("name").report(format!("the set already has a `{name}`, so give this one another `name`"));
        }

        self.templates.push(ActionTemplate {
            name,
            key,
            done_key,
            plan,
            priority,
            conditions,
            fetch,
            for_each: def.for_each.unwrap_or_default(),
            range,
            considerations,
            cooldown,
            first_only,
            yields_to,
            detail,
        });
        Some(())
    }
}

impl NamedDefinition for ActionSet {
    const NOUN: &str = "action set";
}
