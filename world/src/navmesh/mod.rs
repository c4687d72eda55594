//! Where NPCs can walk: convex polygons, the queries on them, and paths across them.

mod area;
mod bake;
mod crowd;
mod funnel;
mod locate;
mod mesh;
mod path;
mod search;
mod stored;
mod walk;

pub use area::Area;
pub use bake::BakeSettings;
pub use crowd::{Crowd, MemberId, Mover, Neighbour, Progress, Walker};
pub use mesh::{NavMesh, NavPoint};
pub use path::{Path, PathStatus, Route};
pub use search::PathFinder;
