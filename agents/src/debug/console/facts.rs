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
            let items = text.trim_matches(['[', ']']).split(',').map(str::trim).filter(|item| !item.is_empty());
            Value::List(items.map(|item| find(stage, item).map(Value::from)).collect::<Result<_>>()?)
        }
    })
}
