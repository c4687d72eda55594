//! Keeps each player's metrics up to date.

use super::config::{DirectorDef, Measured};
use crate::protocol::{Metric, PlayerMetrics};
use greenroom_world::EntityId;

impl PlayerMetrics {
    pub(super) fn new(player: EntityId) -> Self {
        Self {
            player,
            health: 1.0,
            ammo: 1.0,
            hits: 0.0,
            misses: 0.0,
            kills: 0.0,
            deaths: 0.0,
            damage_dealt: 0.0,
            damage_taken: 0.0,
            time_since_combat: 0.0,
            stress: 0.0,
        }
    }

    /// Counts something that the game has reported. Every metric but ammunition is a sign of combat.
    pub(super) fn apply_metric(&mut self, metric: Metric, def: &Measured) {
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

    /// Lets the counts fade over `dt` seconds, and the stress too once combat has been over for long enough.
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
