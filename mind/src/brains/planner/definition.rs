//! A planner's goals and steps, as content spells them and as they are used.

use crate::base::EntryKind;
use crate::brains::tree::TreeCompiler;
use crate::definitions::{ConsiderationDef, NamedDefinition, SourceCursor};
use crate::eval::{Amount, Assignment, Condition, Consideration, Fetch};
use crate::task::Plan;
use greenroom_world::{FactKey, Name};
use serde::Deserialize;
use toml::Value;

/// A planner as content spells it. `docs/planning.md` gives units and ranges.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct PlannerDef {
    /// What an NPC may want.
    goals: Vec<GoalDef>,
    /// What it can do to get there.
    steps: Vec<PlanStepDef>,
}

/// Something that an NPC may want.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct GoalDef {
    /// The goal's name in the trace.
    name: Name,
    /// The conditions that a plan has to bring about.
    #[cfg_attr(feature = "schema", schemars(with = "crate::base::schema::Conditions"))]
    wants: Value,
    /// The conditions that must all hold for the goal to be considered.
    #[serde(rename = "if")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    conditions: Option<Value>,
    /// The factor on the goal's score, 1 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1_000_000)))]
    priority: Option<f32>,
    /// The considerations that are multiplied into the goal's score.
    #[serde(default)]
    considerations: Vec<ConsiderationDef>,
    /// A fetcher, a fact or a blackboard entry that gives targets. The goal is scored for each of them.
    for_each: Option<Name>,
    /// How far the fetcher looks. Metres, 30 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    range: Option<f32>,
}

/// Something that an NPC can do as part of a plan.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct PlanStepDef {
    /// The step's name in the trace.
    name: Name,
    /// The conditions that must all hold now for the step to be planned with.
    #[serde(rename = "if")]
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    conditions: Option<Value>,
    /// The conditions that must hold before the step.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Conditions>"))]
    needs: Option<Value>,
    /// The changes to facts that are made when the step succeeds, such as `iron -= 2`.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Names>"))]
    effects: Option<Value>,
    /// The changes that the plan counts on, but that the step's node or the game brings about.
    #[cfg_attr(feature = "schema", schemars(with = "Option<crate::base::schema::Names>"))]
    expects: Option<Value>,
    /// What the step costs, 1 by default.
    cost: Option<Amount>,
    /// What the NPC does.
    #[serde(rename = "do")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::base::schema::Node"))]
    node: Value,
    /// A fetcher, a fact or a blackboard entry that gives the step's targets.
    for_each: Option<Name>,
    /// How far the fetcher looks. Metres, 30 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 10_000)))]
    range: Option<f32>,
    /// How many of the nearest targets are planned with, 2 by default.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 64)))]
    targets: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Planner {
    pub(super) goals: Vec<GoalTemplate>,
    pub(super) steps: Vec<StepTemplate>,
}

/// What goals and steps have in common: a name, and a way to find targets.
pub(super) struct Header {
    pub name: Name,
    /// The hash of the planner's name and its own, which identifies it in cooldowns.
    pub key: FactKey,
    pub fetch: Option<Fetch>,
    /// The name that content gives for the fetcher.
    pub for_each: Name,
    pub range: f32,
}

pub(super) struct GoalTemplate {
    pub header: Header,
    /// The key of the cooldown which says that the last search for the goal found no plan.
    pub failure_key: FactKey,
    pub wants: Vec<Condition>,
    pub conditions: Vec<Condition>,
    pub priority: f32,
    pub considerations: Vec<Consideration>,
}

pub(super) struct StepTemplate {
    pub header: Header,
    pub conditions: Vec<Condition>,
    pub needs: Vec<Condition>,
    pub effects: Vec<Assignment>,
    pub expects: Vec<Assignment>,
    pub cost: Amount,
    pub plan: Plan,
    pub targets: usize,
}

impl Planner {
    /// Reads the planner called `name`, and reports its mistakes.
    pub fn resolve(name: &Name, definition: &Value, cursor: &SourceCursor) -> Self {
        let def: PlannerDef = cursor.parse(definition).unwrap_or_default();
        let mut planner = Self::default();
        for (index, goal) in def.goals.into_iter().enumerate() {
            let cursor = cursor.key("goals").index(index);
            check_unique(&goal.name, planner.goals.iter().map(|other| &other.header), &cursor);
            planner.goals.push(goal.resolve(name, &cursor));
        }
        for (index, step) in def.steps.into_iter().enumerate() {
            let cursor = cursor.key("steps").index(index);
            check_unique(&step.name, planner.steps.iter().map(|other| &other.header), &cursor);
            planner.steps.push(step.resolve(name, &cursor));
        }
        planner
    }

    /// The names of its goals and its steps.
    pub fn names(&self) -> impl Iterator<Item = &Name> {
        self.goals.iter().map(|goal| &goal.header.name).chain(self.steps.iter().map(|step| &step.header.name))
    }

    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.steps.iter().map(|step| &step.plan)
    }
}

impl Header {
    fn new(address: &str, name: Name, for_each: Option<Name>, range: Option<f32>, cursor: &SourceCursor) -> Self {
        let range = range.unwrap_or(30.0);
        cursor.check_range("range", range, 0.0, 10_000.0);
        let fetch = for_each.as_ref().and_then(|name| Fetch::parse(name, &cursor.key("for_each")));
        Self { name, key: FactKey::new(address), fetch, for_each: for_each.unwrap_or_default(), range }
    }
}

impl GoalDef {
    fn resolve(self, planner: &Name, cursor: &SourceCursor) -> GoalTemplate {
        let priority = self.priority.unwrap_or(1.0);
        cursor.check_range("priority", priority, 0.0, 1e6);
        if self.wants.as_array().is_some_and(Vec::is_empty) {
            cursor.key("wants").report("a goal that wants nothing is always met");
        }
        let address = format!("planners/{planner}/goals/{}", self.name);
        GoalTemplate {
            header: Header::new(&address, self.name, self.for_each, self.range, cursor),
            failure_key: FactKey::new(&format!("{address} had no plan")),
            wants: cursor.key("wants").conditions(&self.wants),
            conditions: self.conditions.map(|tests| cursor.key("if").conditions(&tests)).unwrap_or_default(),
            priority,
            considerations: ConsiderationDef::resolve_all(&self.considerations, &cursor.key("considerations"), 1.0),
        }
    }
}

impl PlanStepDef {
    fn resolve(self, planner: &Name, cursor: &SourceCursor) -> StepTemplate {
        let targets = self.targets.unwrap_or(2);
        cursor.check_range("targets", targets, 1, 64);
        let cost = self.cost.unwrap_or(1.0.into());
        if let Err(message) = cost.check(cursor.content, "cost", [0.0, f32::MAX]) {
            cursor.key("cost").report(message);
        }
        if self.effects.is_none() && self.expects.is_none() {
            cursor.report(format!("`{}` needs `effects` or `expects`, or no plan has a use for it", self.name));
        }
        let address = format!("planners/{planner}/steps/{}", self.name);
        StepTemplate {
            header: Header::new(&address, self.name, self.for_each, self.range, cursor),
            conditions: self.conditions.map(|tests| cursor.key("if").conditions(&tests)).unwrap_or_default(),
            needs: self.needs.map(|needs| cursor.key("needs").conditions(&needs)).unwrap_or_default(),
            effects: read_changes(self.effects, Assignment::parse, &cursor.key("effects")),
            expects: read_changes(self.expects, Assignment::parse_expected, &cursor.key("expects")),
            cost,
            plan: TreeCompiler::plan_at(&self.node, address, &cursor.key("do")),
            targets,
        }
    }
}

impl StepTemplate {
    /// All the changes that a plan counts on.
    pub fn changes(&self) -> impl Iterator<Item = &Assignment> {
        self.effects.iter().chain(&self.expects)
    }
}

fn read_changes(
    list: Option<Value>,
    parse: fn(&str, &SourceCursor) -> Option<Assignment>,
    cursor: &SourceCursor,
) -> Vec<Assignment> {
    let read = |text: &Value, cursor: &SourceCursor| {
        let change = parse(&cursor.parse::<String>(text)?, cursor)?;
        match change.value.kind() {
            EntryKind::NUMBER | EntryKind::FLAG => Some(change),
            kind => cursor.refuse(format!("`{}` is {kind}, and a plan is over flags and numbers", change.place.text)),
        }
    };
    list.map(|list| cursor.each(&list, read)).unwrap_or_default()
}

fn check_unique<'a>(name: &Name, mut others: impl Iterator<Item = &'a Header>, cursor: &SourceCursor) {
    if others.any(|other| other.name == *name) {
        cursor.key("name").report(format!("the planner already has a `{name}`, so give this one another `name`"));
    }
}

impl NamedDefinition for Planner {
    const NOUN: &str = "planner";
}
