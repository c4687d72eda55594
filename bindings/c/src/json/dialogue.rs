//! Answers the queries about the dialogue itself: a line's properties, and the texts outside conversations.

use crate::failure::{Failure, Result, Status};
use greenroom::dialogue::{self, Database, NodeId, Params, PropertyValue};
use greenroom::{Content, Error};
use serde_json::{Map, Value};

pub(super) fn properties(content: &Content, node: i32) -> Result<Map<String, Value>> {
    let missing = || Failure::new(Status::UnknownName, format!("the dialogue has no node {node}"));
    let node = database(content)?.node(NodeId(node)).ok_or_else(missing)?;
    let mut properties = Map::new();
    for property in node.properties() {
        let value = match property.value() {
            Some(PropertyValue::String(text)) => text.into(),
            Some(PropertyValue::Integer(number)) => number.into(),
            Some(PropertyValue::Decimal(number)) => number.into(),
            Some(PropertyValue::Boolean(flag)) => flag.into(),
            _ => Value::Null,
        };
        properties.entry(property.name()).or_insert(value);
    }
    Ok(properties)
}

pub(super) fn text(content: &Content, name: &str, locale: Option<&str>, params: &Params) -> Result<Option<String>> {
    let primary = database(content)?;
    let translated = locale.map(|locale| primary.with_locale(locale)).transpose().map_err(unknown_name)?;
    let text = translated.as_ref().unwrap_or(primary).find_localization(name).map_err(unknown_name)?;
    Ok(text.resolve(params))
}

fn database(content: &Content) -> Result<&Database> {
    Ok(content.dialogue().ok_or(Error::NoDialogue)?)
}

fn unknown_name(error: dialogue::Error) -> Failure {
    Failure::new(Status::UnknownName, error.to_string())
}
