use crate::content::Site;
use greenroom_world::{Body, EntityId, glam::Vec3};
use serde::{Deserialize, Serialize};

/// How fast to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Gait {
    /// At the archetype's `walk_speed`.
    #[default]
    Walk,
    /// At its `run_speed`.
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
    /// It is under way.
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
    /// Where its feet are. When the game moves the NPC, this is where the game last put it.
    pub position: Vec3,
    /// A horizontal unit vector.
    pub facing: Vec3,
    /// Metres a second. When the game moves the NPC, this is the velocity that it wants.
    pub velocity: Vec3,
}

impl Motion {
    /// A body's pose as it is, with no velocity.
    #[doc(hidden)]
    pub fn at_rest(body: &Body) -> Self {
        Self { npc: body.id, position: body.position, facing: body.facing, velocity: Vec3::ZERO }
    }
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Movement {
    pub walk_speed: f32,
    pub run_speed: f32,
    pub turn_speed: f32,
    pub water_pace: f32,
}

impl Default for Movement {
    fn default() -> Self {
        Self { walk_speed: 1.4, run_speed: 4.0, turn_speed: 300.0, water_pace: 0.5 }
    }
}

impl Movement {
    pub fn check(&self, site: &Site) {
        site.check_range("walk_speed", self.walk_speed, 0.01, 1000.0);
        site.check_range("run_speed", self.run_speed, 0.01, 1000.0);
        site.check_range("water_pace", self.water_pace, 0.01, 100.0);
        site.check_range("turn_speed", self.turn_speed, 1.0, 100_000.0);
    }
}
