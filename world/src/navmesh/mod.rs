//! Where NPCs can walk: convex polygons, the queries on them, and paths across them.
//!
//! `mesh` holds the data. `bake` and `import` make outlines of polygons, which `build` and `assemble` turn into a mesh,
//! and `carve` and `splice` cut obstacles out of one. `locate` and `walk` answer simple queries, `search` finds paths,
//! and `crowd` follows them.

mod area;
mod assemble;
mod bake;
mod build;
mod carve;
mod crowd;
mod import;
mod landmarks;
mod link;
mod locate;
mod mesh;
mod path;
mod search;
mod splice;
mod stitch;
mod stored;
mod walk;

pub use area::Area;
pub(crate) use bake::Probe;
pub use bake::{AreaVolume, BakeProgress, BakeSettings};
pub use crowd::{Crowd, MemberId, Mover, Neighbour, Progress, Walker};
pub use import::{NavPolygon, ScenRow};
pub use link::Link;
pub use mesh::{NavMesh, NavMeshInternals, NavPoint};
pub use path::{Crossing, Path, PathStatus, Unreachable};
pub use search::{PathFinder, PathOptions};
pub use walk::WallHit;
