//! The nodes of the exact search.

use crate::navmesh::tile::Side;
use crate::navmesh::tile_id::TileId;
use glam::DVec2;

/// A place where a path starts, bends or comes off a link.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub at: DVec2,
    /// The length of the path to here.
    pub cost: f64,
    pub parent: u32,
    pub tile: TileId,
    /// The side that starts here, if this is a bend, or else `NONE`.
    pub side: u32,
    /// The link that ends here, or `NONE`.
    pub link: u32,
    /// Its key among the search's marks, or `NONE` if it competes with no other root.
    pub key: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum NodeKind {
    /// The root sees the part of the side that lies between the node's two rays.
    Cone,
    /// The root is an end of the side, so it sees all of the polygon.
    Fan,
    /// The root is the end of a link.
    LinkEnd,
    /// The root sees the goal.
    Goal,
}

/// What can be seen from a root through one side.
#[derive(Clone, Copy, Debug)]
pub(super) struct IntervalNode {
    /// The cone's right ray, from the root.
    pub right: DVec2,
    /// The cone's left ray, from the root.
    pub left: DVec2,
    pub root: u32,
    pub tile: TileId,
    /// The side by which it enters its polygon.
    pub side: u32,
    /// The flags of the areas that it has come through.
    pub areas: u16,
    pub kind: NodeKind,
}

#[inline]
pub(super) fn length(vector: DVec2) -> f64 {
    vector.length_squared().sqrt()
}

#[inline]
pub(super) fn start_of(side: &Side) -> DVec2 {
    side.start.as_dvec2()
}
