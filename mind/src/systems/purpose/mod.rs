//! Purposes: an occurrence starts an event, whose goals hand objectives to NPCs, which choose behaviours.
//!
//! Each layer has a [`Selector`], which holds the running purposes of that layer (`instance.rs`). It groups them by
//! their parent in the layer above (`child_group.rs`). A group's children are chosen in *rounds* (`round.rs`), one step
//! at a time so that the work fits a budget for each frame.

mod activity;
mod child_group;
mod definition;
mod definitions;
mod instance;
mod round;
mod save;
mod scoring;
mod selector;
mod why_not;

#[cfg(feature = "schema")]
pub(crate) use definition::PurposeDef;
pub(crate) use definition::PurposeDefinition;
pub(crate) use definitions::{PurposeDefinitions, SelectorsDef};
pub use selector::{Backlog, Selector};
pub use why_not::purpose_alternatives;
