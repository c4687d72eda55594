//! Reading what follows a command's name.

use crate::api::{Error, Result};
use crate::stage::Stage;
use greenroom_world::EntityId;

/// Splits off the first word. One with a space in it is written in double quotes, as a JSON string.
pub(super) fn first_word(text: &str) -> (String, &str) {
    let text = text.trim_start();
    let mut quoted = serde_json::Deserializer::from_str(text).into_iter::<String>();
    if let Some(Ok(word)) = quoted.next() {
        return (word, text[quoted.byte_offset()..].trim_start());
    }
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word.to_owned(), rest.trim_start())
}

/// Finds an entity by its name, or else by its id as the list shows it, or that id's first number.
pub(super) fn find(stage: &Stage, name: &str) -> Result<EntityId> {
    let name = &serde_json::from_str(name).unwrap_or_else(|_| name.to_owned());
    let is_meant = |id: &EntityId| id.to_string() == *name || id.index().to_string() == *name;
    stage.find(name).or_else(|unknown| stage.snapshot().bodies().map(|body| body.id).find(is_meant).ok_or(unknown))
}

/// Refuses an argument that is empty. `what` says what is missing, such as "a value".
pub(super) fn required<'a>(text: &'a str, what: &str) -> Result<&'a str> {
    if text.is_empty() { Err(Error::Invalid(format!("it needs {what} too"))) } else { Ok(text) }
}
