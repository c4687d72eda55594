use crate::action::DynAction;
use crate::{Action, Context, Message, Payload, PayloadError, Situation, actions, score};
use greenroom_world::{EntityId, FactKey, Name, UnknownName, Value, facts};
use std::{collections::BTreeMap, fmt, sync::Arc};

pub(crate) type Input = Arc<dyn Fn(&Situation) -> f32 + Send + Sync>;
type Factory = fn(&Payload) -> Result<Box<dyn DynAction>, PayloadError>;
type Handle = dyn Fn(&mut Context, Option<EntityId>, &Payload) + Send + Sync;

#[derive(Clone)]
pub(crate) struct Handler {
    pub check: fn(&Payload) -> Result<(), PayloadError>,
    pub handle: Arc<Handle>,
}

/// The names that content and commands may use for the game's code and data.
///
/// Registering a name again replaces what it stood for. Closures must hold no changing state:
/// they run on any thread, and aren't saved.
#[derive(Clone)]
pub struct Registry {
    actions: BTreeMap<Name, Factory>,
    handlers: BTreeMap<Name, Handler>,
    inputs: BTreeMap<Name, Input>,
    pub(crate) facts: BTreeMap<Name, Value>,
}

impl Registry {
    /// The standard [`actions`], inputs and [`facts`].
    pub fn standard() -> Self {
        let mut registry = Self {
            actions: BTreeMap::new(),
            handlers: BTreeMap::new(),
            inputs: BTreeMap::new(),
            facts: BTreeMap::new(),
        };
        actions::register(&mut registry);
        score::register_inputs(&mut registry);
        for (name, key, default) in [
            ("health", facts::HEALTH, Value::Number(1.0)),
            ("visibility", facts::VISIBILITY, Value::Number(1.0)),
            ("weapon_drawn", facts::WEAPON_DRAWN, Value::Flag(false)),
            ("attacking", facts::ATTACKING, Value::Flag(false)),
        ] {
            let declared = registry.fact(name, default);
            debug_assert_eq!(declared, key);
        }
        registry
    }

    /// Lets content and orders use an action, under [`Action::NAME`].
    pub fn action<A: Action>(&mut self) -> &mut Self {
        self.actions.insert(A::NAME.into(), |payload| Ok(Box::new(payload.decode::<A>()?)));
        self
    }

    /// Says what an NPC does when it is told an `M`. The id is the sender's, or `None` for the game.
    pub fn on_message<M: Message>(
        &mut self,
        handle: impl Fn(&mut Context, Option<EntityId>, M) + Send + Sync + 'static,
    ) -> &mut Self {
        let handler = Handler {
            check: |payload| payload.decode::<M>().map(drop),
            handle: Arc::new(move |npc, from, payload| {
                if let Ok(message) = payload.decode() {
                    handle(npc, from, message);
                }
            }),
        };
        self.handlers.insert(M::NAME.into(), handler);
        self
    }

    /// Adds a number that considerations can read, to weigh a tactic or to scale suspicion.
    pub fn input(&mut self, name: &str, input: impl Fn(&Situation) -> f32 + Send + Sync + 'static) -> &mut Self {
        self.inputs.insert(name.into(), Arc::new(input));
        self
    }

    /// Declares a fact. It has the `default` value, and always a value of that kind, until it is set.
    pub fn fact(&mut self, name: &str, default: impl Into<Value>) -> FactKey {
        self.facts.insert(name.into(), default.into());
        FactKey::new(name)
    }

    pub(crate) fn make_action(&self, payload: &Payload) -> Result<Box<dyn DynAction>, PayloadError> {
        look_up(&self.actions, "action", payload.kind())?(payload)
    }

    pub(crate) fn handler(&self, name: &str) -> Result<&Handler, UnknownName> {
        look_up(&self.handlers, "message", name)
    }

    pub(crate) fn find_input(&self, name: &str) -> Result<&Input, UnknownName> {
        look_up(&self.inputs, "input", name)
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::standard()
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry")
            .field("actions", &self.actions.keys())
            .field("messages", &self.handlers.keys())
            .field("inputs", &self.inputs.keys())
            .field("facts", &self.facts)
            .finish()
    }
}

pub(crate) fn look_up<'a, T>(map: &'a BTreeMap<Name, T>, what: &'static str, name: &str) -> Result<&'a T, UnknownName> {
    map.get(name).ok_or_else(|| UnknownName::new(what, name, map.keys()))
}
