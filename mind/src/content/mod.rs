//! Loads content from TOML or JSON, and checks it in one pass so that no frame can meet a typo.
//!
//! The loader is the only part that knows every subject. `resolve.rs` has the order in which they are read.

mod activities;
mod clock;
mod declare;
mod detail;
mod entries;
mod extension;
mod inheritance;
mod load;
mod mentions;
mod registry;
mod resolve;
#[cfg(feature = "schema")]
mod schema;
mod world;
mod yielding_names;

pub use registry::Registry;
pub use world::update_world;

pub use activities::activity_names;
pub use entries::content_entries;
pub use extension::{check_starting_facts, deserialize_literal, load_with_scenario};
#[cfg(feature = "schema")]
pub use schema::{content_schema, literal_schema};
