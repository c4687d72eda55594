//! Removes from a derived schema what is true of the Rust types but not of content files.

use schemars::Schema;
use serde_json::{Map, Value};

/// Simplifies one schema, but not those inside it.
pub(super) fn simplify(schema: &mut Schema) {
    let Some(schema) = schema.as_object_mut() else { return };
    remove_null(schema);
    // Formats such as `float` and `uint32` are not standard, and strict validators refuse them.
    schema.remove("format");
    if let Some(default) = schema.get_mut("default") {
        shorten_floats(default);
    }
    // A doc comment is wrapped for the source file, and editors wrap it again.
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

/// Removes the `null` that an `Option` allows. Content has no null, and leaves the key out instead.
fn remove_null(schema: &mut Map<String, Value>) {
    if schema.get("default") == Some(&Value::Null) {
        schema.remove("default");
    }
    if let Some(Value::Array(choices)) = schema.get_mut("anyOf") {
        choices.retain(|choice| choice["type"] != "null");
        if let [Value::Object(only)] = &mut choices[..] {
            let only = std::mem::take(only);
            schema.remove("anyOf");
            schema.extend(only);
        }
    }
    if let Some(Value::Array(types)) = schema.get_mut("type") {
        types.retain(|name| name != "null");
        if let [only] = &mut types[..] {
            schema["type"] = only.take();
        }
    }
}

/// Gives each float the digits of the `f32` that it came from, so that 0.35 isn't shown as 0.3499999940395355.
fn shorten_floats(value: &mut Value) {
    match value {
        Value::Array(items) => {
            for item in items {
                shorten_floats(item);
            }
        }
        Value::Object(table) => {
            for item in table.values_mut() {
                shorten_floats(item);
            }
        }
        Value::Number(number) if number.is_f64() => {
            let short = number.as_f64().and_then(|long| (long as f32).to_string().parse::<f64>().ok());
            *value = short.into();
        }
        _ => {}
    }
}
