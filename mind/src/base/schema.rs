//! What the structs of content need in order to derive their JSON Schemas.
//!
//! A field that the loader reads by hand is a plain `toml::Value`, so it names one of the types here in
//! `schemars(with = ..)`. Each type only refers to a definition of its own name, which `content::schema` supplies.

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;
use std::borrow::Cow;

/// Defines types whose schema is a reference to the definition of the same name.
macro_rules! references {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        pub(crate) enum $name {}

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                reference(stringify!($name))
            }
        }
    )*};
}

references! {
    /// A behaviour tree's node.
    Node,
    /// One condition, or a list of them.
    Conditions,
    /// One name, or a list of them.
    Names,
    /// A response curve's name, or its table of one parameter.
    Curve,
    /// A consideration that can also be `required`.
    Criterion,
}

/// A schema that refers to the definition called `name`.
pub(crate) fn reference(name: &str) -> Schema {
    Schema::new_ref(format!("#/$defs/{name}"))
}

/// Lists an enum's documented variants under `enum` too. Without that, a map that has them as keys would take any key.
pub(crate) fn list_variants(schema: &mut Schema) {
    let variants = schema.get("oneOf").and_then(Value::as_array).into_iter().flatten();
    let names: Vec<Value> = variants.map(|variant| variant["const"].clone()).collect();
    schema.insert("type".to_owned(), "string".into());
    schema.insert("enum".to_owned(), names.into());
}
