use crate::{Payload, PayloadError};
use greenroom_world::{EntityId, Name, Value, glam::Vec3};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::{fmt, marker::PhantomData};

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

    /// Its name.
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
    /// Changes the ids in it. `None` stands for nobody.
    pub(crate) fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        match self {
            Self::Value(value) => *value = value.map_entities(change),
            Self::Custom(payload) => payload.map_entities(change),
        }
    }

    pub(crate) fn kind(&self) -> &str {
        match self {
            Self::Value(value) => value.kind(),
            Self::Custom(payload) => payload.kind(),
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
    #[doc(hidden)]
    const KIND: &'static str;
    #[doc(hidden)]
    fn into_entry(self) -> Result<Option<Entry>, PayloadError>;
    #[doc(hidden)]
    fn from_entry(entry: &Entry) -> Option<Self>;
}

impl<T: Datum> Storable for T {
    const KIND: &str = T::NAME;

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

macro_rules! storable {
    ($($type:ty, $kind:literal, $pattern:pat => $inner:ident;)*) => {$(
        impl Storable for $type {
            const KIND: &str = $kind;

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
    f32, "a number", Value::Number(inner) => inner;
    bool, "a flag", Value::Flag(inner) => inner;
    Name, "a name", Value::Name(inner) => inner;
    EntityId, "an entity", Value::Entity(Some(inner)) => inner;
    Vec3, "a position", Value::Position(inner) => inner;
    Vec<Value>, "a list", Value::List(inner) => inner;
}
