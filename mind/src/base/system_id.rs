//! Names the systems: the actors that have no body.

use greenroom_world::Name;

/// Names a system, which is an actor with no body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SystemId {
    /// The director.
    Director,
    /// The selector for a layer of purposes, counted from 0 at the top.
    Selector(u8),
}

impl SystemId {
    /// The director's name in traces.
    pub(crate) const DIRECTOR_NAME: Name = Name::literal("director");
}
