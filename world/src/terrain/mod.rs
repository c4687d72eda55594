//! A level as it stands in play: with its chunks, changed cells, obstacles, doors, links and further navmeshes.
//!
//! A `layout` lists what the game has changed, and a `draft` checks each edit to one. `parts` works a layout into the
//! `scenery` and the meshes, and `state` answers queries on the result.

mod chunk;
mod chunk_fit;
mod draft;
mod history;
mod layout;
mod links;
mod occupancy;
mod parts;
mod placement;
mod scenery;
mod standing;
mod state;

pub use chunk::Chunk;
pub use draft::Draft;
pub use history::History;
pub use layout::Layout;
pub use occupancy::Occupancy;
pub use placement::{PlaceFinder, wall_crosses_mesh};
pub use state::{Terrain, TerrainInternals};
