//! The form that a save, an NPC or a recording has inside another value, such as a command or a game's own save.
//!
//! There is no file header to give the version there, so the record is the value of a key that does.

use super::stored::Stored;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::marker::PhantomData;

const KEY: &str = "format_2";

pub(super) fn embed<S: Serializer>(record: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    let mut map = serializer.serialize_map(Some(1))?;
    map.serialize_entry(KEY, record)?;
    map.end()
}

/// Reads what [`embed`] wrote, or the bare struct that format 1 had in its place.
pub(super) fn read_embedded<'de, T: Stored, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
    deserializer.deserialize_map(EitherFormat::<T>(PhantomData))?.checked().map_err(de::Error::custom)
}

/// Tells the formats apart by their first key. `#[serde(flatten)]` could do that too, but it would compile the reader
/// of format 1 a second time.
struct EitherFormat<T>(PhantomData<T>);

impl<'de, T: Stored> Visitor<'de> for EitherFormat<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a {}", T::KIND.name())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        let first_key = map.next_key::<String>()?;
        if first_key.as_deref() == Some(KEY) {
            let record = map.next_value()?;
            while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
            return Ok(record);
        }
        let unknown = || de::Error::custom("it is damaged, or is from a later Greenroom");
        let whole_map = WithFirstKey { first_key: Some(first_key.ok_or_else(unknown)?), rest: map };
        T::Format1::deserialize(MapAccessDeserializer::new(whole_map)).map(Into::into).map_err(|_| unknown())
    }
}

/// A map whose first key has been read, and is given out again.
struct WithFirstKey<A> {
    first_key: Option<String>,
    rest: A,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for WithFirstKey<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        match self.first_key.take() {
            Some(key) => seed.deserialize(key.into_deserializer()).map(Some),
            None => self.rest.next_key_seed(seed),
        }
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.rest.next_value_seed(seed)
    }
}
