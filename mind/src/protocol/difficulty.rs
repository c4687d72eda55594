//! The difficulty that the director asks of the game.

use serde::{Deserialize, Serialize};

/// How hard the game should be just now. The director acts on the spawn rate, the cap and the special chance.
/// The rest are multipliers for the game to apply.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Difficulty {
    /// How many enemies to spawn in a second.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub spawn_rate: f32,
    /// The multiplier for enemies' health.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub health: f32,
    /// The multiplier for the damage that enemies deal.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub damage: f32,
    /// The multiplier for enemies' accuracy.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub accuracy: f32,
    /// The multiplier for how often the players find supplies.
    #[cfg_attr(feature = "schema", schemars(range(min = 0)))]
    pub resources: f32,
    /// The most enemies alive at once.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 100_000)))]
    pub max_enemies: u32,
    /// The chance that an enemy is a special one. 0 to 1.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1)))]
    pub special_chance: f32,
}

impl Default for Difficulty {
    fn default() -> Self {
        Self {
            spawn_rate: 1.0,
            health: 1.0,
            damage: 1.0,
            accuracy: 1.0,
            resources: 1.0,
            max_enemies: 10,
            special_chance: 0.1,
        }
    }
}

impl Difficulty {
    /// These base values, scaled for an intensity from 0 to 1.
    pub(crate) fn at(&self, intensity: f32) -> Self {
        Self {
            spawn_rate: self.spawn_rate * (0.5 + 1.5 * intensity),
            health: self.health * (0.8 + 0.4 * intensity),
            damage: self.damage * (0.7 + 0.6 * intensity),
            accuracy: self.accuracy * (0.6 + 0.8 * intensity),
            resources: self.resources * (1.5 - intensity),
            max_enemies: (self.max_enemies as f32 * (0.5 + intensity)).round() as u32,
            special_chance: (self.special_chance * (0.2 + 1.6 * intensity)).min(1.0),
        }
    }
}
