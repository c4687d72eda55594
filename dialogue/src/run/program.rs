//! A database joined to the game's code, with tables that find a node's functions without looking up their names.

use super::bindings::{Bindings, BoundAction, ConditionFn, Hook, Settings};
use crate::database::{Database, NodeKind, NodeRef};
use crate::error::Problem;
use crate::wire::reserved;
use greenroom_diagnostics::suggest;
use std::{collections::BTreeMap, fmt, sync::Arc};

/// A [`Database`] joined to [`Bindings`], which is all that a conversation needs. It never changes, and is cheap to clone.
pub struct Program<G>(Arc<ProgramInner<G>>);

struct ProgramInner<G> {
    database: Database,
    bindings: Bindings<G>,
    conditions: JumpTable<BoundCondition<G>>,
    actions: JumpTable<BoundAction<G>>,
    warnings: Vec<Problem>,
}

struct BoundCondition<G> {
    test: Arc<ConditionFn<G>>,
    /// The answer that lets the conversation in. It is `false` for `not NAME`.
    expected: bool,
}

/// The functions of every node. Those of the node at index `n` are `items[starts[n]..starts[n + 1]]`.
struct JumpTable<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

/// The two kinds of code that a node can have.
#[derive(Clone, Copy)]
enum CodeKind {
    Condition,
    Action,
}

impl<G> Bindings<G> {
    /// Joins the bindings to a database. Read the program's [warnings](Program::warnings): a condition that isn't bound
    /// passes, and such an action does nothing.
    pub fn bind(&self, database: &Database) -> Program<G> {
        let mut warnings = Vec::new();
        let find_condition = |hook: &Hook| self.find_condition(hook);
        let conditions = JumpTable::new(database, CodeKind::Condition, &self.conditions, find_condition, &mut warnings);
        let find_action = |hook: &Hook| self.actions.get(hook).cloned();
        let actions = JumpTable::new(database, CodeKind::Action, &self.actions, find_action, &mut warnings);
        let inner = ProgramInner { database: database.clone(), bindings: self.clone(), conditions, actions, warnings };
        Program(Arc::new(inner))
    }

    /// Finds the condition that is bound to `hook`. Failing that, `not NAME` is the opposite of the one bound to `NAME`.
    fn find_condition(&self, hook: &Hook) -> Option<BoundCondition<G>> {
        if let Some(test) = self.conditions.get(hook) {
            return Some(BoundCondition { test: test.clone(), expected: true });
        }
        let Hook::Name(name) = hook else { return None };
        let opposite = Hook::from(name.strip_prefix("not ")?.trim());
        Some(BoundCondition { test: self.conditions.get(&opposite)?.clone(), expected: false })
    }
}

impl<G> Program<G> {
    /// The dialogue that the program runs.
    pub fn database(&self) -> &Database {
        &self.0.database
    }

    /// Lists each condition and action that isn't bound, and each binding to a node that would never call it.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    /// Joins the same code to other dialogue, such as [another locale](Database::with_locale) or
    /// [a new export](Database::reloaded). A running conversation changes over when it is next polled with the result.
    #[must_use]
    pub fn with_database(&self, database: &Database) -> Self {
        self.0.bindings.bind(database)
    }

    pub(super) fn settings(&self) -> Settings {
        self.0.bindings.settings
    }

    pub(super) fn conditions_hold(&self, game: &G, node: NodeRef) -> bool {
        self.0.conditions.of(node).iter().all(|condition| (condition.test)(game, node) == condition.expected)
    }

    /// Returns the actions to run at a node. A root's actions never run.
    pub(crate) fn actions(&self, node: NodeRef) -> &[BoundAction<G>] {
        if node.kind() == NodeKind::Root { &[] } else { self.0.actions.of(node) }
    }
}

impl CodeKind {
    /// The name of the properties that hold such code, which is also the word for it in a warning.
    fn name(self) -> &'static str {
        match self {
            Self::Condition => reserved::CONDITION,
            Self::Action => reserved::ACTION,
        }
    }

    fn is_at(self, node: NodeRef) -> bool {
        match self {
            Self::Condition => node.has_condition(),
            Self::Action => node.has_action(),
        }
    }
}

impl<T> JumpTable<T> {
    /// Looks up one `kind` of code for every node with `find`. The keys of `bound` are all the hooks that have code.
    fn new<B>(
        database: &Database,
        kind: CodeKind,
        bound: &BTreeMap<Hook, B>,
        find: impl Fn(&Hook) -> Option<T>,
        warnings: &mut Vec<Problem>,
    ) -> Self {
        let what = kind.name();
        let bound_names =
            || bound.keys().filter_map(|hook| if let Hook::Name(name) = hook { Some(name) } else { None });
        // Many nodes may use one unbound name, and its suggestion is worked out only once.
        let mut suggestions = BTreeMap::new();
        let mut starts = Vec::new();
        let mut items = Vec::new();
        for node in database.nodes() {
            starts.push(items.len() as u32);
            if !kind.is_at(node) {
                continue;
            }
            if let Some(item) = find(&Hook::Node(node.id())) {
                items.push(item);
                continue;
            }
            if node.string_properties(what).next().is_none() {
                warnings.push(node.problem(None, &format!("its {what} is not bound")));
            }
            for name in node.string_properties(what) {
                if let Some(item) = find(&Hook::from(name)) {
                    items.push(item);
                } else {
                    let problem = node.problem(Some(name), &format!("the {what} `{name}` is not bound"));
                    let help = suggestions.entry(name).or_insert_with(|| suggest(name, bound_names()));
                    warnings.push(problem.with_help(Some(help.clone())));
                }
            }
        }
        starts.push(items.len() as u32);
        warnings.extend(bound.keys().filter_map(|hook| unused_binding(database, kind, hook)));
        Self { starts, items }
    }

    #[inline]
    fn of(&self, node: NodeRef) -> &[T] {
        &self.items[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
}

/// Returns a warning if `hook` is the id of a node that would never call this `kind` of code.
fn unused_binding(database: &Database, kind: CodeKind, hook: &Hook) -> Option<Problem> {
    let Hook::Node(id) = *hook else { return None };
    let reason = match database.node(id) {
        Some(node) if kind.is_at(node) => return None,
        Some(_) => format!("has no {}", kind.name()),
        None => "doesn't exist".to_owned(),
    };
    Some(Problem::in_file(database.file(), format!("code is bound to node {id}, which {reason}")))
}

impl<G> Clone for Program<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<G> fmt::Debug for Program<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program").field("database", self.database()).field("bindings", &self.0.bindings).finish()
    }
}
