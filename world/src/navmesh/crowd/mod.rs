//! Following paths among other agents.
//!
//! A [`Walker`] is one agent. Each step it finds the point to make for (`course`), picks the most open
//! heading near that one (`heading`), trims its stride so as not to bump anyone (`contact`), and slides
//! along the mesh (`slide`). A [`Crowd`] is a plain loop over walkers.

mod contact;
mod course;
mod group;
mod heading;
mod nearby;
mod slide;
mod standing;
mod walker;

pub use group::{Crowd, MemberId};
pub use nearby::{Mover, Neighbour};
pub use walker::{Progress, Walker};
