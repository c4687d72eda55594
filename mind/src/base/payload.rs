//! The game's own values, as JSON.

use super::panic::panic_message;
use super::payload_ids;
use greenroom_world::{EntityId, Name, UnknownName};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};

const MAX_BYTES: usize = 1 << 20;
/// How deep a payload may nest. A tree that is sent as an order has up to 32 levels, with a list and a table for each, and
/// serde_json reads a trace only up to 128 deep.
const MAX_DEPTH: usize = 96;

/// A value of a registered type, in the form that is sent, traced and saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payload {
    kind: Name,
    data: Value,
    /// JSON pointers to the ids in `data`, which look like any other pair of numbers there.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    entities: Vec<String>,
}

/// Why a [`Payload`] can't be made or read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PayloadError {
    /// No type is registered under the payload's name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// The payload's data doesn't fit the type.
    #[error("`{kind}` is not valid: {cause}")]
    Invalid {
        /// The type's registered name.
        kind: Name,
        /// What is wrong.
        cause: String,
    },
}

impl Payload {
    /// The kind of payload in which the game orders an NPC to run a whole [`Node`](crate::Node), and not one action. Errors
    /// quote it, as in "`the order` is not valid".
    pub(crate) const NODE: &str = "the order";

    /// Packs `value` under the name that its type is registered with.
    ///
    /// # Errors
    /// When the value has no JSON form, such as a map whose keys are structs, or is too large.
    pub fn new(kind: impl Into<Name>, value: &impl Serialize) -> Result<Self, PayloadError> {
        let empty = Self::from_json(kind.into(), Value::Null);
        let data = empty.guard(|| serde_json::to_value(value).map_err(|error| empty.invalid(error.to_string())))?;
        let mut payload = Self::from_json(empty.kind, data);
        payload.check_size()?;
        // Ids are found by their Rust type. A node's arguments have lost their types, so there the JSON is searched.
        payload.entities = match &*payload.kind {
            Self::NODE => payload_ids::in_node(&payload.data),
            _ => payload.guard(|| Ok(payload_ids::in_value(value)))?,
        };
        Ok(payload)
    }

    /// Replaces each entity id in the data. An id for which `change` gives `None` becomes one that no entity has.
    pub(crate) fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        for pointer in &self.entities {
            if let Some(place) = self.data.pointer_mut(pointer)
                && let Ok(id) = EntityId::deserialize(&*place)
            {
                *place = serde_json::json!(change(id).unwrap_or(EntityId::NOBODY));
            }
        }
    }

    /// Runs game code that reads or writes this payload, and turns a panic there into an error.
    pub(crate) fn guard<T>(&self, code: impl FnOnce() -> Result<T, PayloadError>) -> Result<T, PayloadError> {
        catch_unwind(AssertUnwindSafe(code))
            .unwrap_or_else(|panic| Err(self.invalid(format!("its code panicked: {}", panic_message(&*panic)))))
    }

    fn check_size(&self) -> Result<(), PayloadError> {
        /// Takes the rough size of `value` from the `left` bytes, or returns `None` if it is too large or too deep.
        fn spend(value: &Value, left: usize, depth: usize) -> Option<usize> {
            let left = left.checked_sub(1)?;
            let depth = depth.checked_sub(1)?;
            match value {
                Value::String(text) => left.checked_sub(text.len()),
                Value::Array(items) => items.iter().try_fold(left, |left, item| spend(item, left, depth)),
                Value::Object(items) => {
                    items.iter().try_fold(left, |left, (key, item)| spend(item, left.checked_sub(key.len())?, depth))
                }
                _ => Some(left),
            }
        }
        match spend(&self.data, MAX_BYTES, MAX_DEPTH) {
            Some(_) => Ok(()),
            None => Err(self.invalid(format!("it is over 1 MB, or is nested more than {MAX_DEPTH} deep"))),
        }
    }

    /// Wraps data that is JSON already. It neither checks the size nor looks for entity ids.
    pub(crate) fn from_json(kind: Name, mut data: Value) -> Self {
        // Neither a HashMap's order nor serde_json's `preserve_order` feature may reach the state hash.
        data.sort_all_objects();
        Self { kind, data, entities: Vec::new() }
    }

    /// The type's registered name.
    pub fn kind(&self) -> &Name {
        &self.kind
    }

    /// The value as JSON.
    pub fn data(&self) -> &Value {
        &self.data
    }

    /// Reads the data as a `T`. A panic in the game's `Deserialize` becomes an error.
    pub(crate) fn decode<T: DeserializeOwned>(&self) -> Result<T, PayloadError> {
        self.guard(|| self.decode_unguarded())
    }

    fn decode_unguarded<T: DeserializeOwned>(&self) -> Result<T, PayloadError> {
        T::deserialize(&self.data).or_else(|error| {
            // Content spells "no arguments" as an empty table, and a unit struct wants null.
            let is_empty_table = self.data.as_object().is_some_and(serde_json::Map::is_empty);
            if is_empty_table && let Ok(unit) = T::deserialize(Value::Null) {
                return Ok(unit);
            }
            // JSON writes NaN and infinity as null, so serde's "invalid type: null, expected f32" would mislead. It becomes
            // "invalid number: NaN or infinity in an f32", and likewise for an f64.
            Err(self.invalid(error.to_string().replace("type: null, expected f", "number: NaN or infinity in an f")))
        })
    }

    /// The error which says that this payload is invalid because of `cause`.
    pub(crate) fn invalid(&self, cause: String) -> PayloadError {
        PayloadError::Invalid { kind: self.kind.clone(), cause }
    }
}
