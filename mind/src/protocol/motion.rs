//! How fast an NPC moves, how its move is going, and the poses that come of it.

use greenroom_world::glam::Vec3;
use greenroom_world::{Body, EntityId};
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
    /// How the velocity is changing, as seen from above, for leaning. Metres a second squared.
    pub acceleration: Vec3,
    /// How fast the NPC is turning, anticlockwise as seen from above. Degrees a second.
    pub turn_rate: f32,
    /// The velocity that the NPC would have with nobody in its way and no need to speed up. Metres a second.
    pub desired_velocity: Vec3,
    /// The next turn of the NPC's path, or its end.
    pub next_corner: Option<Vec3>,
    /// How far the NPC walks before it stops, at its goal or at a link. It is `None` when no stop is in view, as in a
    /// chase. Metres.
    pub stop_distance: Option<f32>,
    /// Whether the NPC keeps out of others' way, goes back to its place after that, or waits in a queue.
    pub is_making_room: bool,
}

impl Motion {
    /// The motion of a body that stands where it is.
    pub(crate) fn at_rest(body: &Body) -> Self {
        Self {
            npc: body.id,
            position: body.position,
            facing: body.facing,
            velocity: Vec3::ZERO,
            acceleration: Vec3::ZERO,
            turn_rate: 0.0,
            desired_velocity: Vec3::ZERO,
            next_corner: None,
            stop_distance: None,
            is_making_room: false,
        }
    }
}
