//! Reads JSON strictly: a key that nothing reads is a mistake, since it is most likely a typo.

use crate::failure::{Failure, Result, Status};
use greenroom::content::UnknownName;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// The most JSON that one call takes. Bytes.
const MAX_SIZE: usize = 64 << 20;

/// Parses the text of what errors call `what`. No text stands for `null`.
pub(crate) fn to_value(what: &str, text: Option<&str>) -> Result<Value> {
    let text = text.unwrap_or("null");
    if text.len() > MAX_SIZE {
        return Err(bad_json(what, format!("it is over the limit of {} MB", MAX_SIZE >> 20)));
    }
    serde_json::from_str(text.trim_start_matches('\u{feff}'))
        .map_err(|error| bad_json(what, format!("it isn't JSON: {error}")))
}

/// Reads a value that has all the keys of `json`, and no others.
pub(crate) fn from_value<T: Serialize + DeserializeOwned>(what: &str, json: &Value) -> Result<T> {
    let value: T = from_value_loosely(what, json)?;
    // Most of Greenroom's types pass over unknown keys, so that later saves open. Writing the value again shows which were read.
    let read = serde_json::to_value(&value).map_err(|error| bad_json(what, error))?;
    match unread_key(json, &read) {
        Some(unknown) => Err(bad_json(what, unknown)),
        None => Ok(value),
    }
}

/// Reads a value, and passes over the keys that it doesn't have.
pub(super) fn from_value_loosely<T: DeserializeOwned>(what: &str, json: &Value) -> Result<T> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        let path = error.path().to_string();
        let place = if error.path().iter().len() == 0 { what } else { &path };
        bad_json(place, format!("{}. The manual's c-reference.md shows the JSON of each value", error.inner()))
    })
}

/// Reads settings, which are the defaults if there is no text.
pub(crate) fn parse_settings<T: Serialize + DeserializeOwned>(text: Option<&str>) -> Result<T> {
    from_value("settings", &to_value("settings", text.or(Some("{}")))?)
}

pub(crate) fn to_text(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| bad_json("the answer", error))
}

fn unread_key(given: &Value, read: &Value) -> Option<UnknownName> {
    match (given, read) {
        (Value::Array(given), Value::Array(read)) => {
            given.iter().zip(read).find_map(|(given, read)| unread_key(given, read))
        }
        (Value::Object(given), Value::Object(read)) => given.iter().find_map(|(key, given)| match read.get(key) {
            Some(read) => unread_key(given, read),
            None => Some(UnknownName::new("key", key, read.keys())),
        }),
        _ => None,
    }
}

fn bad_json(what: &str, cause: impl std::fmt::Display) -> Failure {
    Failure::new(Status::BadJson, format!("`{what}`: {cause}"))
}
