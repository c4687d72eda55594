//! Where NPCs can walk: convex polygons, the queries on them, and paths across them.

mod area;
mod assemble;
mod bake;
mod carve;
mod crowd;
mod graft;
mod import;
mod link;
mod locate;
mod mesh;
mod path;
mod search;
mod stitch;
mod stored;
mod walk;

pub use area::Area;
pub(crate) use bake::Probe;
pub use bake::{AreaVolume, BakeProgress, BakeSettings};
pub use crowd::{Crowd, MemberId, Mover, Neighbour, Progress, Walker};
pub use import::{NavPolygon, ScenRow};
pub use link::Link;
pub use mesh::{NavMesh, NavPoint};
pub use path::{Crossing, Path, PathStatus, Unreachable};
pub use search::{PathFinder, PathOptions};
pub use walk::WallHit;
