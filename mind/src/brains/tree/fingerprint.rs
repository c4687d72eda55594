//! The text that a plan's fingerprint is a hash of.
//!
//! Saves hold fingerprints, so this spelling is part of their format. It must not depend on how the `toml` crate orders
//! or prints a table, which any other crate in a game's build can change with a feature.

use std::collections::BTreeMap;
use toml::Value;

/// Appends a node's definition to `text`, with each table's keys in order.
pub(super) fn append_canonical(node: &Value, text: &mut String) {
    match node {
        Value::String(string) => *text += &format!("String({string:?})"),
        Value::Integer(number) => *text += &format!("Integer({number})"),
        Value::Float(number) => *text += &format!("Float({number:?})"),
        Value::Boolean(flag) => *text += &format!("Boolean({flag})"),
        Value::Datetime(time) => *text += &format!("Datetime({time})"),
        Value::Array(items) => {
            *text += "Array([";
            for (index, item) in items.iter().enumerate() {
                *text += if index == 0 { "" } else { ", " };
                append_canonical(item, text);
            }
            *text += "])";
        }
        Value::Table(table) => {
            *text += "Table({";
            for (index, (key, item)) in BTreeMap::from_iter(table).into_iter().enumerate() {
                *text += &format!("{}{key:?}: ", if index == 0 { "" } else { ", " });
                append_canonical(item, text);
            }
            *text += "})";
        }
    }
}
