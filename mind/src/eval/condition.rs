//! A test that content spells in one string: `enemy_visible`, `not noise`, `health < 0.3` or `state == combat`.

use super::reading::Reading;
use super::situation::Situation;
use crate::base::{AgentState, EntryKind, TraceId};
use crate::definitions::SourceCursor;
use greenroom_world::{Name, UnknownName, Value};
use std::cmp::Ordering;
use std::cmp::Ordering::{Equal, Greater, Less};
use std::fmt;

/// Each operator, with the orderings that pass it. Longer ones come first, so that `<=` isn't taken for `<`.
const OPERATORS: [(&str, [Ordering; 2]); 6] = [
    ("<=", [Less, Equal]),
    (">=", [Greater, Equal]),
    ("==", [Equal; 2]),
    ("!=", [Less, Greater]),
    ("<", [Less; 2]),
    (">", [Greater; 2]),
];

const FORMS: &str = "a condition is `NAME`, `not NAME` or a comparison such as `health < 0.3` or `job == cook`";

/// Whether text has an operator in it, and so is more than one name or value.
fn is_compound(text: &str) -> bool {
    text.contains(['=', '&', '|', '!', '<', '>']) || text.contains(" and ") || text.contains(" or ")
}

/// A test from content, such as `health < 0.3`.
#[derive(Clone)]
pub struct Condition {
    reading: Reading,
    test: Comparison,
    negated: bool,
}

/// What a condition compares its reading with, and the orderings that pass.
#[derive(Clone)]
enum Comparison {
    WithNumber([Ordering; 2], f32),
    WithReading([Ordering; 2], Box<Reading>),
    IsName(Name),
}

impl Comparison {
    /// Reads what `left` is compared with: `true`, `false`, a number, or the name of a number.
    fn parse_numeric(left: &Reading, passes: [Ordering; 2], right: &str, cursor: &SourceCursor) -> Option<Self> {
        let flag = right.parse::<bool>().ok().map(|flag| f32::from(u8::from(flag)));
        if flag.is_none() && !matches!(left.kind, EntryKind::NUMBER | EntryKind::FLAG | EntryKind::LIST) {
            return cursor.refuse(format!("`{}` is {}, and can't be compared", left.text, left.kind));
        }
        if let Some(number) = flag.or(right.parse().ok())
            && number.is_finite()
        {
            return Some(Self::WithNumber(passes, number));
        }
        let is_name =
            right.parse::<f32>().is_err() && (right.contains(['.', '(']) || cursor.content.has_reading(right));
        if is_name {
            let other = Reading::parse(right, cursor)?;
            if other.kind == EntryKind::NUMBER {
                return Some(Self::WithReading(passes, Box::new(other)));
            }
        }
        cursor.refuse(format!(
            "`{}` can be compared only with a number or the name of one, not with `{right}`",
            left.text
        ))
    }
}

impl Condition {
    /// The advice for content that tries to join conditions with `and` or `or`.
    pub(crate) const JOINING: &str = "List several to need them all, or use a selector for any";

    /// Reads a condition, or reports why it can't be read.
    pub(crate) fn parse(text: &str, cursor: &SourceCursor) -> Option<Self> {
        let (text, negated) = text.trim().strip_prefix("not ").map_or((text, false), |rest| (rest, true));
        let split =
            OPERATORS.iter().find_map(|&(operator, passes)| Some((text.split_once(operator)?, operator, passes)));
        let Some(((left, right), operator, passes)) = split else {
            if is_compound(text) {
                return cursor.refuse(format!("{FORMS}. {}", Self::JOINING));
            }
            // A bare name holds when its value isn't 0.
            let test = Comparison::WithNumber([Less, Greater], 0.0);
            return Some(Self { reading: Reading::parse(text, cursor)?, test, negated });
        };
        if is_compound(left) || (is_compound(right) && !right.trim().starts_with(['"', '\''])) {
            return cursor.refuse(format!("{FORMS}. {}", Self::JOINING));
        }
        let reading = Reading::parse(left, cursor)?;
        let right = right.trim().trim_matches(['"', '\'']);
        if reading.kind != EntryKind::NAME {
            let test = Comparison::parse_numeric(&reading, passes, right, cursor)?;
            return Some(Self { reading, test, negated });
        }
        if reading.is_state() && !AgentState::NAMES.contains(&right) {
            return cursor.or_report(Err(UnknownName::new("state", right, AgentState::NAMES)));
        }
        let negated = match operator {
            "==" => negated,
            "!=" => !negated,
            _ => return cursor.refuse(format!("`{}` is a name, so only `==` and `!=` fit", reading.text)),
        };
        Some(Self { reading, test: Comparison::IsName(right.into()), negated })
    }

    /// Whether the condition holds for an NPC. A name that has no value passes no test, and so passes every one with `not`.
    #[inline]
    pub fn holds(&self, situation: &Situation) -> bool {
        let passed = match &self.test {
            Comparison::WithNumber(passes, limit) => {
                self.reading.number(situation).partial_cmp(limit).is_some_and(|order| passes.contains(&order))
            }
            Comparison::WithReading(passes, other) => {
                let order = self.reading.number(situation).partial_cmp(&other.number(situation));
                order.is_some_and(|order| passes.contains(&order))
            }
            Comparison::IsName(name) => {
                matches!(self.reading.value(situation).as_deref(), Some(Value::Name(value)) if value == name)
            }
        };
        passed != self.negated
    }

    pub(crate) fn is_private(&self, cursor: &SourceCursor) -> bool {
        self.readings().any(|reading| reading.is_private(cursor))
    }

    pub(super) fn readings(&self) -> impl Iterator<Item = &Reading> {
        let other = match &self.test {
            Comparison::WithReading(_, other) => Some(&**other),
            _ => None,
        };
        std::iter::once(&self.reading).chain(other)
    }

    /// The trace record of the percept behind the value that the condition reads.
    pub(crate) fn cause(&self, situation: &Situation) -> Option<TraceId> {
        self.reading.cause(situation)
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Condition").field(&self.reading.text).finish()
    }
}
