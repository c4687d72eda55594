//! How each player is doing.

use super::config::{DirectorDef, Measured};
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
    /// The player took this much, likewise.
    DamageTaken(f32),
    /// The player has this share of a full load of ammunition left. 0 to 1.
    Ammo(f32),
}

impl Metric {
    /// Checks its number.
    ///
    /// # Errors
    /// Says what range that must be in.
    #[doc(hidden)]
    pub fn check(self) -> Result<(), String> {
        let (value, most) = match self {
            Self::Kill(value) | Self::DamageDealt(value) | Self::DamageTaken(value) => (value, 1e6),
            Self::Ammo(share) => (share, 1.0),
            Self::Hit | Self::Miss | Self::Death => return Ok(()),
        };
        if (0.0..=most).contains(&value) {
            Ok(())
        } else {
            Err(format!("the number in {self:?} must be from 0 to {most}"))
        }
    }
}

/// What the director knows of a player. Counts are of the recent past: they fade with the content's `memory`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayerMetrics {
    /// Who.
    pub player: EntityId,
    /// 0 to 1.
    pub health: f32,
    /// 0 to 1.
    pub ammo: f32,
    /// Attacks that hit.
    pub hits: f32,
    /// Attacks that missed.
    pub misses: f32,
    /// Enemies killed.
    pub kills: f32,
    /// Times died.
    pub deaths: f32,
    /// In whole healths.
    pub damage_dealt: f32,
    /// In whole healths.
    pub damage_taken: f32,
    /// Seconds since the player last attacked or was hurt, or else first appeared.
    pub time_since_combat: f32,
    /// Rises with damage and with kills close by, and falls out of combat. 0 to 1.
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

    pub(super) fn new(player: EntityId) -> Self {
        let [hits, misses, kills, deaths, damage_dealt, damage_taken, time_since_combat, stress] = [0.0; 8];
        Self {
            player,
            health: 1.0,
            ammo: 1.0,
            hits,
            misses,
            kills,
            deaths,
            damage_dealt,
            damage_taken,
            time_since_combat,
            stress,
        }
    }

    pub(super) fn take_in(&mut self, metric: Metric, def: &Measured) {
        match metric {
            Metric::Ammo(share) => return self.ammo = share,
            Metric::Hit => self.hits += 1.0,
            Metric::Miss => self.misses += 1.0,
            Metric::DamageDealt(damage) => self.damage_dealt += damage,
            Metric::Kill(distance) => {
                self.kills += 1.0;
                self.add_stress(def.kill * (1.0 - distance / def.kill_range).max(0.0));
            }
            Metric::DamageTaken(damage) => {
                self.damage_taken += damage;
                self.add_stress(def.damage * damage);
            }
            Metric::Death => {
                self.deaths += 1.0;
                self.add_stress(1.0);
            }
        }
        self.time_since_combat = 0.0;
    }

    pub(super) fn add_stress(&mut self, amount: f32) {
        self.stress = (self.stress + amount).clamp(0.0, 1.0);
    }

    pub(super) fn age(&mut self, dt: f32, def: &DirectorDef) {
        let kept = libm::expf(-dt / def.memory);
        for count in [
            &mut self.hits,
            &mut self.misses,
            &mut self.kills,
            &mut self.deaths,
            &mut self.damage_dealt,
            &mut self.damage_taken,
        ] {
            *count *= kept;
        }
        self.time_since_combat += dt;
        if self.time_since_combat > def.measured.calm_after {
            self.add_stress(-def.measured.decay * dt);
        }
    }
}
