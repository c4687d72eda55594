//! Holds loaded content, and checks it while it loads.
//!
//! [`Behaviour`] is a store of tables. Each layer above defines the tables of its own subject, so this layer knows none of them.
//! A [`SourceCursor`] is a place in a content file, at which any layer can report a mistake.

mod behaviour;
mod checks;
mod consideration_def;
mod cursor;
mod document;
mod error;
mod faction;
mod file_name;
mod format_1;
mod names;
mod places;
mod source;

pub use behaviour::Behaviour;
pub(crate) use behaviour::{Definitions, NamedDefinition};
pub(crate) use consideration_def::ConsiderationDef;
pub(crate) use cursor::{MAX_PROBLEMS, SourceCursor};
pub use error::ContentError;
pub(crate) use faction::FactionDef;
pub(crate) use names::{ActionSetName, BarkTag, OCCURRENCE, PlannerName, Prefixed, SceneName, TreeName, ValueNames};
pub(crate) use places::PathStep;
pub(crate) use source::Source;
pub use source::Sources;
