//! The drops and jumps that a bake adds to a level, as links.
//!
//! `finder` goes along the edges of the navmesh and looks for places to land. `ground` measures where the floor really
//! ends, `clearance` checks that the body fits all the way, and `selection` keeps the links that are worth having.

mod clearance;
mod finder;
mod ground;
mod selection;

pub(super) use finder::find_links;
