//! The standard actions. Content names them, and [`Registry::standard`](crate::Registry::standard) holds them all.
//!
//! The actions that a game is likely to order have a public type here. [`Node::action`](crate::Node::action) reaches any by name.

mod arguments;
mod claims;
mod combat;
mod command;
mod communication;
mod cover;
mod data;
mod escape;
mod flock;
mod follow;
mod formation;
mod gossip;
mod line_of_fire;
mod movement;
mod objects;
mod pursuit;
mod raise;
mod routine;
mod scene;
mod sleep;
mod sneak;
mod standard;
mod standing;
mod tactics;
mod waiting;

pub(crate) use claims::{CountClaim, HoldClaims};
pub use communication::Say;
pub(crate) use escape::LeaveDanger;
pub use follow::Follow;
pub use movement::MoveTo;
pub(crate) use objects::HoldSlot;
pub use routine::Wander;
pub(crate) use sleep::Sleep;
#[cfg(feature = "schema")]
pub(crate) use standard::action_schemas;
pub(crate) use standard::{register_actions, register_yielding_actions};
pub use standing::{Face, Wait};
