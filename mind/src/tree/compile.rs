//! From a node as content spells it to a [`Plan`].

use super::arguments::{MAX_PARALLEL, amount, parallel, span, times};
use super::fingerprint::spell;
use super::outline::Caption;
use super::template::{Flat, Kind, Tree};
use crate::action::{Plan, PlanBody, erase};
use crate::actions::HoldSlot;
use crate::utility::Chooser;
use crate::{content::Site, score::Condition};
use greenroom_world::{FactKey, Name, UnknownName};
use std::sync::Arc;
use toml::{Table, Value};

/// Counted with subtrees inlined.
const MAX_NODES: usize = 4096;
const MAX_DEPTH: usize = 32;

/// Arguments that are handed on can double at each level.
const MAX_TEXT: usize = 1 << 20;

/// A node has one of these, unless it is only a condition.
const BODIES: [&str; 11] = [
    "action",
    "sequence",
    "selector",
    "reactive_sequence",
    "reactive_selector",
    "parallel",
    "random",
    "wait",
    "tree",
    "utility",
    "do",
];
/// Any node may have these. They wrap it, with the first outermost.
pub(super) const MODIFIERS: [&str; 10] =
    ["optional", "invert", "if", "cooldown", "while", "timeout", "claim", "interruptible", "repeat", "retry"];

#[derive(Default)]
pub(crate) struct Compiler {
    nodes: Vec<Flat>,
    conditions: Vec<Condition>,
    leaves: Vec<Plan>,
    captions: Vec<Caption>,
    /// Where the root stands in the content. It keeps one tree's cooldowns from another's.
    address: String,
    /// The root and each subtree, for the fingerprint.
    text: String,
    /// The subtrees that are being inlined, outermost first, and their arguments.
    chain: Vec<(Name, Table)>,
    depth: usize,
    is_too_big: bool,
    /// The action sets that its utility nodes choose from.
    pub sets: Vec<Name>,
}

impl Compiler {
    pub fn plan(node: &Value, site: &Site) -> Plan {
        Self::default().compile(node, site.address(), site)
    }

    pub fn named(name: &Name, site: &Site) -> Plan {
        Self::plan(&Table::from_iter([("tree".to_owned(), name.as_str().into())]).into(), site)
    }

    /// With mistakes in the node the plan is of no use, but it is sound.
    pub fn compile(&mut self, node: &Value, address: String, site: &Site) -> Plan {
        (self.address, self.text, self.captions) = (address, String::new(), Vec::new());
        spell(node, &mut self.text);
        self.node(node, site, false);
        let (nodes, leaves) = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.leaves));
        let plan = match (&nodes[..], &leaves[..]) {
            ([_], [only]) => only.clone(),
            _ => {
                let (conditions, captions) = (std::mem::take(&mut self.conditions), std::mem::take(&mut self.captions));
                Plan::new(PlanBody::Tree(Arc::new(Tree::new(nodes, conditions, leaves, captions))))
            }
        };
        Plan { fingerprint: FactKey::new(&self.text), ..plan }
    }

    /// Adds exactly one node and its descendants, whatever is wrong with it.
    fn node(&mut self, node: &Value, site: &Site, is_weighted: bool) {
        let at = self.nodes.len();
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            site.report(format!("nodes are nested more than {MAX_DEPTH} deep here, counting subtrees"));
        } else if at >= MAX_NODES || self.text.len() > MAX_TEXT {
            if !std::mem::replace(&mut self.is_too_big, true) {
                site.report(format!(
                    "the tree has over {MAX_NODES} nodes or a megabyte of text, counting each use of a subtree"
                ));
            }
        } else {
            match node {
                Value::Table(table) => self.table(table.clone(), site, is_weighted),
                Value::String(_) => self.table(Table::from_iter([("action".to_owned(), node.clone())]), site, false),
                other => site.report(format!("a node is a table or an action's name, not {}", other.type_str())),
            }
        }
        self.depth -= 1;
        if self.nodes.len() == at {
            self.add(Kind::Sequence { reactive: false });
        }
    }

    fn table(&mut self, mut table: Table, site: &Site, is_weighted: bool) {
        let (first, weight) = (self.nodes.len(), table.remove("weight"));
        let is_condition = table.contains_key("if");
        let (claims, mut wrappers, mut cooldown) = (table.contains_key("claim"), Vec::new(), None);
        for key in MODIFIERS {
            table.remove(key).and_then(|value| self.modifier(key, &value, &site.key(key), &mut wrappers));
            // One who loses the race for a slot has done nothing, so the cooldown is checked here and started inside the claim.
            if let Some(node @ Flat { kind: Kind::Cooldown { .. }, .. }) =
                self.nodes[first..].last_mut().filter(|_| claims && key == "cooldown")
                && let inner @ Kind::Cooldown { key, .. } =
                    std::mem::replace(&mut node.kind, Kind::Sequence { reactive: false })
            {
                self.add(Kind::Cooled(key));
                cooldown = Some(inner);
            }
            wrappers.extend(cooldown.take_if(|_| key == "claim").map(|inner| self.add(inner)));
        }
        let bodies: Vec<&str> = BODIES.into_iter().filter(|key| table.contains_key(*key)).collect();
        match bodies[..] {
            // An action may have an argument called `tree` or `wait`.
            [body] | [body @ "action", ..] => {
                _ = table.remove(body).and_then(|value| self.body(body, &value, &mut table, site))
            }
            [one, other, ..] => {
                site.key(other).report(format!("a node can't be both `{one}` and `{other}`"));
                table.clear();
            }
            [] if table.is_empty() && !is_condition => {
                site.report(format!("a node needs `if` or one of `{}`", BODIES.join("`, `")))
            }
            [] => {}
        }
        for key in table.keys() {
            site.key(key).known::<()>(Err(UnknownName::new("key", key, BODIES.into_iter().chain(MODIFIERS))));
        }
        // A decorator needs a child, even when the node is only a condition or has a mistake.
        if wrappers.last().is_some_and(|&at| at + 1 == self.nodes.len()) || self.nodes.len() == first {
            self.add(Kind::Sequence { reactive: false });
        }
        wrappers.into_iter().for_each(|at| self.close(at));
        match weight {
            Some(weight) if is_weighted => {
                self.nodes[first].weight = amount(&weight, &site.key("weight")).unwrap_or(0.0)
            }
            Some(_) => site.key("weight").report("only a child of `random` has a weight"),
            None => {}
        }
    }

    fn modifier(&mut self, key: &str, value: &Value, site: &Site, wrappers: &mut Vec<usize>) -> Option<()> {
        let kind = match key {
            "optional" => site.parse::<bool>(value)?.then_some(Kind::Optional)?,
            "invert" => site.parse::<bool>(value)?.then_some(Kind::Invert)?,
            "interruptible" => (!site.parse::<bool>(value)?).then_some(Kind::Shield)?,
            "cooldown" => Kind::Cooldown {
                seconds: amount(value, site)?,
                key: FactKey::new(&format!("{}#{}", self.address, self.nodes.len())),
            },
            "timeout" => Kind::Timeout(amount(value, site)?),
            "repeat" | "retry" => Kind::Loop { times: times(value, site)?, retry: key == "retry" },
            "claim" => return self.claim(value, site, wrappers),
            _ => Kind::Sequence { reactive: key == "while" },
        };
        wrappers.push(self.add(kind));
        if matches!(kind, Kind::Sequence { .. }) {
            self.caption(key);
            site.each(value, |test, site| {
                self.condition(test.as_str().or_else(|| site.refuse("a condition is a string"))?, site)
            });
        }
        Some(())
    }

    /// Holds a slot alongside the node, which starts once the slot is won.
    fn claim(&mut self, object: &Value, site: &Site, wrappers: &mut Vec<usize>) -> Option<()> {
        let object = site.entity(&site.parse::<String>(object)?)?;
        wrappers.push(self.add(Kind::Parallel { succeed: 1, fail: 1 }));
        self.leaf(Plan::action(erase(HoldSlot::new(object))));
        wrappers.push(self.add(Kind::Sequence { reactive: false }));
        let waiting = self.add(Kind::Loop { times: 0, retry: true });
        self.condition("slot", site);
        self.close(waiting);
        Some(())
    }

    /// Takes from `rest` the keys that it understands.
    fn body(&mut self, key: &str, value: &Value, rest: &mut Table, node: &Site) -> Option<()> {
        let site = &node.key(key);
        let kind = match key {
            "action" => {
                let arguments = std::mem::take(rest);
                let spelt: String = arguments.iter().map(|(key, value)| format!(" {key}={value}")).collect();
                let action = super::call::action(site.parse(value)?, arguments, node)?;
                let caption = format!("{}{}", action.name(), spelt.replace('"', ""));
                self.leaf(Plan::action(action));
                self.caption(caption);
                return Some(());
            }
            "utility" => {
                let chooser = Chooser::resolve(value, rest, node)?;
                self.sets.extend(chooser.sets.iter().cloned());
                let caption = chooser.caption();
                self.leaf(Plan::new(PlanBody::Utility(Arc::new(chooser))));
                self.caption(caption);
                return Some(());
            }
            "tree" => return self.subtree(value, rest.remove("with"), node),
            "do" => {
                self.node(value, site, false);
                return Some(());
            }
            "wait" => return span(value, site).map(|seconds| _ = self.add(Kind::Wait(seconds))),
            "random" => Kind::Random,
            "parallel" => parallel(value.as_array().map_or(0, Vec::len), rest, node),
            "sequence" | "reactive_sequence" => Kind::Sequence { reactive: key != "sequence" },
            _ => Kind::Selector { reactive: key != "selector" },
        };
        let children = value.as_array().filter(|children| !children.is_empty());
        let children = children.or_else(|| site.refuse(format!("`{key}` needs a list of one or more nodes")))?;
        let at = self.add(kind);
        for (number, child) in
            children.iter().enumerate().take(if key == "parallel" { MAX_PARALLEL } else { usize::MAX })
        {
            if !self.is_too_big {
                self.node(child, &site.index(number), key == "random");
            }
        }
        self.close(at);
        if key == "random" && children.iter().all(|child| child.get("weight").and_then(Value::as_integer) == Some(0)) {
            site.report("every weight is 0, so no child can be drawn");
        }
        Some(())
    }

    fn subtree(&mut self, name: &Value, arguments: Option<Value>, node: &Site) -> Option<()> {
        let (site, name) = (node.key("tree"), node.key("tree").parse::<Name>(name)?);
        let source = site.known(site.known.tree_source(&name))?;
        let arguments = arguments.map_or(Some(Table::new()), |arguments| node.key("with").parse(&arguments))?;
        // With other arguments it needn't go on for ever, and if it does, the limit on depth stops it.
        if let Some(first) = self.chain.iter().position(|(outer, given)| (outer, given) == (&name, &arguments)) {
            let cycle: Vec<&str> = self.chain[first..].iter().map(|(outer, _)| outer.as_str()).collect();
            return site.refuse(format!("a tree can't hold itself: {} -> {name}", cycle.join(" -> ")));
        }
        let definition = node.elsewhere(source.file, "trees", &name);
        let (root, problems) = (source.expand(&arguments, &node.key("with"), &definition), node.problem_count());
        spell(&root, &mut self.text);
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

    fn condition(&mut self, text: &str, site: &Site) -> Option<()> {
        let condition = Condition::parse(text, site)?;
        if self.nodes.len() >= 2 * MAX_NODES {
            return site.refuse(format!("the tree has over {MAX_NODES} nodes"));
        }
        self.add(Kind::Condition(self.conditions.len() as u16));
        self.conditions.push(condition);
        self.caption(text.trim());
        Some(())
    }

    fn leaf(&mut self, plan: Plan) {
        self.add(Kind::Leaf(self.leaves.len() as u16));
        self.leaves.push(Plan { tree: self.chain.last().map(|(name, _)| name.clone()), ..plan });
    }

    fn add(&mut self, kind: Kind) -> usize {
        let at = self.nodes.len();
        self.nodes.push(Flat { kind, end: at as u16 + 1, cell: 0, slots: [0; 2], is_pure: false, weight: 1.0 });
        self.captions.push(Caption::default());
        at
    }

    /// For the node that has just been added.
    fn caption(&mut self, text: impl Into<Name>) {
        if let Some(last) = self.captions.last_mut() {
            last.text = Some(text.into());
        }
    }

    fn close(&mut self, at: usize) {
        self.nodes[at].end = self.nodes.len() as u16;
    }
}
