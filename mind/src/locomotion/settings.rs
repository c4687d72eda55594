//! An archetype's speeds, and how quickly it changes them.

use crate::definitions::SourceCursor;
use crate::protocol::{Gait, Turn};
use greenroom_world::{Agility, facts};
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
    /// How fast the NPC gains speed. Metres a second squared. By default it is twice the speed of its gait, and at least 4.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub acceleration: Option<f32>,
    /// How fast the NPC can lose speed or swerve. Metres a second squared. By default it is the `acceleration` if that is
    /// given, and otherwise twice the `run_speed` and at least 8.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub braking: Option<f32>,
    /// The tightest circle that the NPC follows without almost stopping. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub turning_radius: f32,
    /// How fast the NPC turns. Degrees a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub turn_speed: f32,
    /// The factor on the NPC's speed in water.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub water_pace: f32,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            walk_speed: 1.4,
            run_speed: 4.0,
            acceleration: None,
            braking: None,
            turning_radius: Agility::default().turning_radius,
            turn_speed: 300.0,
            water_pace: 0.5,
        }
    }
}

/// What an NPC can do at one gait, with its `speed_scale`.
#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The speed of the gait. Metres a second.
    pub speed: f32,
    /// The NPC's running speed. Metres a second.
    pub run_speed: f32,
    pub agility: Agility,
}

impl Movement {
    /// The NPC's speed at a gait, with its `speed_scale`. Metres a second.
    pub fn speed(&self, turn: &Turn, gait: Gait) -> f32 {
        turn.scale(facts::SPEED_SCALE) * self.unscaled_speed(gait)
    }

    pub(super) fn pace(&self, turn: &Turn, gait: Gait) -> Pace {
        let scale = turn.scale(facts::SPEED_SCALE);
        let speed = scale * self.unscaled_speed(gait);
        let acceleration = self.acceleration.unwrap_or_else(|| Agility::for_speed(speed).acceleration);
        let usual_braking = || Agility::for_speed(scale.max(1.0) * self.run_speed.max(self.walk_speed)).braking;
        let braking = self.braking.or(self.acceleration).unwrap_or_else(usual_braking);
        Pace {
            speed,
            run_speed: scale * self.run_speed,
            agility: Agility::new(acceleration, braking, self.turning_radius),
        }
    }

    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("walk_speed", self.walk_speed, 0.01, 1000.0);
        cursor.check_range("run_speed", self.run_speed, 0.01, 1000.0);
        cursor.check_range("acceleration", self.acceleration.unwrap_or(1.0), 0.1, 1e6);
        cursor.check_range("braking", self.braking.unwrap_or(1.0), 0.1, 1e6);
        cursor.check_range("turning_radius", self.turning_radius, 0.0, 100.0);
        cursor.check_range("water_pace", self.water_pace, 0.01, 100.0);
        cursor.check_range("turn_speed", self.turn_speed, 1.0, 100_000.0);
    }

    fn unscaled_speed(&self, gait: Gait) -> f32 {
        match gait {
            Gait::Walk => self.walk_speed,
            Gait::Run => self.run_speed,
        }
    }
}
