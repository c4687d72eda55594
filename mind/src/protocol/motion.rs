//! How fast an NPC moves, how its move is going, and the poses that come of it.

use greenroom_world::EntityId;
use greenroom_world::glam::Vec3;
use serde::{Deserialize, Serialize};

/// How fast to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gait {
    /// At the archetype's `walk_speed`.
    #[default]
    Walk,
    /// At the archetype's `run_speed`.
    Run,
}

/// How the last move is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Travel {
    /// No move has been asked for.
    #[default]
    Idle,
    /// The move is under way.
    Moving,
    /// The goal was reached.
    Arrived,
    /// The goal can't be reached, or the NPC is stuck. It went as near as it could.
    Blocked,
}

/// An NPC's new pose. A last one with no velocity follows when it stops.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Motion {
    /// Who moved or turned.
    pub npc: EntityId,
    /// Where the NPC's feet are. When the game moves the NPC, this is where the game last put it.
    pub position: Vec3,
    /// The way that the NPC faces, as a horizontal unit vector.
    pub facing: Vec3,
    /// The NPC's velocity in metres a second. When the game moves the NPC, this is the velocity that it wants.
    pub velocity: Vec3,
}
