//! What each operator does to numbers. A flag is 1 or 0, and NaN stands for a value that is missing.

use serde::{Deserialize, Serialize};

/// An operation on two values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Function {
    Not,
    Abs,
    Floor,
}

/// Whether a number holds as a condition: it is there, and isn't 0.
#[inline]
pub fn is_true(number: f32) -> bool {
    number.abs() > 0.0
}

impl Operator {
    /// Arithmetic on a missing value, or a division by 0, gives a missing value. No comparison with one holds.
    #[inline]
    pub fn apply(self, left: f32, right: f32) -> f32 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => f32::NAN,
            Self::Divide => left / right,
            Self::Min | Self::Max if left.is_nan() || right.is_nan() => f32::NAN,
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
            Self::Equal => (left == right).into(),
            Self::Unequal => left.partial_cmp(&right).is_some_and(|order| order.is_ne()).into(),
            Self::And => (is_true(left) && is_true(right)).into(),
            Self::Or => (is_true(left) || is_true(right)).into(),
        }
    }

    pub fn gives_number(self) -> bool {
        matches!(self, Self::Add | Self::Subtract | Self::Multiply | Self::Divide | Self::Min | Self::Max)
    }
}

impl Function {
    #[inline]
    pub fn apply(self, value: f32) -> f32 {
        match self {
            Self::Not => (!is_true(value)).into(),
            Self::Abs => value.abs(),
            Self::Floor => value.floor(),
        }
    }
}
