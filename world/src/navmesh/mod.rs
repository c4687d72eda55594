//! Where NPCs can walk: convex polygons, the queries on them, and paths across them.

mod bake;
mod funnel;
mod locate;
mod mesh;
mod path;
mod search;
mod walk;

pub use bake::BakeSettings;
pub use mesh::{NavMesh, NavPoint};
pub use path::{Path, PathStatus, Route};
pub use search::PathFinder;
