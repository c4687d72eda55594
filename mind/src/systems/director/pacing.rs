//! The cycle of phases, and the intensity that follows it.

use super::config::{DirectorDef, Pacing};
use crate::base::TIME_EPSILON;
use crate::protocol::{Phase, PlayerMetrics};
use greenroom_world::Rng;

/// How fast the intensity closes on its target. Per second.
const FOLLOW_RATE: f32 = 0.5;
/// A timed peak ends at half time when a player's health is under this.
const LOW_HEALTH: f32 = 0.2;
/// A measured peak has faded when every player's stress is under this share of the threshold.
const FADED: f32 = 0.25;

#[derive(Clone, Debug)]
pub(super) struct Pacer {
    pub phase: Phase,
    /// The last phase that wasn't a transition.
    pub last: Phase,
    /// Seconds in this phase.
    pub elapsed: f64,
    /// Where this phase's length lies in its range, if it has one. 0 to 1.
    pub length_draw: f32,
    pub intensity: f32,
    pub target: f32,
    pub forced: Option<f32>,
    pub rng: Rng,
}

impl Pacer {
    pub fn new(def: &DirectorDef, rng: Rng) -> Self {
        let phase = Phase::BuildUp;
        let intensity = def.intensity[0];
        Self { phase, last: phase, elapsed: 0.0, length_draw: 0.0, intensity, target: intensity, forced: None, rng }
    }

    pub fn enter(&mut self, phase: Phase) {
        if phase != Phase::Transition {
            self.last = phase;
        }
        self.phase = phase;
        self.elapsed = 0.0;
        self.length_draw = self.rng.unit();
    }

    /// Moves the cycle and the intensity on by `dt` seconds. Returns whether a new phase has begun.
    pub fn advance(&mut self, dt: f64, def: &DirectorDef, players: &[PlayerMetrics]) -> bool {
        self.elapsed += dt;
        let next = match def.pacing {
            Pacing::Timed => self.next_by_time(def, players),
            Pacing::Measured => self.next_by_stress(def, players),
        };
        if let Some(phase) = next {
            self.enter(phase);
        }

        // Skilled players get a higher intensity, and struggling ones a lower.
        let shift =
            players.iter().map(|player| 0.2 * (player.skill() - 0.5)).sum::<f32>() / players.len().max(1) as f32;
        let [low, high] = def.intensity;
        self.target = (low + (high - low) * self.planned_share(def) + shift).clamp(0.0, 1.0);
        let followed = self.intensity + (self.target - self.intensity) * (1.0 - libm::expf(-FOLLOW_RATE * dt as f32));
        self.intensity = self.forced.unwrap_or(followed);
        next.is_some()
    }

    /// Measured pacing sends nobody between a peak and the next build-up.
    pub fn sends_enemies(&self, def: &DirectorDef) -> bool {
        def.pacing == Pacing::Timed || self.forced.is_some() || matches!(self.phase, Phase::BuildUp | Phase::Peak)
    }

    /// Where the plan lies between the lowest intensity and the highest. 0 to 1.
    fn planned_share(&self, def: &DirectorDef) -> f32 {
        let share = |seconds: f32| (self.elapsed as f32 / seconds).min(1.0);
        match (def.pacing, self.phase) {
            (Pacing::Timed, Phase::BuildUp) => share(def.timed.build_up),
            (Pacing::Timed, Phase::Relax) => 1.0 - share(def.timed.relax),
            (Pacing::Timed, Phase::Transition) => f32::from(u8::from(self.last != Phase::Relax)),
            (_, Phase::BuildUp | Phase::Peak) => 1.0,
            (Pacing::Measured, _) => 0.0,
        }
    }

    fn next_by_time(&self, def: &DirectorDef, players: &[PlayerMetrics]) -> Option<Phase> {
        let is_dying = players.iter().any(|player| player.health < LOW_HEALTH);
        let length = match self.phase {
            Phase::BuildUp => def.timed.build_up,
            Phase::Peak => def.timed.peak * if is_dying { 0.5 } else { 1.0 },
            Phase::Relax => def.timed.relax,
            Phase::Transition => def.timed.transition,
        };
        self.has_lasted(length).then_some(match self.last {
            _ if self.phase != Phase::Transition && def.timed.transition > 0.0 => Phase::Transition,
            Phase::BuildUp => Phase::Peak,
            Phase::Peak => Phase::Relax,
            Phase::Relax | Phase::Transition => Phase::BuildUp,
        })
    }

    fn next_by_stress(&self, def: &DirectorDef, players: &[PlayerMetrics]) -> Option<Phase> {
        let def = &def.measured;
        let stress = players.iter().map(|player| player.stress).fold(0.0, f32::max);
        let drawn = |[least, most]: [f32; 2]| least + (most - least) * self.length_draw;
        match self.phase {
            Phase::BuildUp => (stress >= def.threshold).then_some(Phase::Peak),
            Phase::Peak => self.has_lasted(drawn(def.sustain)).then_some(Phase::Transition),
            Phase::Transition => (stress < def.threshold * FADED).then_some(Phase::Relax),
            Phase::Relax => self.has_lasted(drawn(def.relax)).then_some(Phase::BuildUp),
        }
    }

    fn has_lasted(&self, seconds: f32) -> bool {
        self.elapsed + TIME_EPSILON >= f64::from(seconds)
    }
}
