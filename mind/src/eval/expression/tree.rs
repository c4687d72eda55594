//! An expression that has been read, and its evaluation.

use super::operator::{Function, Operator, is_true};
use crate::base::EntryKind;
use crate::eval::reading::Reading;
use crate::eval::situation::Situation;
use greenroom_world::Value;
use std::borrow::Cow;

#[derive(Clone)]
pub(crate) enum Expression {
    Constant(Value),
    Read(Reading),
    Unary(Function, Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
    /// Whether two names, two entities or two positions are the same.
    Same(Box<[Self; 2]>),
}

impl Expression {
    pub fn kind(&self) -> EntryKind {
        match self {
            Self::Constant(value) => EntryKind::of(value),
            Self::Read(reading) => reading.kind,
            Self::Unary(Function::Abs | Function::Floor, _) => EntryKind::NUMBER,
            Self::Binary(operator, _) if operator.gives_number() => EntryKind::NUMBER,
            Self::Unary(..) | Self::Binary(..) | Self::Same(_) => EntryKind::FLAG,
        }
    }

    /// The value as a number, in the way that [`Reading::number`] gives one.
    #[inline]
    pub fn number(&self, situation: &Situation) -> f32 {
        match self {
            Self::Constant(value) => value.number().unwrap_or(1.0),
            Self::Read(reading) => reading.number(situation),
            _ => self.compute(situation),
        }
    }

    fn compute(&self, situation: &Situation) -> f32 {
        match self {
            Self::Constant(_) | Self::Read(_) => self.number(situation),
            Self::Unary(function, operand) => function.apply(operand.number(situation)),
            Self::Binary(operator, sides) => {
                let left = sides[0].number(situation);
                // The right side may cast a ray or search for a path, so it is read only if it matters.
                match operator {
                    Operator::And if !is_true(left) => 0.0,
                    Operator::Or if is_true(left) => 1.0,
                    _ => operator.apply(left, sides[1].number(situation)),
                }
            }
            Self::Same(sides) => {
                let left = sides[0].value(situation).filter(|value| **value != Value::Entity(None));
                (left.is_some() && left == sides[1].value(situation)).into()
            }
        }
    }

    /// The value, unless it is missing or isn't finite.
    pub fn value<'a>(&'a self, situation: &Situation<'a>) -> Option<Cow<'a, Value>> {
        let value = match self {
            Self::Constant(value) => Cow::Borrowed(value),
            Self::Read(reading) => reading.value(situation)?,
            _ if self.kind() == EntryKind::FLAG => Cow::Owned(is_true(self.compute(situation)).into()),
            _ => Cow::Owned(self.compute(situation).into()),
        };
        value.is_finite().then_some(value)
    }

    /// The first result that `visit` gives for one of the names in the expression.
    pub fn find_reading<T>(&self, visit: &impl Fn(&Reading) -> Option<T>) -> Option<T> {
        match self {
            Self::Constant(_) => None,
            Self::Read(reading) => visit(reading),
            Self::Unary(_, operand) => operand.find_reading(visit),
            Self::Binary(_, sides) | Self::Same(sides) => sides.iter().find_map(|side| side.find_reading(visit)),
        }
    }

    pub fn any_reading(&self, test: impl Fn(&Reading) -> bool) -> bool {
        self.find_reading(&|reading| test(reading).then_some(())).is_some()
    }
}
