//! Actions that write facts and blackboard entries.

use super::arguments::ValueArgument;
use crate::base::{Entry, EntryKind, Literal, Reference};
use crate::definitions::Behaviour;
use crate::eval::{Amount, Formula};
use crate::protocol::Addition;
use crate::protocol::{Query, Status};
use crate::task::{Action, Context};
use greenroom_world::{FactKey, Name, Subject, Value};
use serde::{Deserialize, Serialize};

/// `set_fact`: sets or adds to a fact.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct SetFact {
    /// The fact, named as a condition would name it: `hunger`, `world.alarm`, `pair.grudge` or `target.health`.
    fact: Name,
    /// The value to set the fact to.
    value: Option<Literal>,
    /// An expression that gives the value, such as the name of a fact.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    from: Option<Formula>,
    /// The amount to add to the fact.
    add: Option<Amount>,
    /// The limits to which the result of `add` is clamped.
    range: Option<[f32; 2]>,
}

impl SetFact {
    fn owner_and_fact(&self) -> (&str, &str) {
        self.fact.split_once('.').unwrap_or(("self", &self.fact))
    }

    /// Writes the fact. Returns `None` if its owner or the value can't be found.
    fn apply(&self, npc: &mut Context) -> Option<()> {
        let (owner, fact) = self.owner_and_fact();
        let situation = &npc.situation();
        let subject = match owner {
            "world" => Subject::World,
            "pair" => (situation.npc(), situation.target()?).into(),
            other => situation.resolve(&other.into())?.entity()?.into(),
        };
        let key = FactKey::new(fact);
        let cause = npc.progress.scope.cause;
        match self.add.as_ref().map(|amount| amount.get(situation)) {
            Some(amount) => {
                npc.turn.add(subject, key, Addition::Within(amount, self.range.unwrap_or([f32::MIN, f32::MAX])), cause)
            }
            None => {
                let value = ValueArgument { value: &self.value, from: &self.from }
                    .read(situation, EntryKind::of(situation.turn.value(subject, key)?))?;
                npc.turn.set_fact(subject, key, value, cause);
            }
        }
        npc.note_own_change(subject, key);
        Some(())
    }
}

impl Action for SetFact {
    const NAME: &str = "set_fact";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        let (owner, fact) = self.owner_and_fact();
        if !matches!(owner, "world" | "pair") {
            content.check_kind(owner, &[EntryKind::ENTITY])?;
        }
        let kind = EntryKind::of(content.fact_default(fact).map_err(|unknown| unknown.to_string())?);
        match self {
            Self { range: Some([low, high]), .. } if low > high => {
                Err(format!("`range` is empty: it runs from {low} to {high}"))
            }
            Self { add: Some(amount), value: None, from: None, .. } => {
                content.check_kind(fact, &[EntryKind::NUMBER]).and(amount.check(content, "add", [f32::MIN, f32::MAX]))
            }
            Self { add: None, range: None, value: Some(Literal::Name(name)), from: None, .. }
                if kind == EntryKind::NAME =>
            {
                content.check_fact(fact, &name.clone().into()).map_err(|error| error.to_string())
            }
            Self { add: None, range: None, .. } => {
                ValueArgument { value: &self.value, from: &self.from }.check(content, kind)
            }
            _ => Err("it needs one of `value`, `from` and `add`, and `range` goes only with `add`".to_owned()),
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.apply(npc).is_some().into()
    }
}

/// `remember`: sets a blackboard entry. Fails when `from` has no value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct Remember {
    /// The blackboard entry to set.
    key: Name,
    /// The value to set the entry to.
    value: Option<Literal>,
    /// An expression that gives the value, such as the name of a fact.
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    from: Option<Formula>,
}

impl Action for Remember {
    const NAME: &str = "remember";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        ValueArgument { value: &self.value, from: &self.from }
            .check(content, content.key_kind(&self.key).map_err(|unknown| unknown.to_string())?)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let kind = npc.turn.content.key_kind(&self.key).ok();
        let value =
            kind.and_then(|kind| ValueArgument { value: &self.value, from: &self.from }.read(&npc.situation(), kind));
        let Some(value) = value else { return Status::Failed };
        let about = self.from.as_ref().and_then(|from| npc.situation().about(&Reference::Named(from.text().clone())));
        let believed = about.filter(|about| about.perception_of_target().is_some()).and_then(|about| about.target());
        let believed = believed.filter(|_| kind == Some(EntryKind::ENTITY));
        npc.state.blackboard.set(&self.key, Some(Entry::Value(value)));
        if let Some(entity) = believed {
            npc.state.blackboard.believed.push(self.key.clone());
            npc.state.perception.memories.keep(entity);
        }
        Status::Succeeded
    }
}

/// `forget`: clears a blackboard entry. The keys `enemy`, `noise` and `perceptions` clear what the NPC has perceived instead.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct ForgetEntry {
    /// The blackboard entry to clear, or `enemy`, `noise` or `perceptions`.
    key: Name,
}

impl Action for ForgetEntry {
    const NAME: &str = "forget";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        if matches!(&*self.key, "enemy" | "noise" | "perceptions") {
            Ok(())
        } else {
            content.key_kind(&self.key).map(drop).map_err(|unknown| unknown.to_string())
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        match &*self.key {
            "enemy" => npc.state.perception.enemy = None,
            "perceptions" => npc.state.perception.forget_all(),
            "noise" => npc.state.perception.settle_noises(npc.turn.now()),
            _ => npc.state.blackboard.set(&self.key, None),
        }
        Status::Succeeded
    }
}

/// `find`: runs a query, and remembers its best point or a list of the best. Fails when no point passes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct FindPoints {
    /// The query to run.
    query: Name,
    /// The blackboard entry that gets the result.
    into: Name,
    /// With this, the result is a list of that many of the best points.
    top: Option<usize>,
    #[cfg_attr(feature = "schema", schemars(skip))]
    search: Option<Query>,
}

impl Action for FindPoints {
    const NAME: &str = "find";
    const STATE: &[&str] = &["search"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        if self.top == Some(0) {
            return Err("`top` must be 1 or more".to_owned());
        }
        content.check_query(&self.query)?;
        content.key_kind(&self.into).map_err(|unknown| unknown.to_string())?;
        content.check_kind(&self.into, &[if self.top.is_some() { EntryKind::LIST } else { EntryKind::POSITION }])
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let search = self.search.get_or_insert_with(|| Query::new(&self.query).keeping(self.top.unwrap_or(1)));
        if !npc.advance(search) {
            return Status::Running;
        }
        let all = || Value::List(search.top().map(|point| point.position.into()).collect());
        let found = search.best().map(|best| if self.top.is_some() { all() } else { best.position.into() });
        npc.state.blackboard.set(&self.into, found.map(Entry::Value));
        search.best().is_some().into()
    }
}
