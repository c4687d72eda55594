//! Generates the JSON Schema of content files, with which editors complete keys and flag typos.
//!
//! Most of the schema is derived from the structs that the loader deserialises, whose doc comments become its
//! descriptions. `sections` and `nodes` describe what the loader reads by hand, and `simplify` tidies the result.

mod nodes;
mod sections;
mod simplify;

pub use sections::{content_schema, literal_schema};
