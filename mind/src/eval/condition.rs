//! A test that content spells in one string, such as `enemy_visible` or `health < 0.3 or state == combat`.

use super::expression::{Expression, is_true};
use super::reading::Reading;
use super::situation::Situation;
use crate::base::TraceId;
use crate::definitions::SourceCursor;
use greenroom_world::{Name, Value};
use std::fmt;

/// A test from content, such as `health < 0.3`.
#[derive(Clone)]
pub struct Condition {
    pub(crate) text: Name,
    pub(crate) expression: Expression,
}

impl Condition {
    /// Reads a condition, or reports why it can't be read.
    pub(crate) fn parse(text: &str, cursor: &SourceCursor) -> Option<Self> {
        match Expression::parse(text, cursor)? {
            Expression::Constant(Value::Name(_)) => {
                cursor.refuse(format!("{text} is a name, and no test: leave the quotes out"))
            }
            expression => Some(Self { text: text.trim().into(), expression }),
        }
    }

    /// A condition that content has no name for.
    pub(crate) fn from_fn(text: &str, test: fn(&Situation) -> bool) -> Self {
        Self { text: text.into(), expression: Expression::Read(Reading::from_fn(text, test)) }
    }

    /// Whether the condition holds for an NPC. A name that has no value passes no test, and so passes every one with `not`.
    #[inline]
    pub fn holds(&self, situation: &Situation) -> bool {
        is_true(self.expression.number(situation))
    }

    pub(crate) fn is_private(&self, cursor: &SourceCursor) -> bool {
        self.expression.any_reading(|reading| reading.is_private(cursor))
    }

    /// The trace record of the percept behind a value that the condition reads.
    pub(crate) fn cause(&self, situation: &Situation) -> Option<TraceId> {
        self.expression.find_reading(&|reading| reading.cause(situation))
    }
}

impl fmt::Debug for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Condition").field(&self.text).finish()
    }
}
