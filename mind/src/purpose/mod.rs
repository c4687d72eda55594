//! Purposes: an occurrence starts an event, whose goals hand objectives to NPCs, which choose behaviours.
//!
//! Each layer has a [`Selector`]. It holds the running purposes of its layer, and for each running purpose
//! of the layer above, the *family* of its children. It chooses those in *rounds*, a step at a time.

mod activity;
mod catalogue;
mod context;
mod definition;
mod family;
mod instance;
mod occurrence;
mod round;
mod save;
mod scoring;
mod selector;

pub(crate) use catalogue::{Catalogue, SelectorsDef};
pub(crate) use context::{Brief, Roles};
pub use context::{Duty, Purpose, PurposeId};
pub(crate) use definition::Definition;
pub use occurrence::Occurrence;
pub(crate) use occurrence::OccurrenceDef;
pub use selector::{Backlog, Selector};
