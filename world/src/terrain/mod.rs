//! A level as it stands in play: with obstacles, links and further navmeshes.

mod footing;
mod layout;
mod obstacle;
mod spacing;
mod state;

pub use footing::Footing;
pub use layout::Layout;
pub use obstacle::{Obstacle, Shape};
pub use spacing::Spacing;
pub use state::Terrain;
