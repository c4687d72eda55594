//! Environment queries: points are generated, put on the navmesh, tested and scored, a slice in each tick.

mod definition;
mod generator;
mod run;

pub(crate) use definition::{CompiledQuery, QueryDef};
