//! A mesh in square tiles, so that a change costs only what it touches.
//!
//! `ground` collects the part of a level, of its chunks or of its cells that lies in one square. `tree` holds those
//! squares, which `update` splits further round obstacles and has `carve` cut the obstacles out of. `join` makes
//! neighbouring tiles share whole edges again, so that a search can't tell where one ends.

mod carve;
mod clip;
mod ground;
mod join;
mod tree;
mod update;

pub(super) use carve::AgentSize;
pub(super) use clip::clip;
pub(crate) use ground::{Ground, Placement};
pub(crate) use join::MAX_STEP;
pub(super) use tree::TileTree;
pub(crate) use update::TileSource;
