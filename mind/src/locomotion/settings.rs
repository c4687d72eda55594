//! An archetype's speeds.

use crate::definitions::SourceCursor;
use crate::protocol::{Gait, Turn};
use greenroom_world::facts;
use serde::Deserialize;

/// How fast an NPC moves and turns. Speeds are in metres a second, unless a field says otherwise.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Movement {
    /// How fast the NPC walks. Metres a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub walk_speed: f32,
    /// How fast the NPC runs. Metres a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub run_speed: f32,
    /// How fast the NPC turns. Degrees a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub turn_speed: f32,
    /// The factor on the NPC's speed in water.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub water_pace: f32,
}

impl Default for Movement {
    fn default() -> Self {
        Self { walk_speed: 1.4, run_speed: 4.0, turn_speed: 300.0, water_pace: 0.5 }
    }
}

impl Movement {
    /// The NPC's speed at a gait, with its `speed_scale`. Metres a second.
    pub fn speed(&self, turn: &Turn, gait: Gait) -> f32 {
        let speed = match gait {
            Gait::Walk => self.walk_speed,
            Gait::Run => self.run_speed,
        };
        turn.scale(facts::SPEED_SCALE) * speed
    }

    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("walk_speed", self.walk_speed, 0.01, 1000.0);
        cursor.check_range("run_speed", self.run_speed, 0.01, 1000.0);
        cursor.check_range("water_pace", self.water_pace, 0.01, 100.0);
        cursor.check_range("turn_speed", self.turn_speed, 1.0, 100_000.0);
    }
}
