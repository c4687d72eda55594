//! Blackboard entries, their typed keys, and the conversions between an entry and a Rust value.

use super::entry_kind::EntryKind;
use super::payload::{Payload, PayloadError};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name, Value};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::marker::PhantomData;

/// The name and type of a blackboard entry. Content can use it once [`Registry::key`](crate::Registry::key) has it.
///
/// ```
/// use greenroom_mind::{Key, Registry, Status};
///
/// const DRINKS: Key<f32> = Key::new("drinks");
///
/// Registry::standard().key(DRINKS).verb("drink", |npc| {
///     npc.set(DRINKS, npc.get(DRINKS).unwrap_or(0.0) + 1.0);
///     Status::Succeeded
/// });
/// ```
pub struct Key<T>(&'static str, PhantomData<fn() -> T>);

impl<T> Key<T> {
    /// The key with a name.
    pub const fn new(name: &'static str) -> Self {
        Self(name, PhantomData)
    }

    /// The name that content knows the entry by.
    pub const fn name(self) -> &'static str {
        self.0
    }
}

impl<T> Clone for Key<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Key<T> {}

impl<T> fmt::Debug for Key<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Key").field(&self.0).finish()
    }
}

/// What a blackboard holds under one name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Entry {
    /// A value of one of the kinds that facts have.
    Value(Value),
    /// A [`Datum`].
    Custom(Payload),
}

impl Entry {
    /// Replaces each entity id in the entry with what `change` gives for it. `None` stands for nobody.
    pub(crate) fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        match self {
            Self::Value(value) => *value = value.map_entities(change),
            Self::Custom(payload) => payload.map_entities(change),
        }
    }

    /// Checks that the entry is of the `expected` kind, and otherwise says what it is.
    pub(crate) fn check_kind(&self, expected: EntryKind) -> Result<(), String> {
        match (self, expected) {
            (Self::Value(value), EntryKind::Value(kind)) if value.kind() == kind => Ok(()),
            (Self::Custom(payload), EntryKind::Datum(name)) if *payload.kind() == name => Ok(()),
            (Self::Value(value), _) => Err(format!("it is {expected}, not {}", value.kind())),
            (Self::Custom(payload), _) => Err(format!("it is {expected}, not {}", payload.kind())),
        }
    }
}

/// A type of the game's own that a blackboard can hold. It is kept, traced and saved as JSON.
///
/// So the keys of a map in it must be text or numbers. For a map by entity, use a `Vec<(EntityId, T)>`.
pub trait Datum: Serialize + DeserializeOwned {
    /// The name that traces and saves know it by. Keep it stable.
    const NAME: &'static str;
}

/// A type that a [`Key`] can have: `f32`, `bool`, `Name`, `EntityId`, `Vec3`, `Vec<Value>` or any [`Datum`].
pub trait Storable: Sized {
    /// The kind of entry that holds this type.
    #[doc(hidden)]
    const KIND: EntryKind;
    /// Converts the value to an entry, or to `None` if it holds NaN or infinity.
    #[doc(hidden)]
    fn into_entry(self) -> Result<Option<Entry>, PayloadError>;
    /// Reads an entry, unless it is of another kind.
    #[doc(hidden)]
    fn from_entry(entry: &Entry) -> Option<Self>;
}

impl<T: Datum> Storable for T {
    const KIND: EntryKind = EntryKind::Datum(T::NAME);

    fn into_entry(self) -> Result<Option<Entry>, PayloadError> {
        Ok(Some(Entry::Custom(Payload::new(T::NAME, &self)?)))
    }

    fn from_entry(entry: &Entry) -> Option<Self> {
        if let Entry::Custom(payload) = entry
            && *payload.kind() == T::NAME
        {
            payload.decode().ok()
        } else {
            None
        }
    }
}

/// Implements [`Storable`] for the types that a [`Value`] holds directly.
macro_rules! storable {
    ($($type:ty, $kind:expr, $pattern:pat => $inner:ident;)*) => {$(
        impl Storable for $type {
            const KIND: EntryKind = $kind;

            fn into_entry(self) -> Result<Option<Entry>, PayloadError> {
                Ok(Some(Value::from(self)).filter(Value::is_finite).map(Entry::Value))
            }

            fn from_entry(entry: &Entry) -> Option<Self> {
                if let Entry::Value($pattern) = entry { Some($inner.clone()) } else { None }
            }
        }
    )*};
}

storable! {
    f32, EntryKind::NUMBER, Value::Number(inner) => inner;
    bool, EntryKind::FLAG, Value::Flag(inner) => inner;
    Name, EntryKind::NAME, Value::Name(inner) => inner;
    EntityId, EntryKind::ENTITY, Value::Entity(Some(inner)) => inner;
    Vec3, EntryKind::POSITION, Value::Position(inner) => inner;
    Vec<Value>, EntryKind::LIST, Value::List(inner) => inner;
}
