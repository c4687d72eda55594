//! A level as it stands in play: with its chunks, changed cells, obstacles, doors, links and further navmeshes.
//!
//! A `layout` lists what the game has changed, and a `draft` checks each edit to one. `data` works a layout into the
//! `scenery` and the meshes, and `state` answers queries on the result.

mod border;
mod chunk;
mod chunk_fit;
mod data;
mod draft;
mod history;
mod layout;
mod leg;
mod links;
mod obstruction;
mod occupancy;
mod placement;
mod reach;
mod scenery;
mod sound;
mod standing;
mod state;
mod unloaded;

pub use border::Border;
pub use chunk::Chunk;
pub use draft::LayoutDraft;
pub use history::TerrainHistory;
pub use layout::Layout;
pub use leg::{Leg, LegEnd, LegPlanner};
pub use obstruction::Obstruction;
pub use occupancy::Occupancy;
pub use placement::{PlaceFinder, wall_crosses_mesh};
pub use reach::{Approach, Destination};
pub use sound::HeardSound;
pub use state::{Terrain, TerrainInternals};
