//! Actions that write facts and blackboard entries.

pub(super) use crate::content::Literal;
use crate::{Action, Behaviour, Context, Entry, Query, Situation, Status, Target};
use greenroom_world::{FactKey, Name, Subject, Value};
use serde::{Deserialize, Serialize};

/// An action's `value` and `from` arguments, of which it takes one.
pub(super) struct Source<'a>(pub &'a Option<Literal>, pub &'a Option<Name>);

impl Source<'_> {
    pub fn check(&self, content: &Behaviour, kind: &str) -> Result<(), String> {
        match self {
            Self(Some(value), None) if value.value().kind() == kind => Ok(()),
            Self(Some(value), None) => Err(format!("`value` is {}, and {kind} is needed", value.value().kind())),
            Self(None, Some(from)) if kind == "a position" => content.check_kind(from, &[kind, "an entity"]),
            Self(None, Some(from)) => content.check_kind(from, &[kind]),
            _ => Err("it needs either `value` or `from`".to_owned()),
        }
    }

    /// Where a position is wanted, an entity gives its own.
    pub fn read(&self, situation: &Situation, kind: &str) -> Option<Value> {
        let value =
            self.0.as_ref().map(Literal::value).or_else(|| Some(situation.named(self.1.as_ref()?)?.into_owned()))?;
        match Target::from_value(&value) {
            Some(target) if kind == "a position" => Some(situation.spot_of(target)?.feet.into()),
            _ => (value.kind() == kind).then_some(value),
        }
    }
}

/// `set_fact`: sets or adds to a fact.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SetFact {
    /// As a condition would name it: `hunger`, `world.alarm`, `pair.grudge` or `target.health`.
    fact: Name,
    value: Option<Literal>,
    from: Option<Name>,
    add: Option<f32>,
    range: Option<[f32; 2]>,
}

impl SetFact {
    fn parts(&self) -> (&str, &str) {
        self.fact.split_once('.').unwrap_or(("self", &self.fact))
    }

    fn apply(&self, npc: &mut Context) -> Option<()> {
        let ((owner, fact), situation) = (self.parts(), &npc.situation());
        let subject = match owner {
            "world" => Subject::World,
            "pair" => (situation.npc(), situation.target()?).into(),
            other => situation.resolve(&other.into())?.entity()?.into(),
        };
        let key = FactKey::new(fact);
        match self.add {
            Some(amount) => npc.turn.add_to_fact(subject, key, amount, self.range.unwrap_or([f32::MIN, f32::MAX])),
            None => {
                let value =
                    Source(&self.value, &self.from).read(situation, situation.turn.value(subject, key)?.kind())?;
                npc.turn.set_fact(subject, key, value);
            }
        }
        Some(())
    }
}

impl Action for SetFact {
    const NAME: &str = "set_fact";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        let (owner, fact) = self.parts();
        if !matches!(owner, "world" | "pair") {
            content.check_kind(owner, &["an entity"])?;
        }
        let kind = content.fact_default(fact).map_err(|unknown| unknown.to_string())?.kind();
        match self {
            Self { range: Some([low, high]), .. } if low > high => {
                Err(format!("`range` is empty: it runs from {low} to {high}"))
            }
            Self { add: Some(_), value: None, from: None, .. } => content.check_kind(fact, &["a number"]),
            Self { add: None, range: None, value: Some(Literal::Name(name)), from: None, .. } if kind == "a name" => {
                content.check_fact(fact, &name.clone().into()).map_err(|error| error.to_string())
            }
            Self { add: None, range: None, .. } => Source(&self.value, &self.from).check(content, kind),
            _ => Err("it needs one of `value`, `from` and `add`, and `range` goes only with `add`".to_owned()),
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.apply(npc).is_some().into()
    }
}

/// `remember`: sets a blackboard entry. Fails when `from` has no value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Remember {
    key: Name,
    value: Option<Literal>,
    from: Option<Name>,
}

impl Action for Remember {
    const NAME: &str = "remember";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        Source(&self.value, &self.from)
            .check(content, content.key_kind(&self.key).map_err(|unknown| unknown.to_string())?)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let kind = npc.turn.rules.key_kind(&self.key).ok();
        let value = kind.and_then(|kind| Source(&self.value, &self.from).read(&npc.situation(), kind));
        value.map(|value| npc.state.board.set(&self.key, Some(Entry::Value(value)))).is_some().into()
    }
}

/// `forget`: clears a blackboard entry, or `enemy` or `noise`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Forget {
    key: Name,
}

impl Action for Forget {
    const NAME: &str = "forget";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        if matches!(&*self.key, "enemy" | "noise" | "perceptions") {
            Ok(())
        } else {
            content.key_kind(&self.key).map(drop).map_err(|it| it.to_string())
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        match &*self.key {
            "enemy" => npc.state.senses.enemy = None,
            "perceptions" => npc.state.senses.forget_all(),
            "noise" => npc.state.senses.settle_noises(npc.turn.now()),
            _ => npc.state.board.set(&self.key, None),
        }
        Status::Succeeded
    }
}

/// `find`: runs a query, and remembers its best point or a list of the best. Fails when no point passes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Find {
    query: Name,
    into: Name,
    top: Option<usize>,
    search: Option<Query>,
}

impl Action for Find {
    const NAME: &str = "find";
    const STATE: &[&str] = &["search"];

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        if self.top == Some(0) {
            return Err("`top` must be 1 or more".to_owned());
        }
        content.check_query(&self.query)?;
        content.key_kind(&self.into).map_err(|unknown| unknown.to_string())?;
        content.check_kind(&self.into, &[if self.top.is_some() { "a list" } else { "a position" }])
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let search = self.search.get_or_insert_with(|| Query::new(&self.query).keeping(self.top.unwrap_or(1)));
        if !npc.advance(search) {
            return Status::Running;
        }
        let all = || Value::List(search.top().map(|point| point.position.into()).collect());
        let found = search.best().map(|best| if self.top.is_some() { all() } else { best.position.into() });
        npc.state.board.set(&self.into, found.map(Entry::Value));
        search.best().is_some().into()
    }
}
