use crate::action::{DynAction, Errand, Verb, erase};
use crate::blackboard::Standard;
use crate::{Action, Context, Key, Message, Payload, PayloadError, Situation, Status, Storable, Targets};
use crate::{actions, score, utility};
use greenroom_world::{EntityId, FactKey, Name, UnknownName, Value, facts};
use std::any::{Any, TypeId};
use std::{collections::BTreeMap, fmt, sync::Arc};

/// What comes before a fact's name to read it from the occurrence's data.
pub(crate) const OCCURRENCE: &str = "occurrence.";

pub(crate) type Input = Arc<dyn Fn(&Situation) -> f32 + Send + Sync>;
pub(crate) type Fetcher = Arc<dyn Fn(&Situation, &mut Targets) + Send + Sync>;
pub(crate) type Shape = Arc<dyn Fn(f32) -> f32 + Send + Sync>;
type Factory = Arc<dyn Fn(&Payload) -> Result<Box<dyn DynAction>, PayloadError> + Send + Sync>;
type Handle = dyn Fn(&mut Context, Option<EntityId>, &Payload) + Send + Sync;

#[derive(Clone)]
pub(crate) struct Handler {
    pub check: fn(&Payload) -> Result<(), PayloadError>,
    pub handle: Arc<Handle>,
}

/// The names that content and commands may use for the game's code and data.
///
/// Registering a name again replaces what it stood for. Facts, blackboard entries and inputs share their names, and content
/// doesn't load with a registry in which one hides another. Closures must hold no changing state: they run on any thread, and
/// aren't saved.
#[derive(Clone)]
pub struct Registry {
    pub(crate) actions: BTreeMap<Name, Factory>,
    /// [`Action::STATE`], for the actions that are types.
    pub(crate) state_fields: BTreeMap<Name, &'static [&'static str]>,
    pub(crate) handlers: BTreeMap<Name, Handler>,
    pub(crate) inputs: BTreeMap<Name, Input>,
    pub(crate) fetchers: BTreeMap<Name, Fetcher>,
    pub(crate) curves: BTreeMap<Name, Shape>,
    pub(crate) facts: BTreeMap<Name, Value>,
    /// Each blackboard key's kind, as [`Value::kind`] puts it, or its type's name.
    pub(crate) keys: BTreeMap<Name, &'static str>,
    pub(crate) resources: BTreeMap<TypeId, Arc<dyn Any + Send + Sync>>,
    pub(crate) allows_stand_ins: bool,
}

impl Registry {
    /// The standard [`actions`], conditions, inputs, fetchers and [`facts`].
    pub fn standard() -> Self {
        let (actions, state_fields, handlers, inputs, fetchers, curves, facts, keys, resources) = Default::default();
        let mut registry = Self {
            actions,
            state_fields,
            handlers,
            inputs,
            fetchers,
            curves,
            facts,
            keys,
            resources,
            allows_stand_ins: false,
        };
        actions::register(&mut registry);
        score::register_inputs(&mut registry);
        crate::clock::register_inputs(&mut registry);
        utility::register_fetchers(&mut registry);
        for (name, key, default) in [
            ("health", facts::HEALTH, Value::Number(1.0)),
            ("visibility", facts::VISIBILITY, Value::Number(1.0)),
            ("speed_scale", facts::SPEED_SCALE, Value::Number(1.0)),
            ("sense_scale", facts::SENSE_SCALE, Value::Number(1.0)),
            ("weapon_drawn", facts::WEAPON_DRAWN, Value::Flag(false)),
            ("attacking", facts::ATTACKING, Value::Flag(false)),
            ("smart_object", facts::SMART_OBJECT, Value::Name(Name::default())),
            ("carrying", facts::CARRYING, Value::List(Vec::new())),
            ("detail_level", facts::DETAIL_LEVEL, Value::Number(0.0)),
            ("detail_override", facts::DETAIL_OVERRIDE, Value::Number(-1.0)),
            ("intensity", facts::INTENSITY, Value::Number(0.0)),
            ("conversation", facts::CONVERSATION, Value::Name(Name::default())),
            ("gender", facts::GENDER, Value::Name(Name::default())),
        ] {
            let declared = registry.fact(name, default);
            debug_assert_eq!(declared, key);
        }
        registry
    }

    /// Lets content and orders use an action, under [`Action::NAME`].
    pub fn action<A: Action>(&mut self) -> &mut Self {
        self.state_fields.insert(A::NAME.into(), A::STATE);
        self.actions.insert(A::NAME.into(), Arc::new(|payload| Ok(erase(payload.decode::<A>()?))));
        self
    }

    /// Adds an action that is just a tick, with no arguments and no state of its own.
    pub fn verb(&mut self, name: &str, tick: impl Fn(&mut Context) -> Status + Send + Sync + 'static) -> &mut Self {
        let verb = Verb { name: name.into(), tick: Arc::new(tick) };
        let make =
            move |payload: &Payload| match payload.data().as_object().and_then(|arguments| arguments.keys().next()) {
                Some(argument) => Err(payload.invalid(format!("unknown field `{argument}`, there are no fields"))),
                None => Ok(erase(verb.clone())),
            };
        self.state_fields.remove(name);
        self.actions.insert(name.into(), Arc::new(make));
        self
    }

    /// Adds an action that the game performs: it gets [`Event::GameAction`](crate::Event::GameAction), and finishes the ticket.
    pub fn game_action(&mut self, name: &str) -> &mut Self {
        self.state_fields.remove(name);
        self.actions.insert(name.into(), Arc::new(|payload| Ok(erase(Errand::new(payload)?))));
        self
    }

    /// Shares a value, such as a table of weapons, which the game's code reads with [`Situation::resource`]. There is one
    /// of each type. It must never change, and isn't saved.
    pub fn resource<T: Any + Send + Sync>(&mut self, value: T) -> &mut Self {
        self.resources.insert(TypeId::of::<T>(), Arc::new(value));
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

    /// Adds a number that considerations can read and conditions can compare. NaN means that it has no value.
    pub fn input(&mut self, name: &str, input: impl Fn(&Situation) -> f32 + Send + Sync + 'static) -> &mut Self {
        self.inputs.insert(name.into(), Arc::new(input));
        self
    }

    /// Adds a test for trees and queries. As an input it is 1 or 0.
    pub fn condition(&mut self, name: &str, test: impl Fn(&Situation) -> bool + Send + Sync + 'static) -> &mut Self {
        self.input(name, move |situation| u8::from(test(situation)).into())
    }

    /// Adds a way to find the targets that a utility action is scored for.
    pub fn fetcher(
        &mut self,
        name: &str,
        fetch: impl Fn(&Situation, &mut Targets) + Send + Sync + 'static,
    ) -> &mut Self {
        self.fetchers.insert(name.into(), Arc::new(fetch));
        self
    }

    /// Adds a curve for considerations. It gets a number from 0 to 1, and its result is clamped to that range.
    pub fn curve(&mut self, name: &str, shape: impl Fn(f32) -> f32 + Send + Sync + 'static) -> &mut Self {
        self.curves.insert(name.into(), Arc::new(shape));
        self
    }

    /// Lets content and the game name a blackboard entry.
    pub fn key<T: Storable>(&mut self, key: Key<T>) -> &mut Self {
        self.keys.insert(key.name().into(), T::KIND);
        self
    }

    /// Declares a fact. It has the `default` value, and always a value of that kind, until it is set.
    pub fn fact(&mut self, name: &str, default: impl Into<Value>) -> FactKey {
        self.facts.insert(name.into(), default.into());
        FactKey::new(name)
    }

    /// For tools that load content without its game. A name under `[declare]` that isn't registered then gets
    /// a stand-in and not an error: an action that succeeds, an input of 0, or a fetcher that finds nothing.
    pub fn allow_stand_ins(&mut self) -> &mut Self {
        self.allows_stand_ins = true;
        self
    }

    pub(crate) fn make_action(&self, payload: &Payload) -> Result<Box<dyn DynAction>, PayloadError> {
        look_up(&self.actions, "action", payload.kind())?(payload)
    }

    pub(crate) fn handler(&self, name: &str) -> Result<&Handler, UnknownName> {
        look_up(&self.handlers, "message", name)
    }

    /// Why content couldn't read some of the game's facts and keys by their names.
    pub(crate) fn clashes(&self) -> impl Iterator<Item = String> {
        let facts = self.facts.keys().map(|name| ("fact", name));
        facts.chain(self.keys.keys().map(|name| ("key", name))).filter_map(|(what, name)| {
            // A game may put an input of its own in the place of a standard fact.
            let is_input = self.inputs.contains_key(name) && !Self::standard().facts.contains_key(name);
            let others = [
                (Standard::find(name).is_some(), "a standard blackboard entry"),
                (is_input, "an input"),
                (what == "key" && self.facts.contains_key(name), "a fact"),
            ];
            let (_, other) = others.into_iter().find(|(clashes, _)| *clashes)?;
            Some(format!("the {what} `{name}` has the name of {other}"))
        })
    }

    /// The names of all blackboard entries and facts.
    pub(crate) fn value_names(&self) -> impl Iterator<Item = &str> {
        Standard::ALL.iter().map(|(name, _)| *name).chain(self.keys.keys().chain(self.facts.keys()).map(Name::as_str))
    }

    pub(crate) fn has_reading(&self, name: &str) -> bool {
        self.inputs.contains_key(name) || self.kind_of(name).is_some()
    }

    pub(crate) fn kind_of(&self, name: &str) -> Option<&'static str> {
        Standard::find(name)
            .map(Standard::kind)
            .or(self.keys.get(name).copied())
            .or(self.facts.get(name.strip_prefix(OCCURRENCE).unwrap_or(name)).map(Value::kind))
    }

    /// Whether a standard input, a standard fetcher or a value's name reads what only the NPC itself knows.
    pub(crate) fn is_private(&self, name: &str) -> bool {
        score::PRIVATE_INPUTS.contains(&name)
            || utility::PRIVATE_FETCHERS.contains(&name)
            || Standard::find(name).is_some_and(Standard::is_private)
            || self.keys.contains_key(name)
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
            .finish_non_exhaustive()
    }
}

pub(crate) fn look_up<'a, T>(map: &'a BTreeMap<Name, T>, what: &'static str, name: &str) -> Result<&'a T, UnknownName> {
    map.get(name).ok_or_else(|| UnknownName::among(what, name, map))
}
