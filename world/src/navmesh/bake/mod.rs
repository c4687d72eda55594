//! Baking a navmesh from triangles with rerecast, and the checks that keep rerecast from panicking.
//!
//! `pipeline` runs the whole bake. It cuts the level into tiles (`tiling`) and shares them among threads (`parallel`).
//! Each tile's triangles become voxels (`solid`, `rasterise`), and those become polygons (`tile`, with the repairs in
//! `gaps`, `headroom`, `storeys`, `holes`, `cracks`, `strips` and `specks`). Last the tiles are joined (`patch`), and
//! scraps are dropped (`islands`).

mod cracks;
mod gaps;
mod headroom;
mod holes;
mod islands;
mod parallel;
mod patch;
mod pipeline;
mod rasterise;
mod settings;
mod solid;
mod specks;
mod storeys;
mod strips;
mod tile;
mod tiling;
mod volume;

pub use parallel::BakeProgress;
pub(crate) use pipeline::Probe;
pub use settings::BakeSettings;
pub use volume::AreaVolume;
