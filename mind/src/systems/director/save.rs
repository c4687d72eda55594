//! Converts the director to and from its saved record.

use super::actor::{Director, DirectorState, STEP};
use super::pacing::Pacer;
use super::spawning::Spawner;
use crate::base::{SystemId, TraceId};
use crate::protocol::Identity;
use crate::records::DirectorRecord;

impl Director {
    /// Copies out what a save holds of the director.
    pub fn record(&self) -> DirectorRecord {
        let DirectorState { steps, pacer, spawner, players, cause } = self.state.clone();
        DirectorRecord {
            counters: self.me.counters(),
            steps,
            phase: pacer.phase,
            last_phase: pacer.last,
            time_in_phase: pacer.elapsed,
            length_draw: pacer.length_draw,
            cause,
            intensity: pacer.intensity,
            target_intensity: pacer.target,
            forced_intensity: pacer.forced,
            pacing_rng: pacer.rng,
            enemies_owed: spawner.credit,
            enemies_asked: spawner.asked.into(),
            enemies_alive: spawner.alive,
            spawning_rng: spawner.rng,
            players,
        }
    }

    /// The director that a save holds.
    pub fn restore(record: DirectorRecord) -> Self {
        let pacer = Pacer {
            phase: record.phase,
            last: record.last_phase,
            elapsed: record.time_in_phase,
            length_draw: record.length_draw,
            intensity: record.intensity,
            target: record.target_intensity,
            forced: record.forced_intensity,
            rng: record.pacing_rng,
        };
        let spawner = Spawner {
            credit: record.enemies_owed,
            asked: record.enemies_asked.into(),
            alive: record.enemies_alive,
            rng: record.spawning_rng,
        };
        let state = DirectorState { steps: record.steps, pacer, spawner, players: record.players, cause: record.cause };
        Self { me: Identity::restore(TraceId::actor(SystemId::Director), Self::NAME, record.counters), state }
    }
}

impl DirectorRecord {
    /// Whether the saved director has kept up with a stage at this time, and its intensities are in range.
    pub fn is_sound(&self, time: f64) -> bool {
        let mut intensities = [self.intensity, self.target_intensity].into_iter().chain(self.forced_intensity);
        (self.steps as f64 * STEP - time).abs() < 1.0 && intensities.all(|intensity| (0.0..=1.0).contains(&intensity))
    }
}
