//! What a fact can hold.

use crate::id::EntityId;
use crate::name::Name;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::fmt;

/// Which variant a [`Value`] is. It displays with its article, such as "a number", as an error message needs it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueKind {
    /// A [`Value::Number`].
    Number,
    /// A [`Value::Flag`].
    Flag,
    /// A [`Value::Name`].
    Name,
    /// A [`Value::Entity`].
    Entity,
    /// A [`Value::Position`].
    Position,
    /// A [`Value::List`].
    List,
}

impl fmt::Display for ValueKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Number => "a number",
            Self::Flag => "a flag",
            Self::Name => "a name",
            Self::Entity => "an entity",
            Self::Position => "a position",
            Self::List => "a list",
        })
    }
}

/// A fact's value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// A finite number.
    Number(f32),
    /// Yes or no.
    Flag(bool),
    /// A word, such as a job or a mood.
    Name(Name),
    /// An entity, or none.
    Entity(Option<EntityId>),
    /// A place.
    Position(Vec3),
    /// Several values.
    List(Vec<Value>),
}

impl Value {
    /// A number as it is, and a flag as 1 or 0.
    pub fn number(&self) -> Option<f32> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Flag(flag) => Some(f32::from(u8::from(flag))),
            _ => None,
        }
    }

    /// A list's values. Any other value is a list of itself.
    pub fn items(&self) -> &[Self] {
        if let Self::List(values) = self { values } else { std::slice::from_ref(self) }
    }

    /// Which variant this is.
    pub fn kind(&self) -> ValueKind {
        match self {
            Self::Number(_) => ValueKind::Number,
            Self::Flag(_) => ValueKind::Flag,
            Self::Name(_) => ValueKind::Name,
            Self::Entity(_) => ValueKind::Entity,
            Self::Position(_) => ValueKind::Position,
            Self::List(_) => ValueKind::List,
        }
    }

    /// The limits that [`is_small`](Self::is_small) checks, in words for an error message.
    pub const LIMITS: &str = "a list holds up to 65536 values, 8 lists deep, and a name has up to 65536 bytes";

    /// Whether the value is within the [limits](Self::LIMITS) on a fact's size. A stage refuses one that isn't.
    pub fn is_small(&self) -> bool {
        const MAX_LEN: usize = 1 << 16;
        const MAX_DEPTH: u8 = 8;
        /// How many more values are allowed after this one, or `None` if it breaks a limit.
        fn room_after(value: &Value, room: usize, depth: u8) -> Option<usize> {
            match value {
                Value::List(items) => {
                    items.iter().try_fold(room, |room, item| room_after(item, room, depth.checked_sub(1)?))
                }
                Value::Name(name) if name.len() > MAX_LEN => None,
                _ => room.checked_sub(1),
            }
        }
        room_after(self, MAX_LEN, MAX_DEPTH).is_some()
    }

    /// A copy in which `change` has replaced every entity's id, as when a value moves to another stage. Where it
    /// returns `None`, the value names no entity.
    pub fn map_entities(&self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) -> Self {
        match self {
            Self::Entity(id) => Self::Entity(id.and_then(change)),
            Self::List(items) => Self::List(items.iter().map(|item| item.map_entities(change)).collect()),
            other => other.clone(),
        }
    }

    /// Whether it holds no NaN and no infinity.
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Position(position) => position.is_finite(),
            Self::List(values) => values.iter().all(Self::is_finite),
            _ => true,
        }
    }
}

macro_rules! value_from {
    ($($source:ty => $convert:expr,)*) => {$(
        impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        }
    )*};
}

value_from! {
    f32 => Value::Number,
    f64 => |number| Value::Number(number as f32),
    i32 => |number| Value::Number(number as f32),
    bool => Value::Flag,
    Name => Value::Name,
    &str => |name: &str| Value::Name(name.into()),
    EntityId => |id| Value::Entity(Some(id)),
    Option<EntityId> => Value::Entity,
    Vec3 => Value::Position,
    [f32; 3] => |position: [f32; 3]| Value::Position(position.into()),
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}
