//! Navmeshes that need no baking: ready-made polygons, and the maps of the Moving AI benchmarks.

mod convex;
mod map;
mod merge;
mod mesh_file;
mod polygons;
mod rectangles;
mod scen;
mod walls;

pub use polygons::NavPolygon;
pub use scen::ScenRow;
