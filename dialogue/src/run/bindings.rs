//! The game's conditions and actions, by the names and ids that dialogue knows them by.

use super::cancel::Cancel;
use crate::database::NodeRef;
use crate::error::Failure;
use crate::ids::NodeId;
use futures_util::future::BoxFuture;
use std::{collections::BTreeMap, fmt, sync::Arc};

pub(super) type ConditionFn<G> = dyn Fn(&G, NodeRef) -> bool + Send + Sync;
type ActionFn<G> = dyn Fn(&mut G, NodeRef) + Send + Sync;
type AsyncActionFn<G> = dyn Fn(&mut G, NodeRef, Cancel) -> BoxFuture<'static, Result<(), Failure>> + Send + Sync;

/// The game's code for one action.
pub(crate) enum BoundAction<G> {
    Immediate(Arc<ActionFn<G>>),
    /// Only a `Runner` can run this kind.
    Async(Arc<AsyncActionFn<G>>),
}

/// How conversations run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// Whether a lone next node is taken without a menu. On by default, because the editor gives every line a label.
    pub prevent_single_node_choices: bool,
    /// How many nodes a conversation may pass between two menus, on top of the number that it has. 10,000 by default.
    pub step_limit: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self { prevent_single_node_choices: true, step_limit: 10_000 }
    }
}

/// Where code is bound: to one node by its id, or to every node that names it. An id outranks the node's names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Hook {
    /// One node, which is how GameScript binds code.
    Node(NodeId),
    /// What follows `if` or `do` in a source, or a `condition` or `action` property in an export.
    Name(String),
}

/// The game's code for dialogue, which is given a `G`. [`bind`](Self::bind) joins it to a database.
pub struct Bindings<G> {
    pub(super) conditions: BTreeMap<Hook, Arc<ConditionFn<G>>>,
    pub(crate) actions: BTreeMap<Hook, BoundAction<G>>,
    pub(super) settings: Settings,
}

impl<G> Bindings<G> {
    /// Makes an empty set of bindings.
    pub fn new() -> Self {
        Self { conditions: BTreeMap::new(), actions: BTreeMap::new(), settings: Settings::default() }
    }

    /// Binds a condition. The function is given the node that it guards. A name also serves for `not NAME`.
    pub fn condition(
        &mut self,
        hook: impl Into<Hook>,
        test: impl Fn(&G, NodeRef) -> bool + Send + Sync + 'static,
    ) -> &mut Self {
        self.conditions.insert(hook.into(), Arc::new(test));
        self
    }

    /// Binds an action, which runs just before its node's line is shown.
    pub fn action(
        &mut self,
        hook: impl Into<Hook>,
        action: impl Fn(&mut G, NodeRef) + Send + Sync + 'static,
    ) -> &mut Self {
        self.actions.insert(hook.into(), BoundAction::Immediate(Arc::new(action)));
        self
    }

    /// Replaces the default settings.
    pub fn settings(&mut self, settings: Settings) -> &mut Self {
        self.settings = settings;
        self
    }
}

impl From<NodeId> for Hook {
    fn from(node: NodeId) -> Self {
        Self::Node(node)
    }
}

impl From<&str> for Hook {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl<G> Default for Bindings<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G> Clone for BoundAction<G> {
    fn clone(&self) -> Self {
        match self {
            Self::Immediate(action) => Self::Immediate(action.clone()),
            Self::Async(action) => Self::Async(action.clone()),
        }
    }
}

impl<G> Clone for Bindings<G> {
    fn clone(&self) -> Self {
        Self { conditions: self.conditions.clone(), actions: self.actions.clone(), settings: self.settings }
    }
}

impl<G> fmt::Debug for Bindings<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bindings")
            .field("conditions", &self.conditions.keys())
            .field("actions", &self.actions.keys())
            .finish()
    }
}
