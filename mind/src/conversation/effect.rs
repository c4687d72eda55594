//! The effects that follow `do` in a conversation, and how they are read.

use crate::base::{EntryKind, Literal};
use crate::definitions::{Behaviour, SourceCursor};
use crate::eval::Reading;
use crate::protocol::OccurrenceDef;
use greenroom_diagnostics::Problem;
use greenroom_world::{Name, Value};
use serde::Deserialize;

const FORMS: &str = "an action is `FACT = VALUE`, `FACT += NUMBER`, `FACT -= NUMBER`, `raise OCCURRENCE`, the name of an \
    action or a tree, or a node such as `{ action = \"move_to\", to = \"home\" }`";

/// An action in a conversation, checked against the content.
#[derive(Clone)]
pub struct DialogueEffect(pub(super) EffectKind);

#[derive(Clone)]
pub(super) enum EffectKind {
    Set(Reading, Operand),
    /// Adds the operand to a fact, times a sign of 1 or -1.
    Add(Reading, Operand, f32),
    Raise(Name),
    /// An action, a tree or a node, which the NPC runs.
    Perform,
}

/// The right-hand side of an assignment.
#[derive(Clone)]
pub(super) enum Operand {
    Given(Value),
    Read(Reading),
}

impl DialogueEffect {
    /// Reads `coins -= 5`, `raise theft`, `wave` and the like.
    ///
    /// # Errors
    /// Says what is wrong. The problem has no file or line, which the caller adds.
    pub fn parse(text: &str, content: &Behaviour) -> Result<Self, Problem> {
        content.check_without_file(|cursor| EffectKind::parse(text.trim(), cursor)).map(Self)
    }

    /// Whether the effect is over at once. If not, the NPC has to [perform](crate::protocol::DialogueRequest::Perform)
    /// it.
    pub fn is_instant(&self) -> bool {
        !matches!(self.0, EffectKind::Perform)
    }
}

impl EffectKind {
    fn parse(text: &str, cursor: &SourceCursor) -> Option<Self> {
        if let Some(kind) = text.strip_prefix("raise ").map(str::trim) {
            return cursor.or_report(cursor.content.find::<OccurrenceDef>(kind)).map(|_| Self::Raise(kind.into()));
        }
        let Some((left, right)) = text.split_once('=').filter(|_| !text.starts_with('{')) else {
            if !text.starts_with('{') && text.contains(char::is_whitespace) {
                return cursor.refuse(FORMS);
            }
            return match cursor.content.plan_talk(Some(text)) {
                Ok(_) => Some(Self::Perform),
                Err(message) => {
                    cursor.report(message);
                    None
                }
            };
        };
        let sign = [('+', 1.0), ('-', -1.0)].into_iter().find(|(sign, _)| left.ends_with(*sign));
        let left = left.trim_end_matches(['+', '-']).trim();
        cursor.or_report(cursor.content.fact_default(left.split_once('.').map_or(left, |(_, fact)| fact)))?;
        let fact = cursor.public_reading(left)?;
        if !fact.is_fact() {
            return cursor.refuse(format!("`{left}` is no fact that can be set"));
        }
        let (operand, kind) = Operand::parse(right.trim(), cursor)?;
        match sign {
            _ if kind != fact.kind => {
                cursor.refuse(format!("`{left}` is {}, and `{}` is {kind}", fact.kind, right.trim()))
            }
            None => Some(Self::Set(fact, operand)),
            Some((_, sign)) if kind == EntryKind::NUMBER => Some(Self::Add(fact, operand, sign)),
            Some(_) => cursor.refuse(format!("`{left}` is {kind}, and only a number can be added to")),
        }
    }
}

impl Operand {
    /// Reads an operand, and returns it with its kind. A name needs its quotes, since a bare word is read as a fact.
    fn parse(text: &str, cursor: &SourceCursor) -> Option<(Self, EntryKind)> {
        let literal = text.parse::<toml::Value>().ok().and_then(|value| Literal::deserialize(value).ok());
        match literal.map(|literal| literal.value()) {
            Some(value) if !value.is_finite() => cursor.refuse("a fact can't be NaN or infinite"),
            Some(value) => Some((Self::Given(value.clone()), EntryKind::of(&value))),
            None if text.is_empty() || text.contains(char::is_whitespace) || text.starts_with('=') => {
                cursor.refuse(FORMS)
            }
            None => cursor.public_reading(text).map(|reading| (Self::Read(reading.clone()), reading.kind)),
        }
    }
}
