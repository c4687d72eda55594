//! Environment queries: points are generated, put on the navmesh, tested and scored, a slice in each tick.

mod generator;
mod recipe;
mod run;

pub(crate) use recipe::{Recipe, RecipeDef};
pub use run::{Query, Ranked};
