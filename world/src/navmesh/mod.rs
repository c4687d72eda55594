//! Where NPCs can walk: convex polygons, the queries on them, and paths across them.
//!
//! A `mesh` is made of one `tile`, or of many square `tiles` once it has been changed. `bake` and `import` make outlines
//! of polygons, which `build` and `assemble` turn into a mesh, and `change` brings one up to date with its ground and
//! its obstacles. `locate` and `walk` answer simple queries, `regions` and `connectivity` tell what is joined to what,
//! `search` finds paths, and `crowd` follows them.

mod area;
mod assemble;
mod bake;
mod build;
mod cells;
mod change;
mod connectivity;
mod crowd;
mod import;
mod landmarks;
mod link;
mod locate;
mod mesh;
mod path;
mod placed_links;
mod planar;
mod point;
mod polygon_table;
mod regions;
mod rim;
mod search;
mod stitch;
mod stored;
mod tile;
mod tile_id;
mod tiles;
mod walk;

pub use area::Area;
pub(crate) use bake::Probe;
pub use bake::{AreaVolume, BakeProgress, BakeSettings};
pub(crate) use cells::ground_round;
pub use crowd::{
    Agility, Crowd, GOAL_CROWD, GoalState, JAM_CHECK_EVERY, JAM_RANGE, MAKING_ROOM, MemberId, Mover, Neighbour,
    Progress, Reversals, Walker, goal_state, is_in_passage, is_worth_switching, jams_among, should_ask_for_room,
};
pub use import::{NavPolygon, ScenRow};
pub use link::Link;
pub use mesh::{NavMesh, NavMeshInternals};
pub use path::{Crossing, Path, PathStatus, Unreachable};
pub(crate) use placed_links::PlacedLink;
pub use point::NavPoint;
pub use search::{Jam, LinkCosts, PathFinder, PathGoal, PathOptions};
pub(crate) use tiles::{Ground, MAX_STEP, Placement, TileSource};
pub use walk::WallHit;
