//! The registered code that runs on an NPC: actions, brains and message handlers.

use super::action::Action;
use super::brain_def::BrainDef;
use super::context::Context;
use super::erased_action::{DynAction, erase};
use super::plan::Plan;
use crate::base::{Payload, PayloadError, look_up};
use crate::definitions::Behaviour;
use greenroom_world::{EntityId, Name, UnknownName};
use std::collections::BTreeMap;
use std::sync::Arc;

type ActionFactory = Arc<dyn Fn(&Payload) -> Result<Box<dyn DynAction>, PayloadError> + Send + Sync>;
/// Reads a brain of one kind from its node. It returns `None` after reporting a mistake.
pub(crate) type BrainLoader = Arc<dyn Fn(&mut BrainDef) -> Option<Plan> + Send + Sync>;
type HandlerFn = dyn Fn(&mut Context, Option<EntityId>, &Payload) + Send + Sync;

/// What an NPC does with one of the game's messages.
#[derive(Clone)]
pub(crate) struct Handler {
    /// Checks that a message's data fits the handler's type.
    pub check: fn(&Payload) -> Result<(), PayloadError>,
    pub handle: Arc<HandlerFn>,
}

/// The actions, brains and message handlers of a [`Registry`](crate::Registry), by name.
#[derive(Clone, Default)]
pub(crate) struct ActionRegistry {
    /// For each action, the function that makes it from its arguments or from its saved state.
    pub factories: BTreeMap<Name, ActionFactory>,
    /// The [`Action::STATE`] of each action that is a type. Closures and game actions have none.
    pub state_fields: BTreeMap<Name, &'static [&'static str]>,
    /// The loader of each kind of brain, under the key that marks a node as being of that kind.
    pub brains: BTreeMap<Name, BrainLoader>,
    pub handlers: BTreeMap<Name, Handler>,
}

impl ActionRegistry {
    /// Registers an action type under its [`Action::NAME`].
    pub fn action<A: Action>(&mut self) -> &mut Self {
        self.state_fields.insert(A::NAME.into(), A::STATE);
        self.factories.insert(A::NAME.into(), Arc::new(|payload| Ok(erase(payload.decode::<A>()?))));
        self
    }

    /// Makes the action that `payload` names, with no check of its arguments.
    pub fn make(&self, payload: &Payload) -> Result<Box<dyn DynAction>, PayloadError> {
        look_up(&self.factories, "action", payload.kind())?(payload)
    }

    /// Finds the handler of the message with this name.
    pub fn handler(&self, name: &str) -> Result<&Handler, UnknownName> {
        look_up(&self.handlers, "message", name)
    }
}

impl Behaviour {
    /// The actions, brains and handlers that this content was loaded with.
    pub(crate) fn actions(&self) -> &ActionRegistry {
        self.table().expect("the loader adds the actions before anything else")
    }
}
