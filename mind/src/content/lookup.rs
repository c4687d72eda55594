//! Finding and checking the names that content defines.

use super::source::Source;
use super::{Behaviour, Blueprint, Problem, Site};
use crate::action::{DynAction, Plan};
use crate::purpose::{Catalogue, OccurrenceDef};
use crate::registry::look_up;
use crate::tree::{Compiler, TreeSource};
use crate::{Director, Mail, Occurrence, Office, Payload, PayloadError, Persona, Reference, Registry, Tactic};
use crate::{detail::DetailDef, director::Direction};
use crate::{objects::ObjectKind, query::Recipe, senses::StimulusKind, utility::ActionSet};
use greenroom_world::{Body, EntityId, FactKey, Name, Snapshot, UnknownName, Value, facts};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::{cell::RefCell, sync::Arc};

const GENDERS: [&str; 4] = ["masculine", "feminine", "neuter", "other"];

/// Each `check_` method fails when the content has no such thing, and says what may have been meant.
#[expect(clippy::missing_errors_doc, reason = "said once, above")]
impl Behaviour {
    /// A persona.
    pub fn persona(&self, name: &str) -> Result<&Arc<Persona>, UnknownName> {
        look_up(&self.0.personas, "persona", name)
    }

    /// Every persona, by name.
    pub fn personas(&self) -> impl Iterator<Item = (&Name, &Arc<Persona>)> {
        self.0.personas.iter()
    }

    /// The name of an archetype's persona.
    #[doc(hidden)]
    pub fn persona_of(&self, archetype: &str) -> Option<&Name> {
        self.0.archetypes.get(archetype)?.persona.as_ref().map(|(name, _)| name)
    }

    /// The tactics that an archetype has.
    #[doc(hidden)]
    pub fn tactics_of(&self, archetype: &str) -> Vec<Tactic> {
        let has =
            |&tactic: &Tactic| self.0.archetypes.get(archetype).is_some_and(|it| it.tactics.play(tactic).is_some());
        Tactic::ALL.into_iter().filter(has).collect()
    }

    /// The value that a fact has until it is set.
    pub fn fact_default(&self, name: &str) -> Result<&Value, UnknownName> {
        look_up(&self.0.registry.facts, "fact", name)
    }

    /// The action that a beacon shows.
    #[doc(hidden)]
    pub fn action_on(&self, beacon: &crate::Beacon) -> Option<Name> {
        self.registry().actions.keys().find(|name| beacon.is_in(name)).cloned()
    }

    /// Whether a purpose has this address.
    #[doc(hidden)]
    pub fn has_purpose(&self, address: &str) -> bool {
        self.purposes().get(address).is_some()
    }

    /// Checks that an archetype exists.
    pub fn check_archetype(&self, name: &str) -> Result<(), UnknownName> {
        self.blueprint(name).map(drop)
    }

    /// Checks that an action exists.
    #[doc(hidden)]
    pub fn check_action(&self, name: &str) -> Result<(), UnknownName> {
        look_up(&self.0.registry.actions, "action", name).map(drop)
    }

    /// Checks that a faction exists.
    pub fn check_faction(&self, name: &str) -> Result<(), UnknownName> {
        look_up(&self.0.factions, "faction", name).map(drop)
    }

    /// Checks that some persona has lines with a tag.
    pub fn check_tag(&self, tag: &str) -> Result<(), UnknownName> {
        look_up(&self.0.bark_tags, "bark tag", tag).copied()
    }

    /// Checks that a query exists.
    pub fn check_query(&self, name: &str) -> Result<(), String> {
        self.query(name).map(drop).map_err(|unknown| unknown.to_string())
    }

    /// Checks that an argument is a finite position, or names something that holds an entity or a position.
    pub fn check_reference(&self, reference: &Reference) -> Result<(), String> {
        match reference {
            Reference::Named(name) => self.check_kind(name, &["an entity", "a position"]),
            Reference::Position(position) if !position.is_finite() => Err(format!("{position} must be finite")),
            _ => Ok(()),
        }
    }

    /// Checks that an argument is an entity, or names something that holds one.
    pub fn check_entity(&self, reference: &Reference) -> Result<(), String> {
        match reference {
            Reference::Named(name) => self.check_kind(name, &["an entity"]),
            Reference::Position(position) => Err(format!("{position} is a position, and an entity is needed")),
            Reference::Entity { .. } => Ok(()),
        }
    }

    /// Checks that a fact exists, and that a value fits it.
    pub fn check_fact(&self, name: &str, value: &Value) -> Result<(), PayloadError> {
        let invalid = |cause| Err(PayloadError::Invalid { kind: name.into(), cause });
        match (self.fact_default(name)?.kind(), value) {
            (kind, _) if kind != value.kind() => invalid(format!("the fact `{name}` is {kind}, not {}", value.kind())),
            _ if !value.is_small() => invalid(format!("the fact `{name}` is too large: {}", Value::LIMITS)),
            _ if !value.is_finite() => invalid(format!("the fact `{name}` can't be NaN or infinite")),
            (_, Value::Name(gender))
                if name == "gender" && !gender.is_empty() && !GENDERS.contains(&gender.as_str()) =>
            {
                Err(UnknownName::new("gender", gender, GENDERS).into())
            }
            (_, Value::Name(kind)) if name == "smart_object" && !kind.is_empty() => Ok(self.object(kind).map(drop)?),
            _ => Ok(()),
        }
    }

    /// Checks that an occurrence's kind and facts are declared, and that its values fit.
    #[doc(hidden)]
    pub fn check_occurrence(&self, occurrence: &Occurrence) -> Result<(), PayloadError> {
        self.occurrence(&occurrence.kind)?;
        if occurrence.place.is_some_and(|place| !place.is_finite()) {
            return Err(PayloadError::Invalid {
                kind: occurrence.kind.clone(),
                cause: "its place must be finite".to_owned(),
            });
        }
        occurrence.data.iter().try_for_each(|(fact, value)| self.check_fact(fact, value))
    }

    /// Checks that an NPC would understand some mail: its names are known, and its data fits.
    #[doc(hidden)]
    pub fn check_mail(&self, mail: &Mail) -> Result<(), PayloadError> {
        match mail {
            Mail::Stimulus(stimulus) => Ok(self.stimulus(&stimulus.kind).map(drop)?),
            Mail::Order { action, .. } => self.plan_order(action).map(drop),
            Mail::Custom(message) => (self.registry().handler(message.kind())?.check)(message),
            Mail::Note { key, entry } => match (self.key_kind(key)?, entry) {
                (kind, Some(entry)) if entry.kind() != kind => Err(PayloadError::Invalid {
                    kind: key.clone(),
                    cause: format!("it is {kind}, not {}", entry.kind()),
                }),
                _ => Ok(()),
            },
            _ => Ok(()),
        }
    }

    pub(crate) fn check_kind(&self, name: &str, kinds: &[&str]) -> Result<(), String> {
        let registry = self.registry();
        match registry.kind_of(name) {
            Some(kind) if kinds.contains(&kind) => Ok(()),
            Some(kind) => Err(format!("`{name}` is {kind}, and {} is needed", kinds.join(" or "))),
            None => {
                let fitting =
                    registry.value_names().filter(|it| registry.kind_of(it).is_some_and(|kind| kinds.contains(&kind)));
                Err(UnknownName::new("blackboard entry or fact", name, fitting).to_string())
            }
        }
    }

    /// The kind of a blackboard entry that can be set.
    pub(crate) fn key_kind(&self, name: &str) -> Result<&'static str, UnknownName> {
        look_up(&self.0.registry.keys, "settable blackboard entry", name).copied()
    }

    pub(crate) fn make_checked(&self, call: &Payload) -> Result<Box<dyn DynAction>, PayloadError> {
        let action = self.registry().make_action(call)?;
        call.guard(|| action.check(self).map_err(|cause| call.invalid(cause))).map(|()| action)
    }

    /// What an order says to do: one action, or any node.
    pub(crate) fn plan_order(&self, order: &Payload) -> Result<Plan, PayloadError> {
        if *order.kind() != Payload::NODE {
            return self.make_checked(order).map(Plan::action);
        }
        let node = toml::Value::deserialize(order.data())
            .map_err(|_| order.invalid("a number is NaN or infinite".to_owned()))?;
        self.check_loose(|site| Some(Compiler::plan(&node, &site.key(&order.data().to_string())))).map_err(|problem| {
            order.invalid([Some(problem.message), problem.help].into_iter().flatten().collect::<Vec<_>>().join(": "))
        })
    }

    /// Reads something that stands in no file. Fails with its first mistake.
    pub(crate) fn check_loose<T>(&self, read: impl FnOnce(&Site) -> Option<T>) -> Result<T, Problem> {
        let (problems, source) = (RefCell::default(), Source::new(String::new().into(), ""));
        let found = read(&Site { known: self, problems: &problems, source: &source, path: Vec::new() });
        let unreadable = || Problem::in_file("", "it can't be read".to_owned());
        problems.into_inner().into_iter().next().map_or_else(|| found.ok_or_else(unreadable), Err)
    }

    /// Has `check` look over what each archetype gives a fact, and returns its complaints, each where it was written.
    #[doc(hidden)]
    pub fn check_starting_facts(&self, fact: &str, check: impl Fn(&Value) -> Result<(), UnknownName>) -> Vec<Problem> {
        let (key, problems) = (FactKey::new(fact), RefCell::default());
        for (name, kind) in &self.0.archetypes {
            let Some(Err(unknown)) = kind.facts.iter().rfind(|(it, _)| *it == key).map(|(_, value)| check(value))
            else {
                continue;
            };
            // One that only inherits the value isn't blamed.
            let writes = |it: &&Source| {
                it.parse()
                    .is_ok_and(|it| (|| it.get("archetypes")?.get(name.as_str())?.get("facts")?.get(fact))().is_some())
            };
            if let Some(source) = self.0.files.iter().rfind(writes) {
                let root = Site { known: self, problems: &problems, source, path: Vec::new() };
                root.key("archetypes").key(name).key("facts").key(fact).known::<()>(Err(unknown));
            }
        }
        problems.into_inner()
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.0.registry
    }

    pub(crate) fn blueprint(&self, name: &str) -> Result<&Arc<Blueprint>, UnknownName> {
        look_up(&self.0.archetypes, "archetype", name)
    }

    /// For a turn that is nobody's. The standard content sees to it that there is one.
    pub(crate) fn any_blueprint(&self) -> &Blueprint {
        self.0.archetypes.values().next().expect("the standard content has an archetype")
    }

    pub(crate) fn occurrence(&self, kind: &str) -> Result<&OccurrenceDef, UnknownName> {
        look_up(&self.0.occurrences, "occurrence", kind)
    }

    pub(crate) fn purposes(&self) -> &Catalogue {
        &self.0.purposes
    }

    pub(crate) fn direction(&self) -> Option<&Direction> {
        self.0.direction.as_ref()
    }

    #[inline]
    pub(crate) fn detail(&self) -> &DetailDef {
        &self.0.detail
    }

    pub(crate) fn has_activities(&self) -> bool {
        self.0.objects.values().any(|kind| kind.raises.is_some())
    }

    pub(crate) fn office_name(&self, office: Office) -> Name {
        match office {
            Office::Director => Director::NAME,
            Office::Selector(layer) => {
                format!("selector/{}", self.purposes().settings.layers[usize::from(layer)]).into()
            }
        }
    }

    pub(crate) fn stimulus(&self, name: &str) -> Result<StimulusKind, UnknownName> {
        look_up(&self.0.stimuli, "stimulus", name).copied()
    }

    pub(crate) fn tree(&self, name: &str) -> Result<&Plan, UnknownName> {
        look_up(&self.0.trees, "tree", name)
    }

    pub(crate) fn tree_source(&self, name: &str) -> Result<&TreeSource, UnknownName> {
        look_up(&self.0.tree_sources, "tree", name)
    }

    pub(crate) fn action_sets(&self) -> &BTreeMap<Name, ActionSet> {
        &self.0.action_sets
    }

    pub(crate) fn action_set(&self, name: &str) -> Result<&ActionSet, UnknownName> {
        look_up(&self.0.action_sets, "action set", name)
    }

    pub(crate) fn query(&self, name: &str) -> Result<&Recipe, UnknownName> {
        look_up(&self.0.queries, "query", name)
    }

    pub(crate) fn object(&self, kind: &str) -> Result<&ObjectKind, UnknownName> {
        look_up(&self.0.objects, "smart object", kind)
    }

    /// An entity that is a smart object, and its kind.
    pub(crate) fn object_in<'a>(&self, world: &'a Snapshot, id: EntityId) -> Option<(&'a Body, &ObjectKind)> {
        let body = world.body(id).filter(|body| body.is_object)?;
        let Value::Name(kind) = world.value(id, facts::SMART_OBJECT)? else { return None };
        Some((body, self.0.objects.get(kind)?))
    }

    /// How far away an object can be and still offer something. Metres.
    pub(crate) fn longest_offer(&self) -> f32 {
        self.0.objects.values().filter(|kind| !kind.offers.is_empty()).map(|kind| kind.range).fold(0.0, f32::max)
    }

    pub(super) fn file(&self, number: usize) -> &Source {
        &self.0.files[number]
    }
}
