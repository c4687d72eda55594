//! Walking and turning.

mod barred;
mod link_traversal;
mod move_request;
mod neighbours;
mod queueing;
mod save;
mod settings;
mod state;

pub(crate) use save::ExactLocomotion;
pub(crate) use settings::Movement;
pub(crate) use state::{Locomotion, REACH};
