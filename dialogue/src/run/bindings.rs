//! The game's conditions and actions, by the names and ids that dialogue knows them by.

use crate::{Cancel, Failure, Listener, NodeId, NodeRef, Settings};
use futures_util::future::BoxFuture;
use std::{collections::BTreeMap, fmt, sync::Arc};

pub(super) type Test<G> = Arc<dyn Fn(&G, NodeRef) -> bool + Send + Sync>;
type Now<G> = dyn Fn(&mut G, NodeRef) + Send + Sync;
type Later<G> = dyn Fn(&mut G, NodeRef, Cancel) -> BoxFuture<'static, Result<(), Failure>> + Send + Sync;

pub(crate) enum Act<G> {
    Now(Arc<Now<G>>),
    Later(Arc<Later<G>>),
}

/// Where code is bound: to one node by its id, or to every node that names it. An id outranks the node's names.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Hook {
    /// As GameScript binds.
    Node(NodeId),
    /// What follows `if` or `do` in a source, or a `condition` or `action` property in an export.
    Name(String),
}

/// The game's code for dialogue, which is given a `G`. [`bind`](Self::bind) joins it to a database.
pub struct Bindings<G> {
    pub(super) conditions: BTreeMap<Hook, Test<G>>,
    pub(super) actions: BTreeMap<Hook, Act<G>>,
    pub(super) settings: Settings,
}

impl<G> Bindings<G> {
    /// With nothing bound.
    pub fn new() -> Self {
        Self { conditions: BTreeMap::new(), actions: BTreeMap::new(), settings: Settings::default() }
    }

    /// Binds a condition. It is given the node that it guards. A name also serves for `not NAME`.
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
        act: impl Fn(&mut G, NodeRef) + Send + Sync + 'static,
    ) -> &mut Self {
        self.actions.insert(hook.into(), Act::Now(Arc::new(act)));
        self
    }

    /// Replaces the default settings.
    pub fn settings(&mut self, settings: Settings) -> &mut Self {
        self.settings = settings;
        self
    }
}

impl<L: Listener> Bindings<L> {
    /// Binds an action that takes time, for a [`Runner`](crate::Runner). It runs together with its node's speech, and the
    /// conversation goes on when both have ended. A stop drops it.
    pub fn async_action<F: Future<Output = Result<(), Failure>> + Send + 'static>(
        &mut self,
        hook: impl Into<Hook>,
        act: impl Fn(&mut L, NodeRef, Cancel) -> F + Send + Sync + 'static,
    ) -> &mut Self {
        let act =
            Act::Later(Arc::new(move |game: &mut L, node: NodeRef, cancel| Box::pin(act(game, node, cancel)) as _));
        self.actions.insert(hook.into(), act);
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

impl<G> Clone for Act<G> {
    fn clone(&self) -> Self {
        match self {
            Self::Now(act) => Self::Now(act.clone()),
            Self::Later(act) => Self::Later(act.clone()),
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
