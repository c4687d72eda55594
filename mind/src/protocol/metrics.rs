//! How each player is doing.

use greenroom_world::EntityId;
use serde::{Deserialize, Serialize};

/// Something that the game tells the director of a player. Health is read from the `health` fact.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Metric {
    /// The player attacked, and hit.
    Hit,
    /// The player attacked, and missed.
    Miss,
    /// The player killed an enemy this many metres away.
    Kill(f32),
    /// The player died.
    Death,
    /// The player dealt this much damage, where 1 is a whole health.
    DamageDealt(f32),
    /// The player took this much damage, where 1 is a whole health.
    DamageTaken(f32),
    /// The player has this share of a full load of ammunition left. 0 to 1.
    Ammo(f32),
}

/// What the director knows of a player. Counts are of the recent past: they fade with the content's `memory`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerMetrics {
    /// The player that these figures are about.
    pub player: EntityId,
    /// The share of full health that is left. 0 to 1.
    pub health: f32,
    /// The share of a full load of ammunition that is left. 0 to 1.
    pub ammo: f32,
    /// Attacks that hit.
    pub hits: f32,
    /// Attacks that missed.
    pub misses: f32,
    /// Enemies killed.
    pub kills: f32,
    /// Times died.
    pub deaths: f32,
    /// The damage dealt, where 1 is a whole health.
    pub damage_dealt: f32,
    /// The damage taken, where 1 is a whole health.
    pub damage_taken: f32,
    /// Seconds since the player last attacked or was hurt, or else first appeared.
    pub time_since_combat: f32,
    /// Stress, which rises with damage and with kills close by, and falls out of combat. 0 to 1.
    pub stress: f32,
}

impl PlayerMetrics {
    /// The share of attacks that hit. With few attacks to go by, it is near 0.5.
    pub fn accuracy(&self) -> f32 {
        (self.hits + 0.5) / (self.hits + self.misses + 1.0)
    }

    /// How well the player is doing, from 0 to 1. At 0.5 the director leaves its plan as it is.
    pub fn skill(&self) -> f32 {
        let kills_per_death = self.kills / self.deaths.max(1.0);
        let upper_hand = (self.damage_dealt - self.damage_taken) / (self.damage_dealt + self.damage_taken + 1.0);
        let fighting =
            0.3 * (self.accuracy() - 0.5) + (0.1 * (kills_per_death - 1.0)).clamp(-0.2, 0.2) + 0.1 * upper_hand;
        (0.5 + fighting + 0.2 * (self.health - 0.5) + 0.1 * (self.ammo - 1.0)).clamp(0.0, 1.0)
    }
}
