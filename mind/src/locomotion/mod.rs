//! Walking and turning.
//!
//! The `state` takes orders, and runs one of three things in each frame: a `link_traversal`, a `move_request` towards a
//! `goal` along a `route`, or `making_room`. Each gives a `stride`, which becomes the NPC's motion. A `dormant` NPC has
//! none of those, and follows its route by the clock.

mod barred;
mod blockers;
mod dangers;
mod dormant;
mod game_physics;
mod goal;
mod hidden_route;
mod link_traversal;
mod making_room;
mod move_request;
mod neighbours;
mod obstruction;
mod queueing;
mod route;
mod save;
mod setbacks;
mod settings;
mod state;
mod stride;

pub use dormant::MAX_DORMANT_STRIDE;
pub(crate) use goal::Goal;
pub(crate) use hidden_route::hidden_route;
pub(crate) use save::ExactLocomotion;
pub(crate) use settings::Movement;
pub(crate) use state::{Locomotion, REACH, Recoil};
