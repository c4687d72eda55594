//! The director.

use super::CountersRecord;
use crate::{Phase, PlayerMetrics, trace::TraceId};
use greenroom_world::Rng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DirectorRecord {
    pub counters: CountersRecord,
    /// Tenths of a second that it has simulated, counted from the stage's time 0.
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
