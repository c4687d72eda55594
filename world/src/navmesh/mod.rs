//! Where NPCs can walk: convex polygons, the queries on them, and paths across them.

mod area;
mod bake;
mod crowd;
mod funnel;
mod import;
mod locate;
mod mesh;
mod path;
mod search;
mod stitch;
mod stored;
mod walk;

pub use area::Area;
pub use bake::{AreaVolume, BakeProgress, BakeSettings};
pub use crowd::{Crowd, MemberId, Mover, Neighbour, Progress, Walker};
pub use import::{NavPolygon, ScenRow};
pub use mesh::{NavMesh, NavPoint};
pub use path::{Path, PathStatus, Route};
pub use search::PathFinder;
