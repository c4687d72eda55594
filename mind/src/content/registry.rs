//! The [`Registry`], through which a game gives content its own actions, inputs, facts and brains.

use crate::actions::register_actions;
use crate::base::{Key, Payload, StandardEntry, Storable};
use crate::brains::planner::PlannerBrain;
use crate::brains::states::StateMachine;
use crate::brains::tree::is_reserved_key;
use crate::brains::utility::UtilityBrain;
use crate::definitions::ValueNames;
use crate::eval::{Functions, Situation, Targets, register_fetchers, register_inputs};
use crate::protocol::{Message, Status};
use crate::task::{
    Action, ActionRegistry, Brain, BrainDef, ClosureAction, Context, GameActionCall, Handler, Plan, erase,
};
use greenroom_world::{EntityId, FactKey, Name, Value, facts};
use std::any::{Any, TypeId};
use std::fmt;
use std::sync::Arc;

/// The names that content and commands may use for the game's code and data.
///
/// Registering a name again replaces what it stood for. Facts, blackboard entries and inputs share their names, and content
/// doesn't load with a registry in which one hides another. Closures must hold no changing state: they run on any thread, and
/// aren't saved.
#[derive(Clone)]
pub struct Registry {
    pub(super) values: ValueNames,
    pub(super) functions: Functions,
    pub(super) actions: ActionRegistry,
    pub(super) allows_stand_ins: bool,
}

impl Registry {
    /// The standard [`actions`](crate::actions), conditions, inputs, fetchers and [`facts`].
    pub fn standard() -> Self {
        let mut registry = Self {
            values: ValueNames::default(),
            functions: Functions::default(),
            actions: ActionRegistry::default(),
            allows_stand_ins: false,
        };
        register_actions(&mut registry.actions);
        register_inputs(&mut registry.functions);
        register_fetchers(&mut registry.functions);
        registry
            .brain("utility", UtilityBrain::load)
            .brain("plan", PlannerBrain::load)
            .brain("states", StateMachine::load);
        for (name, key, default) in [
            ("health", facts::HEALTH, Value::Number(1.0)),
            ("visibility", facts::VISIBILITY, Value::Number(1.0)),
            ("speed_scale", facts::SPEED_SCALE, Value::Number(1.0)),
            ("sense_scale", facts::SENSE_SCALE, Value::Number(1.0)),
            ("weapon_drawn", facts::WEAPON_DRAWN, Value::Flag(false)),
            ("attacking", facts::ATTACKING, Value::Flag(false)),
            ("pass_through", facts::PASS_THROUGH, Value::Flag(false)),
            ("avoidance_priority", facts::AVOIDANCE_PRIORITY, Value::Number(0.0)),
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
        self.actions.action::<A>();
        self
    }

    /// Adds an action that is just a tick, with no arguments and no state of its own.
    pub fn verb(&mut self, name: &str, tick: impl Fn(&mut Context) -> Status + Send + Sync + 'static) -> &mut Self {
        let verb = ClosureAction { name: name.into(), tick: Arc::new(tick) };
        let make =
            move |payload: &Payload| match payload.data().as_object().and_then(|arguments| arguments.keys().next()) {
                Some(argument) => Err(payload.invalid(format!("unknown field `{argument}`, there are no fields"))),
                None => Ok(erase(verb.clone())),
            };
        self.actions.state_fields.remove(name);
        self.actions.factories.insert(name.into(), Arc::new(make));
        self
    }

    /// Adds an action that the game performs: it gets [`Event::GameAction`](crate::Event::GameAction), and finishes the ticket.
    pub fn game_action(&mut self, name: &str) -> &mut Self {
        self.actions.state_fields.remove(name);
        self.actions.factories.insert(name.into(), Arc::new(|payload| Ok(erase(GameActionCall::new(payload)?))));
        self
    }

    /// Adds a kind of [`Brain`]. A node in content that has the key `name` is then such a brain, which `load` reads from the node.
    /// When the node has a mistake, `load` reports it and returns `None`.
    pub fn brain<B: Brain>(
        &mut self,
        name: &str,
        load: impl Fn(&mut BrainDef) -> Option<B> + Send + Sync + 'static,
    ) -> &mut Self {
        let kind = Name::from(name);
        let loader = move |def: &mut BrainDef| Some(Plan::brain(load(def)?, Some(kind.clone())));
        self.actions.brains.insert(name.into(), Arc::new(loader));
        self
    }

    /// Shares a value, such as a table of weapons, which the game's code reads with [`Situation::resource`]. There is one
    /// of each type. It must never change, and isn't saved.
    pub fn resource<T: Any + Send + Sync>(&mut self, value: T) -> &mut Self {
        self.functions.resources.insert(TypeId::of::<T>(), Arc::new(value));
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
        self.actions.handlers.insert(M::NAME.into(), handler);
        self
    }

    /// Adds a number that considerations can read and conditions can compare. NaN means that it has no value.
    pub fn input(&mut self, name: &str, input: impl Fn(&Situation) -> f32 + Send + Sync + 'static) -> &mut Self {
        self.functions.inputs.insert(name.into(), Arc::new(input));
        self
    }

    /// Adds a test for trees and queries. As an input it is 1 or 0.
    pub fn condition(&mut self, name: &str, test: impl Fn(&Situation) -> bool + Send + Sync + 'static) -> &mut Self {
        self.functions.condition(name, test);
        self
    }

    /// Adds a way to find the targets that a utility action is scored for.
    pub fn fetcher(
        &mut self,
        name: &str,
        fetch: impl Fn(&Situation, &mut Targets) + Send + Sync + 'static,
    ) -> &mut Self {
        self.functions.fetchers.insert(name.into(), Arc::new(fetch));
        self
    }

    /// Adds a curve for considerations. It gets a number from 0 to 1, and its result is clamped to that range.
    pub fn curve(&mut self, name: &str, shape: impl Fn(f32) -> f32 + Send + Sync + 'static) -> &mut Self {
        self.functions.curves.insert(name.into(), Arc::new(shape));
        self
    }

    /// Lets content and the game name a blackboard entry.
    pub fn key<T: Storable>(&mut self, key: Key<T>) -> &mut Self {
        self.values.keys.insert(key.name().into(), T::KIND);
        self
    }

    /// Declares a fact. It has the `default` value, and always a value of that kind, until it is set.
    pub fn fact(&mut self, name: &str, default: impl Into<Value>) -> FactKey {
        self.values.facts.insert(name.into(), default.into());
        FactKey::new(name)
    }

    /// For tools that load content without its game. A name under `[declare]` that isn't registered then gets
    /// a stand-in and not an error: an action or a brain that succeeds, an input of 0, or a fetcher that finds nothing.
    pub fn allow_stand_ins(&mut self) -> &mut Self {
        self.allows_stand_ins = true;
        self
    }

    /// Says which of the game's facts, keys and brains content couldn't reach, because something else has the same name.
    pub(crate) fn clashes(&self) -> impl Iterator<Item = String> {
        let facts = self.values.facts.keys().map(|name| ("fact", name));
        let brains = self.actions.brains.keys().filter(|name| is_reserved_key(name));
        let brains = brains.map(|name| format!("the brain `{name}` has the name of a key that nodes already have"));
        let values = facts.chain(self.values.keys.keys().map(|name| ("key", name))).filter_map(|(what, name)| {
            // A game may put an input of its own in the place of a standard fact.
            let is_input =
                self.functions.inputs.contains_key(name) && !Self::standard().values.facts.contains_key(name);
            let others = [
                (StandardEntry::find(name).is_some(), "a standard blackboard entry"),
                (is_input, "an input"),
                (what == "key" && self.values.facts.contains_key(name), "a fact"),
            ];
            let (_, other) = others.into_iter().find(|(clashes, _)| *clashes)?;
            Some(format!("the {what} `{name}` has the name of {other}"))
        });
        values.chain(brains)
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
            .field("actions", &self.actions.factories.keys())
            .field("messages", &self.actions.handlers.keys())
            .field("inputs", &self.functions.inputs.keys())
            .field("facts", &self.values.facts)
            .finish_non_exhaustive()
    }
}
