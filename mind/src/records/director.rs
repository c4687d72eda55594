//! What a save holds of the director.

use super::counters::CountersRecord;
use crate::base::TraceId;
use crate::protocol::{Phase, PlayerMetrics};
use greenroom_world::Rng;
use serde::{Deserialize, Serialize};

/// The director's pacing, its spawning, and what it knows of the players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DirectorRecord {
    pub counters: CountersRecord,
    /// How many tenths of a second the director has simulated, counted from the stage's time 0.
    pub steps: u64,
    pub phase: Phase,
    /// The last phase that wasn't a transition.
    pub last_phase: Phase,
    pub time_in_phase: f64,
    /// Where this phase's length lies in its range, from 0 to 1.
    pub length_draw: f32,
    /// The record of this phase's start.
    pub cause: Option<TraceId>,
    pub intensity: f32,
    pub target_intensity: f32,
    pub forced_intensity: Option<f32>,
    pub pacing_rng: Rng,
    pub enemies_owed: f32,
    /// When each enemy that hasn't appeared yet was asked for.
    pub enemies_asked: Vec<f64>,
    pub enemies_alive: u32,
    pub spawning_rng: Rng,
    pub players: Vec<PlayerMetrics>,
}
