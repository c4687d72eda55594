//! Compiles a node, as content spells it, into a [`Plan`].

use super::arguments::{MAX_PARALLEL, parse_amount, parse_interval, parse_parallel, parse_times};
use super::call::make_action;
use super::claims::{implied_claims, parse_claims};
use super::fingerprint::append_canonical;
use super::flat::{FlatNode, NodeKind, Tree};
use super::outline::Caption;
use super::source::TreeSource;
use crate::actions::HoldSlot;
use crate::definitions::{Behaviour, SourceCursor};
use crate::eval::{Condition, Situation};
use crate::task::{BrainDef, BrainLoader, Plan, erase};
use greenroom_world::{FactKey, Name, UnknownName};
use toml::{Table, Value};

/// The most nodes in a tree, counted with its subtrees inlined.
const MAX_NODES: usize = 4096;
/// How deep nodes may be nested, counting through subtrees.
const MAX_DEPTH: usize = 32;

/// The most bytes of text in a tree. The limit is needed because arguments that subtrees hand on can double at each level.
const MAX_TEXT: usize = 1 << 20;

/// The keys that say what a node does. A node has one of these or the name of a brain, unless it is only a condition.
pub(crate) const BODIES: [&str; 10] = [
    "action",
    "sequence",
    "selector",
    "reactive_sequence",
    "reactive_selector",
    "parallel",
    "random",
    "wait",
    "tree",
    "do",
];
/// The keys that any node may have. Each wraps the node in a decorator, with the first in this list outermost.
pub(crate) const MODIFIERS: [&str; 10] =
    ["optional", "invert", "if", "cooldown", "while", "timeout", "claim", "interruptible", "repeat", "retry"];

/// Whether nodes have a key of this name already, so that no brain can be called that.
pub(crate) fn is_reserved_key(name: &str) -> bool {
    BODIES.contains(&name) || MODIFIERS.contains(&name) || ["weight", "params"].contains(&name)
}

/// Every key that says what a node does, with the brains before `do`.
fn body_keys(content: &Behaviour) -> impl Iterator<Item = &str> {
    let (built_in, last) = BODIES.split_at(BODIES.len() - 1);
    let brains = content.actions().brains.keys().map(Name::as_str).filter(|name| !is_reserved_key(name));
    built_in.iter().copied().chain(brains).chain(last.iter().copied())
}

/// Builds the flat arrays of one [`Tree`], and reports each mistake in its nodes.
#[derive(Default)]
pub(crate) struct TreeCompiler {
    nodes: Vec<FlatNode>,
    conditions: Vec<Condition>,
    leaves: Vec<Plan>,
    captions: Vec<Caption>,
    /// Where the root stands in the content. It keeps one tree's cooldowns from another's.
    address: String,
    /// The canonical text of the root and of each subtree, which the fingerprint is a hash of.
    text: String,
    /// The subtrees that are being inlined, outermost first, and their arguments.
    chain: Vec<(Name, Table)>,
    depth: usize,
    /// Whether a limit on size has been passed, so that it is reported only once.
    is_too_big: bool,
}

impl TreeCompiler {
    /// Compiles the node that `cursor` points at.
    pub fn plan(node: &Value, cursor: &SourceCursor) -> Plan {
        Self::plan_at(node, cursor.address(), cursor)
    }

    /// Compiles the content's tree with this name.
    pub fn named(name: &Name, cursor: &SourceCursor) -> Plan {
        Self::plan(&Table::from_iter([("tree".to_owned(), name.as_str().into())]).into(), cursor)
    }

    /// Compiles a node whose cooldowns are kept under `address`. If the node has mistakes, the plan is of no use but is sound.
    pub fn plan_at(node: &Value, address: String, cursor: &SourceCursor) -> Plan {
        Self { address, ..Self::default() }.compile(node, cursor)
    }

    fn compile(&mut self, node: &Value, cursor: &SourceCursor) -> Plan {
        let text_start = self.text.len();
        append_canonical(node, &mut self.text);
        self.node(node, cursor, false);
        let nodes = std::mem::take(&mut self.nodes);
        let leaves = std::mem::take(&mut self.leaves);
        // A tree that is a single leaf needs no brain, so that leaf's plan is used as it is.
        let mut plan = match (&nodes[..], &leaves[..]) {
            ([_], [only]) => only.clone(),
            _ => {
                let conditions = std::mem::take(&mut self.conditions);
                Plan::brain(Tree::new(nodes, conditions, leaves, std::mem::take(&mut self.captions)), None)
            }
        };
        plan.fingerprint = FactKey::new(&self.text[text_start..]);
        plan
    }

    /// Compiles a node inside a brain, as a plan of its own. It counts towards this tree's depth, size and fingerprint.
    fn inner_plan(&mut self, node: &Value, cursor: &SourceCursor) -> Plan {
        let mut inner = Self {
            address: format!("{}#{}", self.address, cursor.address()),
            text: std::mem::take(&mut self.text),
            chain: self.chain.clone(),
            depth: self.depth,
            is_too_big: self.is_too_big,
            ..Self::default()
        };
        let plan = inner.compile(node, cursor);
        self.text = inner.text;
        self.is_too_big = inner.is_too_big;
        plan
    }

    /// Adds a leaf for a brain of a registered kind, which `load` reads from the node's `keys`.
    fn brain(&mut self, load: &BrainLoader, keys: &mut Table, node: &SourceCursor) -> Option<()> {
        let compile = &mut |inner: &Value, cursor: &SourceCursor| self.inner_plan(inner, cursor);
        let plan = BrainDef::read(keys, node, compile, &MODIFIERS, |def| load(def))?;
        let caption = plan.caption().unwrap_or_default();
        self.leaf(plan);
        self.caption(caption);
        Some(())
    }

    /// Adds exactly one node and its descendants, whatever is wrong with it.
    fn node(&mut self, node: &Value, cursor: &SourceCursor, is_weighted: bool) {
        let index = self.nodes.len();
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            cursor.report(format!("nodes are nested more than {MAX_DEPTH} deep here, counting subtrees"));
        } else if index >= MAX_NODES || self.text.len() > MAX_TEXT {
            if !self.is_too_big {
                self.is_too_big = true;
                cursor.report(format!(
                    "the tree has over {MAX_NODES} nodes or a megabyte of text, counting each use of a subtree"
                ));
            }
        } else {
            match node {
                Value::Table(table) => self.table(table.clone(), cursor, is_weighted),
                Value::String(_) => self.table(Table::from_iter([("action".to_owned(), node.clone())]), cursor, false),
                other => cursor.report(format!("a node is a table or an action's name, not {}", other.type_str())),
            }
        }
        self.depth -= 1;
        if self.nodes.len() == index {
            self.add(NodeKind::Sequence { reactive: false });
        }
    }

    /// Adds a node that is written as a table: first its decorators, and then its body.
    fn table(&mut self, mut table: Table, cursor: &SourceCursor, is_weighted: bool) {
        let first = self.nodes.len();
        let weight = table.remove("weight");
        let is_condition = table.contains_key("if");
        if let Some(claims) = implied_claims(&table, cursor) {
            append_canonical(&claims, &mut self.text);
            table.insert("claim".to_owned(), claims);
        }
        let wrappers = self.modifiers(&mut table, cursor);
        let bodies: Vec<&str> = body_keys(cursor.content).filter(|key| table.contains_key(*key)).collect();
        match bodies[..] {
            [kind] if !BODIES.contains(&kind) => {
                self.brain(&cursor.content.actions().brains[kind], &mut table, cursor);
            }
            // An action may have an argument called `tree` or `wait`.
            [body] | [body @ "action", ..] => {
                if let Some(value) = table.remove(body) {
                    self.body(body, &value, &mut table, cursor);
                }
            }
            [one, other, ..] => {
                cursor.key(other).report(format!("a node can't be both `{one}` and `{other}`"));
                table.clear();
            }
            [] if table.is_empty() && !is_condition => cursor.report(format!(
                "a node needs `if` or one of `{}`",
                Vec::from_iter(body_keys(cursor.content)).join("`, `")
            )),
            [] => {}
        }
        for key in table.keys() {
            cursor.key(key).or_report::<()>(Err(UnknownName::new(
                "key",
                key,
                body_keys(cursor.content).chain(MODIFIERS),
            )));
        }
        // A decorator needs a child, even when the node is only a condition or has a mistake.
        if wrappers.last().is_some_and(|&index| index + 1 == self.nodes.len()) || self.nodes.len() == first {
            self.add(NodeKind::Sequence { reactive: false });
        }
        for wrapper in wrappers {
            self.close(wrapper);
        }
        match weight {
            Some(weight) if is_weighted => {
                self.nodes[first].weight = parse_amount(&weight, &cursor.key("weight")).unwrap_or(0.0)
            }
            Some(_) => cursor.key("weight").report("only a child of `random` has a weight"),
            None => {}
        }
    }

    /// Removes the [`MODIFIERS`] from `table` and adds their decorators. Returns the nodes to close once the body is added.
    fn modifiers(&mut self, table: &mut Table, cursor: &SourceCursor) -> Vec<usize> {
        let first = self.nodes.len();
        let has_claim = table.contains_key("claim");
        let mut wrappers = Vec::new();
        let mut deferred_cooldown = None;
        for key in MODIFIERS {
            if let Some(value) = table.remove(key) {
                self.modifier(key, &value, &cursor.key(key), &mut wrappers);
            }
            // An NPC that loses the race for a slot has done nothing. So with a claim, the cooldown is only checked here, and
            // the decorator that starts it moves inside the claim.
            if has_claim
                && key == "cooldown"
                && let Some(node) = self.nodes[first..].last_mut()
                && let NodeKind::Cooldown { key: cooldown_key, .. } = node.kind
            {
                deferred_cooldown = Some(node.kind);
                node.kind = NodeKind::Sequence { reactive: false };
                self.add(NodeKind::CooldownReady(cooldown_key));
            }
            if key == "claim"
                && let Some(cooldown) = deferred_cooldown.take()
            {
                wrappers.push(self.add(cooldown));
            }
        }
        wrappers
    }

    /// Adds the decorator for one modifier to the tree and to `wrappers`, unless its value turns it off or is a mistake.
    fn modifier(&mut self, key: &str, value: &Value, cursor: &SourceCursor, wrappers: &mut Vec<usize>) -> Option<()> {
        let kind = match key {
            "optional" => cursor.parse::<bool>(value)?.then_some(NodeKind::Optional)?,
            "invert" => cursor.parse::<bool>(value)?.then_some(NodeKind::Invert)?,
            "interruptible" => (!cursor.parse::<bool>(value)?).then_some(NodeKind::Uninterruptible)?,
            "cooldown" => NodeKind::Cooldown {
                seconds: parse_amount(value, cursor)?,
                key: FactKey::new(&format!("{}#{}", self.address, self.nodes.len())),
            },
            "timeout" => NodeKind::Timeout(parse_amount(value, cursor)?),
            "repeat" | "retry" => NodeKind::Loop { times: parse_times(value, cursor)?, retry: key == "retry" },
            "claim" => return self.claim(value, cursor, wrappers),
            _ => NodeKind::Sequence { reactive: key == "while" },
        };
        wrappers.push(self.add(kind));
        if matches!(kind, NodeKind::Sequence { .. }) {
            self.caption(key);
            cursor.each(value, |test, cursor| {
                self.condition(test.as_str().or_else(|| cursor.refuse("a condition is a string"))?, cursor)
            });
        }
        Some(())
    }

    /// Holds slots and counts alongside the node, which starts once they are won.
    fn claim(&mut self, claims: &Value, cursor: &SourceCursor, wrappers: &mut Vec<usize>) -> Option<()> {
        let (hold, is_won) = match claims.as_str() {
            Some(object) => (erase(HoldSlot::new(cursor.entity(object)?)), Condition::parse("slot", cursor)?),
            None => {
                let is_won = |situation: &Situation| {
                    situation.state().is_some_and(|it| it.task_state.claims.holds_last_set(situation.turn))
                };
                (erase(parse_claims(claims, cursor)), Condition::from_fn("claims are held", is_won))
            }
        };
        wrappers.push(self.add(NodeKind::Parallel { succeed: 1, fail: 1 }));
        self.leaf(Plan::action(hold));
        wrappers.push(self.add(NodeKind::Sequence { reactive: false }));
        let waiting = self.add(NodeKind::Loop { times: 0, retry: true });
        self.add_condition(is_won, cursor);
        self.close(waiting);
        Some(())
    }

    /// Adds what the node does, which `key` names. It removes from `rest` the other keys that belong to that kind of node.
    fn body(&mut self, key: &str, value: &Value, rest: &mut Table, node: &SourceCursor) -> Option<()> {
        let cursor = &node.key(key);
        let kind = match key {
            "action" => {
                let arguments = std::mem::take(rest);
                let arguments_text: String = arguments.iter().map(|(key, value)| format!(" {key}={value}")).collect();
                let action = make_action(cursor.parse(value)?, arguments, node)?;
                let caption = format!("{}{}", action.name(), arguments_text.replace('"', ""));
                let mut plan = Plan::action(action);
                plan.text = Some(caption.as_str().into());
                self.leaf(plan);
                self.caption(caption);
                return Some(());
            }
            "tree" => return self.subtree(value, rest.remove("with"), node),
            "do" => {
                self.node(value, cursor, false);
                return Some(());
            }
            "wait" if value.is_str() => {
                let wait =
                    make_action("wait".into(), Table::from_iter([("seconds".to_owned(), value.clone())]), cursor)?;
                self.leaf(Plan::action(wait));
                self.caption(format!("wait {value}"));
                return Some(());
            }
            "wait" => {
                self.add(NodeKind::Wait(parse_interval(value, cursor)?));
                return Some(());
            }
            "random" => NodeKind::Random,
            "parallel" => parse_parallel(value.as_array().map_or(0, Vec::len), rest, node),
            "sequence" | "reactive_sequence" => NodeKind::Sequence { reactive: key != "sequence" },
            _ => NodeKind::Selector { reactive: key != "selector" },
        };
        let children = value.as_array().filter(|children| !children.is_empty());
        let children = children.or_else(|| cursor.refuse(format!("`{key}` needs a list of one or more nodes")))?;
        let index = self.add(kind);
        let limit = if key == "parallel" { MAX_PARALLEL } else { usize::MAX };
        for (number, child) in children.iter().enumerate().take(limit) {
            if !self.is_too_big {
                self.node(child, &cursor.index(number), key == "random");
            }
        }
        self.close(index);
        if key == "random" && children.iter().all(|child| child.get("weight").and_then(Value::as_integer) == Some(0)) {
            cursor.report("every weight is 0, so no child can be drawn");
        }
        Some(())
    }

    /// Inlines the content's tree with this name, with its parameters replaced by `arguments`.
    fn subtree(&mut self, name: &Value, arguments: Option<Value>, node: &SourceCursor) -> Option<()> {
        let cursor = node.key("tree");
        let name = cursor.parse::<Name>(name)?;
        let source = cursor.or_report(cursor.content.find::<TreeSource>(&name))?;
        let arguments = arguments.map_or(Some(Table::new()), |arguments| node.key("with").parse(&arguments))?;
        // A tree may hold itself with other arguments, since that needn't go on for ever. If it does, the limit on depth stops it.
        if let Some(first) = self.chain.iter().position(|(outer, given)| (outer, given) == (&name, &arguments)) {
            let cycle: Vec<&str> = self.chain[first..].iter().map(|(outer, _)| outer.as_str()).collect();
            return cursor.refuse(format!("a tree can't hold itself: {} -> {name}", cycle.join(" -> ")));
        }
        let definition = node.elsewhere(source.file, "trees", &name);
        let root = source.expand(&arguments, &node.key("with"), &definition);
        let problems = node.problem_count();
        append_canonical(&root, &mut self.text);
        self.chain.push((name.clone(), arguments));
        let first = self.nodes.len();
        self.node(&root, &definition, false);
        let inner = &mut self.captions[first].trees;
        *inner = if inner.is_empty() { name } else { format!("{name} › {inner}").into() };
        if let Some((name, _)) =
            self.chain.pop().filter(|(_, given)| !given.is_empty() && node.problem_count() > problems)
        {
            node.key("with").report(format!("`{name}` has a mistake when it is given these arguments"));
        }
        Some(())
    }

    fn condition(&mut self, text: &str, cursor: &SourceCursor) -> Option<()> {
        self.add_condition(Condition::parse(text, cursor)?, cursor)
    }

    fn add_condition(&mut self, condition: Condition, cursor: &SourceCursor) -> Option<()> {
        if self.nodes.len() >= 2 * MAX_NODES {
            return cursor.refuse(format!("the tree has over {MAX_NODES} nodes"));
        }
        self.add(NodeKind::Condition(self.conditions.len() as u16));
        self.caption(condition.text.clone());
        self.conditions.push(condition);
        Some(())
    }

    fn leaf(&mut self, mut plan: Plan) {
        self.add(NodeKind::Leaf(self.leaves.len() as u16));
        plan.tree = self.chain.last().map(|(name, _)| name.clone());
        self.leaves.push(plan);
    }

    /// Appends a node with no children, and returns its index.
    fn add(&mut self, kind: NodeKind) -> usize {
        let index = self.nodes.len();
        self.nodes.push(FlatNode {
            kind,
            end: index as u16 + 1,
            cell: 0,
            slots: [0; 2],
            is_pure: false,
            is_unwatched: false,
            weight: 1.0,
        });
        self.captions.push(Caption::default());
        index
    }

    /// Sets the caption of the node that has just been added.
    fn caption(&mut self, text: impl Into<Name>) {
        if let Some(last) = self.captions.last_mut() {
            last.text = Some(text.into());
        }
    }

    /// Ends a node, so that all that has been added since is under it.
    fn close(&mut self, index: usize) {
        self.nodes[index].end = self.nodes.len() as u16;
    }
}
