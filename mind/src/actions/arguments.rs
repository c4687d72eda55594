//! Checks and types for the arguments that several actions share.

use crate::base::{EntryKind, Literal, Reference};
use crate::definitions::Behaviour;
use crate::eval::{Formula, Situation};
use crate::task::Context;
use greenroom_world::Value;

/// Checks that the argument called `name` is finite, and 0 or more.
pub(super) fn check_not_negative(name: &str, value: f32) -> Result<(), String> {
    if value >= 0.0 && value.is_finite() { Ok(()) } else { Err(format!("`{name}` is {value}, and must be 0 or more")) }
}

/// Checks the argument `speed`, which may be left out.
pub(super) fn check_speed(speed: Option<f32>) -> Result<(), String> {
    match speed {
        Some(speed) if !(0.01..=1000.0).contains(&speed) => {
            Err(format!("`speed` is {speed}, and must be from 0.01 to 1000"))
        }
        _ => Ok(()),
    }
}

/// Keeps the action's move to the argument `speed`, if that is given.
pub(super) fn limit_speed(npc: &mut Context, speed: Option<f32>) {
    if let Some(speed) = speed {
        npc.limit_speed(speed);
    }
}

/// Checks that the argument called `name` is a range that isn't empty and has no negative end.
pub(super) fn check_interval(name: &str, [least, most]: [f32; 2]) -> Result<(), String> {
    check_not_negative(name, least).and(check_not_negative(name, most))?;
    if least <= most { Ok(()) } else { Err(format!("`{name}` is empty: it runs from {least} to {most}")) }
}

/// An action's `value` and `from` arguments, of which it takes one.
pub(super) struct ValueArgument<'a> {
    /// A value that is written out in the content.
    pub value: &'a Option<Literal>,
    /// An expression that gives the value.
    pub from: &'a Option<Formula>,
}

impl ValueArgument<'_> {
    /// Checks that exactly one of the two is given, and that it yields a value of this `kind`.
    pub fn check(&self, content: &Behaviour, kind: EntryKind) -> Result<(), String> {
        match (self.value, self.from) {
            (Some(value), None) if EntryKind::of(&value.value()) == kind => Ok(()),
            (Some(Literal::Name(text)), None) => {
                Err(format!("`value` is a name, and {kind} is needed: for an expression, write `from = \"{text}\"`"))
            }
            (Some(value), None) => Err(format!("`value` is {}, and {kind} is needed", value.value().kind())),
            (None, Some(from)) if kind == EntryKind::POSITION => from.check(content, &[kind, EntryKind::ENTITY]),
            (None, Some(from)) => from.check(content, &[kind]),
            _ => Err("it needs either `value` or `from`".to_owned()),
        }
    }

    /// Reads the value, if there is one of this `kind`. Where a position is wanted, an entity gives its own.
    pub fn read(&self, situation: &Situation, kind: EntryKind) -> Option<Value> {
        let value = match self.value {
            Some(literal) => literal.value(),
            None => self.from.as_ref()?.expression(situation.turn.content)?.value(situation)?.into_owned(),
        };
        match (&value, self.from) {
            (Value::Entity(_), Some(from)) if kind == EntryKind::POSITION => {
                Some(situation.locate(&Reference::Named(from.text().clone()))?.into())
            }
            _ => (EntryKind::of(&value) == kind).then_some(value),
        }
    }
}
