//! A level as it stands in play: with obstacles, links and further navmeshes.

mod layout;
mod occupancy;
mod placement;
mod state;

pub use layout::Layout;
pub use occupancy::Occupancy;
pub use placement::{PlaceFinder, wall_crosses_mesh};
pub use state::{Terrain, TerrainInternals};
