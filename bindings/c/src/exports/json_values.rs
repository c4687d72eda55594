//! Reads single values out of events and answers, for a game that has no JSON library.

use super::values::{Buffer, Entity, Vec3};
use crate::boundary::{Text, produce};
use crate::failure::{Failure, Result, Status};
use crate::json::{from_value, to_text, to_value};
use greenroom::{EntityId, glam};
use parking_lot::Mutex;
use serde_json::Value;
use std::mem::MaybeUninit;

/// Reads the value at a JSON pointer, such as `/choices/0/label`, or the whole with an empty pointer. A string comes without its quotes
/// and escapes. Anything else comes as JSON, so a ticket or a cue can be put into a command as it is.
#[unsafe(no_mangle)]
pub extern "C" fn gr_json_text(json: Text, pointer: Text, text: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(text, || match value_at(json, pointer)? {
        Value::String(text) => Ok(Buffer::new(text)),
        other => to_text(&other).map(Buffer::new),
    })
}

/// Reads the number at a JSON pointer. `true` is 1 and `false` is 0, and a list gives its length.
#[unsafe(no_mangle)]
pub extern "C" fn gr_json_number(json: Text, pointer: Text, number: Option<&mut MaybeUninit<f64>>) -> Status {
    produce(number, || match value_at(json, pointer)? {
        Value::Bool(flag) => Ok(f64::from(flag)),
        Value::Array(items) => Ok(items.len() as f64),
        other => from_value(pointer.read("pointer")?, &other),
    })
}

/// Reads the vector at a JSON pointer.
#[unsafe(no_mangle)]
pub extern "C" fn gr_json_vec3(json: Text, pointer: Text, vector: Option<&mut MaybeUninit<Vec3>>) -> Status {
    produce(vector, || from_value::<glam::Vec3>(pointer.read("pointer")?, &value_at(json, pointer)?).map(Vec3::from))
}

/// Reads the entity at a JSON pointer. `null` is nobody.
#[unsafe(no_mangle)]
pub extern "C" fn gr_json_entity(json: Text, pointer: Text, entity: Option<&mut MaybeUninit<Entity>>) -> Status {
    produce(entity, || {
        from_value::<Option<EntityId>>(pointer.read("pointer")?, &value_at(json, pointer)?).map(Entity::from)
    })
}

/// Writes text as a JSON string, with its quotes. Use it for all text that a player has typed.
#[unsafe(no_mangle)]
pub extern "C" fn gr_json_quote(text: Text, json: Option<&mut MaybeUninit<Buffer>>) -> Status {
    produce(json, || to_text(&text.read("text")?).map(Buffer::new))
}

/// The last JSON that was read, as text and parsed. A game reads many values from one answer, which is then parsed only once.
static LAST_READ: Mutex<(String, Value)> = Mutex::new((String::new(), Value::Null));

fn value_at(json: Text, pointer: Text) -> Result<Value> {
    let pointer = pointer.read("pointer")?;
    let json = json.read("json")?;
    let mut last = LAST_READ.lock();
    if json.is_empty() || last.0 != json {
        *last = (json.to_owned(), to_value("json", Some(json))?);
    }
    last.1.pointer(pointer).cloned().ok_or_else(|| {
        let help = if pointer.starts_with('/') { "" } else { ": a pointer begins with `/`" };
        Failure::new(Status::UnknownName, format!("the JSON has nothing at `{pointer}`{help}"))
    })
}
