use greenroom_world::{Name, UnknownName};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;

/// A value of a registered type, in the form that is sent, traced and saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payload {
    kind: Name,
    data: Value,
}

/// Why a [`Payload`] is no good.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum PayloadError {
    /// Nothing is registered under its name.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// Its data doesn't fit the type.
    #[error("`{kind}` is not valid: {cause}")]
    Invalid {
        /// The type's registered name.
        kind: Name,
        /// What is wrong.
        cause: String,
    },
}

impl Payload {
    /// The kind of an order that is a whole [`Node`](crate::Node). No action can be called this in content.
    pub(crate) const NODE: &str = "the order";
    /// Packs `value` under the name that its type is registered with.
    ///
    /// # Errors
    /// When the value has no JSON form, such as a map whose keys are structs.
    pub fn new(kind: impl Into<Name>, value: &impl Serialize) -> Result<Self, PayloadError> {
        let kind = kind.into();
        match serde_json::to_value(value) {
            Ok(data) => Ok(Self::from_json(kind, data)),
            Err(error) => Err(PayloadError::Invalid { kind, cause: error.to_string() }),
        }
    }

    pub(crate) fn from_json(kind: Name, mut data: Value) -> Self {
        // Neither a HashMap's order nor serde_json's `preserve_order` feature may reach the state hash.
        data.sort_all_objects();
        Self { kind, data }
    }

    /// The type's registered name.
    pub fn kind(&self) -> &Name {
        &self.kind
    }

    /// The value as JSON.
    pub fn data(&self) -> &Value {
        &self.data
    }

    pub(crate) fn decode<T: DeserializeOwned>(&self) -> Result<T, PayloadError> {
        T::deserialize(&self.data).or_else(|error| {
            // Content spells "no arguments" as an empty table, and a unit struct wants null.
            let empty = self.data.as_object().is_some_and(serde_json::Map::is_empty);
            empty.then(|| T::deserialize(Value::Null).ok()).flatten().ok_or_else(|| {
                self.invalid(error.to_string().replace("type: null, expected f", "number: NaN or infinity in an f"))
            })
        })
    }

    pub(crate) fn invalid(&self, cause: String) -> PayloadError {
        PayloadError::Invalid { kind: self.kind.clone(), cause }
    }
}
