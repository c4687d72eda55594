//! A database with the game's code in jump tables.

use super::bindings::{Act, Test};
use crate::error::suggest;
use crate::{Bindings, Conversation, ConversationId, Database, Hook, NodeKind, NodeRef, Problem, Result, Saved};
use std::{collections::BTreeMap, fmt, sync::Arc};

/// How conversations run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Whether a lone way on is taken without a menu. On by default, because the editor gives every line a label.
    pub prevent_single_node_choices: bool,
    /// How many more nodes than it has a conversation may pass between two menus. 10,000 by default.
    pub step_limit: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { prevent_single_node_choices: true, step_limit: 10_000 }
    }
}

/// A [`Database`] joined to [`Bindings`], which is all that a conversation needs. It never changes, and is cheap to clone.
pub struct Program<G>(Arc<Parts<G>>);

struct Parts<G> {
    database: Database,
    bindings: Bindings<G>,
    /// Each with the answer that lets the conversation in.
    conditions: JumpTable<(Test<G>, bool)>,
    actions: JumpTable<Act<G>>,
    warnings: Vec<Problem>,
}

/// The functions of the node at position `n` are `items[starts[n]..starts[n + 1]]`.
struct JumpTable<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<G> Bindings<G> {
    /// Builds the jump tables. Read the program's [warnings](Program::warnings): a condition that isn't bound passes, and
    /// such an action does nothing.
    pub fn bind(&self, database: &Database) -> Program<G> {
        let mut warnings = Vec::new();
        let test = |hook: &Hook| {
            let opposite = || match hook {
                Hook::Name(name) => self.conditions.get(&name.strip_prefix("not ")?.trim().into()),
                Hook::Node(_) => None,
            };
            self.conditions.get(hook).map(|it| (it.clone(), true)).or_else(|| Some((opposite()?.clone(), false)))
        };
        let (guarded, acting) = (|it: NodeRef| it.has_condition(), |it: NodeRef| it.has_action());
        let conditions = JumpTable::new(database, "condition", &self.conditions, guarded, test, &mut warnings);
        let act = |hook: &Hook| self.actions.get(hook).cloned();
        let actions = JumpTable::new(database, "action", &self.actions, acting, act, &mut warnings);
        Program(Arc::new(Parts { database: database.clone(), bindings: self.clone(), conditions, actions, warnings }))
    }
}

impl<G> Program<G> {
    /// Its dialogue.
    pub fn database(&self) -> &Database {
        &self.0.database
    }

    /// Each condition and action that isn't bound, and each binding to a node that would never call it.
    pub fn warnings(&self) -> &[Problem] {
        &self.0.warnings
    }

    /// The same code with other dialogue, such as [another locale](Database::with_locale) or
    /// [a new export](Database::reloaded). A running conversation changes over when it is next polled with the result.
    #[must_use]
    pub fn with_database(&self, database: &Database) -> Self {
        self.0.bindings.bind(database)
    }

    /// A conversation at its start. All its chance comes from `seed`.
    ///
    /// # Errors
    /// When there is no such conversation, or it has no root.
    pub fn start(&self, conversation: ConversationId, seed: u64) -> Result<Conversation> {
        Conversation::idle(self.database()).started(self.database(), conversation, seed)
    }

    /// A conversation where it was [saved](Conversation::save), with no action repeated. The dialogue may have been edited
    /// since, or be in another locale.
    ///
    /// # Errors
    /// When its line, or every choice of its menu, is gone.
    pub fn resume(&self, saved: &Saved) -> Result<Conversation> {
        let mut conversation = Conversation::idle(self.database());
        conversation.restore(self.database(), saved).map(|()| conversation)
    }

    pub(super) fn settings(&self) -> Settings {
        self.0.bindings.settings
    }

    pub(super) fn admits(&self, game: &G, node: NodeRef) -> bool {
        self.0.conditions.of(node).iter().all(|(test, wanted)| test(game, node) == *wanted)
    }

    pub(crate) fn actions(&self, node: NodeRef) -> &[Act<G>] {
        if node.kind() == NodeKind::Root { &[] } else { self.0.actions.of(node) }
    }
}

impl<T> JumpTable<T> {
    fn new<B>(
        database: &Database,
        what: &'static str,
        bound: &BTreeMap<Hook, B>,
        is_flagged: impl Fn(NodeRef) -> bool,
        find: impl Fn(&Hook) -> Option<T>,
        warnings: &mut Vec<Problem>,
    ) -> Self {
        let known = || bound.keys().filter_map(|hook| if let Hook::Name(name) = hook { Some(name) } else { None });
        let (mut table, mut advice) = (Self { starts: vec![0], items: Vec::new() }, BTreeMap::new());
        for node in database.nodes() {
            match is_flagged(node).then(|| find(&node.id().into())) {
                None => {}
                Some(Some(by_id)) => table.items.push(by_id),
                Some(None) if node.strings(what).next().is_none() => {
                    warnings.push(node.problem(None, &format!("its {what} is not bound")));
                }
                Some(None) => node.strings(what).for_each(|name| match find(&name.into()) {
                    Some(by_name) => table.items.push(by_name),
                    None => {
                        let problem = node.problem(Some(name), &format!("the {what} `{name}` is not bound"));
                        warnings.push(problem.help(&*advice.entry(name).or_insert_with(|| suggest(name, known()))));
                    }
                }),
            }
            table.starts.push(table.items.len() as u32);
        }
        for hook in bound.keys() {
            if let Hook::Node(id) = *hook
                && !database.node(id).is_some_and(&is_flagged)
            {
                let why = database.node(id).map_or("doesn't exist".to_owned(), |_| format!("has no {what}"));
                warnings.push(Problem::new(database.file(), format!("code is bound to node {id}, which {why}")));
            }
        }
        table
    }

    #[inline]
    fn of(&self, node: NodeRef) -> &[T] {
        &self.items[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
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
