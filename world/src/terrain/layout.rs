//! What a game adds to a level in play.

use crate::name::Name;
use crate::navmesh::{Link, NavMesh};
use crate::obstacle::Obstacle;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, sync::Arc};

/// All that a game has added to a level, each thing under a name of its choosing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Layout {
    /// The obstacles, which are cut out of every navmesh.
    pub obstacles: BTreeMap<Name, Obstacle>,
    /// The links, which are placed on every navmesh.
    pub links: BTreeMap<Name, Link>,
    /// Meshes for agents of other sizes. One named [`DEFAULT_MESH`](Self::DEFAULT_MESH) replaces the level's own.
    pub meshes: BTreeMap<Name, Arc<NavMesh>>,
}

impl Layout {
    /// The name of the level's own navmesh.
    pub const DEFAULT_MESH: Name = Name::literal("default");
}
