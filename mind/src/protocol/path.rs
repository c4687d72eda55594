//! An NPC's request for a long path, and the planner's answer.

use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, LinkCosts, Path, PathOptions};
use serde::{Deserialize, Serialize};

/// An NPC's request for a path that was too long to find in its own tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PathRequest {
    pub(crate) npc: EntityId,
    /// A number that the reply repeats, so that the NPC can ignore the answer to an older request.
    pub(crate) ticket: u32,
    pub(crate) goal: Vec3,
    pub(crate) options: PathOptions,
    /// The waits at links, and those that the NPC knows to be barred.
    pub(crate) costs: LinkCosts,
}

/// The answer to a [`PathRequest`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathReply {
    pub(crate) ticket: u32,
    /// The version of the terrain that the path was found in.
    pub(crate) version: u64,
    pub(crate) path: Option<Path>,
}
