//! What saves, single NPCs and recordings hold, as plain structs.
//!
//! With [`greenroom_mind::internal::records`] they are format 2, so their names and meanings never change within it. A new field
//! needs a serde default. The public types in them, such as [`Command`](crate::Command), must keep their serde forms
//! too.

mod check;
mod ids;
mod recording;
mod stage;
mod talks;
mod world;

pub use check::MAX_ZONES;
pub use stage::SIMULATION;

pub(crate) use ids::*;
pub(crate) use recording::*;
pub(crate) use stage::*;
pub(crate) use talks::*;
pub(crate) use world::*;
