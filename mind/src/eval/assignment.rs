//! A change to a value, as conversations and a planner's steps spell it: `has_sword = true` or `iron -= 2`.

use super::expression::Expression;
use super::reading::Reading;
use super::situation::Situation;
use crate::base::{EntryKind, Literal};
use crate::definitions::SourceCursor;
use greenroom_world::Subject;
use greenroom_world::internal::Reservable;
use serde::Deserialize;

#[derive(Clone)]
pub(crate) struct Assignment {
    /// What is changed.
    pub place: Reading,
    /// 1 for `+=` and -1 for `-=`. With none the value replaces the old one.
    pub sign: Option<f32>,
    pub value: Expression,
}

impl Assignment {
    pub const FORMS: &str = "`FACT = VALUE`, `FACT += NUMBER` or `FACT -= NUMBER`";

    /// Reads a change to a fact, or reports why it can't be read.
    pub fn parse(text: &str, cursor: &SourceCursor) -> Option<Self> {
        let (left, ..) = split(text, cursor)?;
        cursor.or_report(cursor.content.fact_default(left.rsplit('.').next().unwrap_or(left)))?;
        let assignment = Self::parse_expected(text, cursor)?;
        if assignment.place.is_fact() {
            Some(assignment)
        } else {
            cursor.refuse(format!("`{left}` is no fact that can be set"))
        }
    }

    /// Reads a change that is only expected to happen, and so may be to an input or an entry too.
    pub fn parse_expected(text: &str, cursor: &SourceCursor) -> Option<Self> {
        let (left, sign, right) = split(text, cursor)?;
        let place = Reading::parse(left, cursor)?;
        let literal = right.parse::<toml::Value>().ok().and_then(|value| Literal::deserialize(value).ok());
        let value = match literal.map(|literal| literal.value()) {
            Some(value) if !value.is_finite() => return cursor.refuse("a fact can't be NaN or infinite"),
            Some(value) => Expression::Constant(value),
            None => Expression::parse(right, cursor)?,
        };
        let kind = value.kind();
        // An input that is a test counts as a number, and an entry that may be missing is tested as a flag is.
        if kind != place.kind && (place.is_fact() || kind != EntryKind::FLAG) {
            return cursor.refuse(format!("`{left}` is {}, and `{right}` is {kind}", place.kind));
        }
        if sign.is_some() && kind != EntryKind::NUMBER {
            return cursor.refuse(format!("`{left}` is {kind}, and only a number can be added to"));
        }
        Some(Self { place, sign, value })
    }

    /// What it would take from a count that isn't the NPC's own.
    pub fn taken(&self, situation: &Situation) -> Option<Reservable> {
        let amount = -self.sign? * self.value.number(situation);
        let (subject, key) = self.place.fact(situation)?;
        let is_shared = matches!(subject, Subject::World | Subject::Entity(_)) && subject != situation.npc().into();
        (is_shared && amount > 0.0).then_some(Reservable::Count(subject, key, amount))
    }

    pub fn is_private(&self, cursor: &SourceCursor) -> bool {
        self.place.is_private(cursor) || self.value.any_reading(|reading| reading.is_private(cursor))
    }
}

/// Parts the text into its left side, its sign and its right side.
fn split<'a>(text: &'a str, cursor: &SourceCursor) -> Option<(&'a str, Option<f32>, &'a str)> {
    let is_assignment =
        |(left, right): &(&str, &str)| !left.ends_with(['<', '>', '!', '*', '/']) && !right.starts_with('=');
    let Some((left, right)) = text.split_once('=').filter(is_assignment) else {
        return cursor.refuse(format!("an effect is {}", Assignment::FORMS));
    };
    let sign = [('+', 1.0), ('-', -1.0)].into_iter().find(|(sign, _)| left.ends_with(*sign));
    Some((left.trim_end_matches(['+', '-']).trim(), sign.map(|(_, sign)| sign), right.trim()))
}
