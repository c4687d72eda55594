//! Commands, queries and settings as JSON, in the form that serde gives Greenroom's types.

mod answers;
mod commands;
mod dialogue;
mod parse;
mod queries;
mod settings;
mod variants;

pub(crate) use commands::{command_names, send};
pub(crate) use parse::{from_value, parse_settings, to_text, to_value};
pub(crate) use queries::{Query, answer};
pub(crate) use settings::{LlmSettings, StageSettings};
pub(crate) use variants::variant_names;
