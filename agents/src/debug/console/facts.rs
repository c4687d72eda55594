//! The commands that list facts and set them.

use super::arguments::{find, first_word, required};
use super::format::{not_a, row};
use crate::api::Result;
use crate::stage::Stage;
use greenroom_world::glam::Vec3;
use greenroom_world::{FactKey, Subject, Value};

pub(super) fn list(stage: &Stage, name: &str) -> Result<Vec<String>> {
    let world = stage.snapshot();
    let subject = if name == "world" { Subject::World } else { stage.find(name)?.into() };
    let mut lines = Vec::new();
    for (fact, default) in stage.content().behaviour().fact_defaults() {
        if let Some(value) = world.value(subject, FactKey::new(fact)).filter(|value| *value != default) {
            lines.push(row(&format!("{fact} "), value.label(&world)));
        }
    }
    if lines.is_empty() {
        lines.push(format!("every fact of {name} is at its default"));
    }
    Ok(lines)
}

pub(super) fn set(stage: &Stage, argument: &str) -> Result<Vec<String>> {
    let (name, rest) = first_word(argument);
    let (fact, text) = first_word(required(rest, "a fact")?);
    let subject = if name == "world" { Subject::World } else { find(stage, &name)?.into() };
    let value = parse_value(stage, required(text, "a value")?, stage.content().behaviour().fact_default(&fact)?)?;
    let label = value.label(&stage.snapshot());
    stage.set_fact(subject, &*fact, value)?;
    Ok(vec![format!("{name}'s {fact} is {label} from the next frame on")])
}

/// Reads a value of the same kind as `like`, as the console shows one.
fn parse_value(stage: &Stage, text: &str, like: &Value) -> Result<Value> {
    Ok(match like {
        Value::Number(_) => text.parse::<f32>().map_err(|_| not_a("a number", text))?.into(),
        Value::Flag(_) => text.parse::<bool>().map_err(|_| not_a("`true` or `false`", text))?.into(),
        Value::Name(_) => Value::Name(text.trim_matches('"').into()),
        Value::Entity(_) if text == "nobody" => Value::Entity(None),
        Value::Entity(_) => find(stage, text.trim_matches('"'))?.into(),
        Value::Position(_) => {
            serde_json::from_str::<Vec3>(text).map_err(|_| not_a("a place, such as [1, 0, 2]", text))?.into()
        }
        _ => {
            let inside = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
            let items = split_items(inside).into_iter().map(|item| parse_item(stage, item, like.items().first()));
            Value::List(items.collect::<Result<_>>()?)
        }
    })
}

/// Reads an item of a list. If the fact's default has no item to go by, the text's own form decides its kind.
fn parse_item(stage: &Stage, text: &str, like: Option<&Value>) -> Result<Value> {
    let by_form = if text.starts_with('[') {
        Value::Position(Vec3::ZERO)
    } else if text.parse::<f32>().is_ok() {
        Value::Number(0.0)
    } else if text.parse::<bool>().is_ok() {
        Value::Flag(false)
    } else if text.starts_with('"') && find(stage, text.trim_matches('"')).is_err() {
        Value::Name("".into())
    } else {
        Value::Entity(None)
    };
    parse_value(stage, text, like.unwrap_or(&by_form))
}

/// Splits at the commas that are outside all brackets and quotes.
fn split_items(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut is_quoted = false;
    let is_separator = |c: char| {
        match c {
            '"' => is_quoted = !is_quoted,
            '[' if !is_quoted => depth += 1,
            ']' if !is_quoted => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !is_quoted
    };
    text.split(is_separator).map(str::trim).filter(|item| !item.is_empty()).collect()
}
