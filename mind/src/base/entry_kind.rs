//! The kind of value that a name in content stands for.

use greenroom_world::{Value, ValueKind};
use std::fmt;

/// The kind of a blackboard entry, a fact or an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    /// One of the kinds that facts have.
    Value(ValueKind),
    /// The [`Datum`](crate::Datum) with this name.
    Datum(&'static str),
}

impl EntryKind {
    pub(crate) const NUMBER: Self = Self::Value(ValueKind::Number);
    pub(crate) const FLAG: Self = Self::Value(ValueKind::Flag);
    pub(crate) const NAME: Self = Self::Value(ValueKind::Name);
    pub(crate) const ENTITY: Self = Self::Value(ValueKind::Entity);
    pub(crate) const POSITION: Self = Self::Value(ValueKind::Position);
    pub(crate) const LIST: Self = Self::Value(ValueKind::List);

    pub(crate) fn of(value: &Value) -> Self {
        Self::Value(value.kind())
    }
}

/// Words the kind as an error message needs it, such as "a number".
impl fmt::Display for EntryKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(kind) => kind.fmt(f),
            Self::Datum(name) => f.write_str(name),
        }
    }
}
