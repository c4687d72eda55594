//! A value that content names: `health`, `target.health`, `enemy_visible` or `distance(home)`.

use super::Situation;
use crate::blackboard::Standard;
use crate::registry::{Input, OCCURRENCE, look_up};
use crate::{Reference, content::Site, mind::State, trace::TraceId};
use greenroom_world::{FactKey, Name, Subject, UnknownName, Value};
use std::borrow::Cow;

#[derive(Clone)]
pub(crate) struct Reading {
    /// As content spelled it.
    pub text: Name,
    /// As [`Value::kind`] puts it.
    pub kind: &'static str,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Input(Input, Option<Reference>),
    Standard(Standard),
    Key(Name),
    Fact(Owner, FactKey),
    /// Of the occurrence's data.
    Datum(FactKey),
}

#[derive(Clone)]
enum Owner {
    Npc,
    World,
    /// The NPC with regard to its target.
    Pair,
    Other(Reference),
}

impl Reading {
    pub fn parse(text: &str, site: &Site) -> Option<Self> {
        let (text, registry) = (text.trim(), site.registry());
        let reading = |kind, source| Some(Self { text: text.into(), kind, source });
        if let Some((name, reference)) = text.strip_suffix(')').and_then(|call| call.split_once('(')) {
            let input = site.known(look_up(&registry.inputs, "input", name.trim()))?.clone();
            return reading("a number", Source::Input(input, Some(site.reference(reference.trim())?)));
        }
        if let Some(input) = registry.inputs.get(text) {
            reading("a number", Source::Input(input.clone(), None))
        } else if let Some(standard) = Standard::find(text) {
            reading(standard.kind(), Source::Standard(standard))
        } else if let Some(kind) = registry.keys.get(text) {
            reading(kind, Source::Key(text.into()))
        } else if let Some(default) = registry.facts.get(text) {
            reading(default.kind(), Source::Fact(Owner::Npc, FactKey::new(text)))
        } else if let Some(fact) = text.strip_prefix(OCCURRENCE) {
            reading(site.known(site.known.fact_default(fact))?.kind(), Source::Datum(FactKey::new(fact)))
        } else if let Some((owner, fact)) = text.split_once('.') {
            let owner = match owner {
                "world" => Owner::World,
                "pair" => Owner::Pair,
                other => Owner::Other(site.entity(other)?),
            };
            reading(site.known(site.known.fact_default(fact))?.kind(), Source::Fact(owner, FactKey::new(fact)))
        } else {
            let names = registry.inputs.keys().map(Name::as_str).chain(registry.value_names());
            site.known(Err(UnknownName::new("condition or input", text, names)))
        }
    }

    /// Whether it needs more of the NPC than a look can lend.
    pub fn reads_blackboard(&self, site: &Site) -> bool {
        match &self.source {
            Source::Fact(Owner::Other(other), _) if *other == Reference::default() => false,
            Source::Input(_, Some(Reference::Named(name))) | Source::Fact(Owner::Other(Reference::Named(name)), _) => {
                site.known.fact_default(name).is_err()
            }
            source => matches!(source, Source::Standard(_) | Source::Key(_) | Source::Datum(_)),
        }
    }

    /// Whether it needs a look into a mind, which a selector or the director can't have.
    pub fn is_private(&self, site: &Site) -> bool {
        let is_private = |name: &str| site.registry().is_private(name.trim());
        match &self.source {
            Source::Input(..) => self.text.split(['(', ')']).any(is_private),
            Source::Fact(Owner::Other(Reference::Named(owner)), _) => is_private(owner),
            Source::Standard(_) | Source::Key(_) => is_private(&self.text),
            Source::Fact(..) | Source::Datum(_) => false,
        }
    }

    pub fn is_state(&self) -> bool {
        matches!(self.source, Source::Standard(Standard::State))
    }

    pub fn cause(&self, state: &State) -> Option<TraceId> {
        if let Source::Standard(standard) = self.source { standard.cause(state) } else { None }
    }

    #[inline]
    pub fn value<'a>(&self, situation: &Situation<'a>) -> Option<Cow<'a, Value>> {
        match &self.source {
            Source::Input(..) => Some(Cow::Owned(self.number(situation).into())),
            Source::Standard(standard) => standard.value(situation).map(Cow::Owned),
            Source::Key(name) => situation.named(name),
            Source::Datum(key) => situation.datum(*key).map(Cow::Borrowed),
            Source::Fact(..) => {
                let (subject, key) = self.fact(situation)?;
                situation.turn.value(subject, key).map(Cow::Borrowed)
            }
        }
    }

    pub fn is_fact(&self) -> bool {
        matches!(self.source, Source::Fact(..))
    }

    /// Whose fact it is, and which.
    #[inline]
    pub fn fact(&self, situation: &Situation) -> Option<(Subject, FactKey)> {
        let Source::Fact(owner, key) = &self.source else { return None };
        let subject = match owner {
            Owner::Npc => situation.npc().into(),
            Owner::World => Subject::World,
            Owner::Pair => (situation.npc(), situation.target()?).into(),
            Owner::Other(other) if *other == Reference::default() => situation.target()?.into(),
            Owner::Other(other) => situation.resolve(other)?.entity()?.into(),
        };
        Some((subject, *key))
    }

    /// A list counts as its length, anything else that is set as 1, and no value as NaN.
    #[inline]
    pub fn number(&self, situation: &Situation) -> f32 {
        match &self.source {
            Source::Input(input, None) => input(situation),
            Source::Input(input, Some(reference)) => {
                let reference = situation.resolve(reference).and_then(|it| Some((it, situation.spot_of(it)?)));
                reference.map_or(f32::NAN, |_| input(&Situation { reference, ..*situation }))
            }
            _ => self.value(situation).map_or(f32::NAN, |value| match &*value {
                Value::List(values) => values.len() as f32,
                Value::Name(name) => u8::from(!name.is_empty()).into(),
                Value::Entity(id) => u8::from(id.is_some_and(|id| situation.exists(id.into()))).into(),
                other => other.number().unwrap_or(1.0),
            }),
        }
    }
}
