//! Environment queries: points are generated, put on the navmesh, tested and scored, a slice in each tick.

mod cover;
mod definition;
mod generator;
mod run;

pub(crate) use cover::is_taken;
pub(crate) use definition::{CompiledQuery, QueryDef};
