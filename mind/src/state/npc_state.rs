//! The parts of one NPC's mind, side by side.

use super::faults::Faults;
use super::settings::NpcSettings;
use super::task_state::TaskState;
use crate::base::{AgentState, LazyPart};
use crate::blackboard::Blackboard;
use crate::locomotion::Locomotion;
use crate::lod::UpdateSchedule;
use crate::perception::{Perception, Suspicion};
use crate::protocol::{Awareness, Tactic};
use crate::reflex::Reflexes;
use crate::speech::Speech;
use crate::threat_response::ThreatResponse;
use greenroom_world::Rng;
use greenroom_world::glam::Vec3;
use greenroom_world::internal::clone_in_place;
use std::sync::Arc;

/// All that an NPC keeps between ticks, apart from its running task.
// The fields are kept in this order, with those that most ticks read first, for `Mind::prefetch_hints`.
#[repr(C)]
pub(crate) struct NpcState {
    pub settings: Arc<NpcSettings>,
    pub schedule: UpdateSchedule,
    pub faults: Faults,
    /// Whether the NPC's actions were stopped when it was taken out. They start again in its next turn.
    pub is_suspended: bool,
    /// When the archetype's `drift` next changes the NPC's facts.
    pub next_drift: f64,
    pub task_state: TaskState,
    pub threat_response: LazyPart<ThreatResponse>,
    pub locomotion: Locomotion,
    pub perception: Perception,
    pub reflexes: LazyPart<Reflexes>,
    pub speech: Speech,
    pub blackboard: Blackboard,
    /// When the NPC last raised its archetype's `on_threat`.
    pub reported_at: f64,
    /// The random stream that actions draw from.
    pub rng: Rng,
    pub home: Vec3,
}

clone_in_place!(NpcState {
    settings,
    perception,
    reflexes,
    threat_response,
    speech,
    locomotion,
    task_state,
    blackboard,
    home,
    next_drift,
    reported_at,
    schedule,
    rng,
    faults,
    is_suspended
});

impl NpcState {
    /// Takes on an archetype's settings, and updates the copies that locomotion and speech keep.
    pub fn apply_settings(&mut self, settings: &Arc<NpcSettings>) {
        self.locomotion.movement = settings.movement.clone();
        self.speech.persona = settings.persona.clone();
        self.settings = settings.clone();
    }

    /// Makes room for all that perceiving and a reflex need, so that neither allocates.
    pub fn reserve(&mut self) {
        self.perception.reserve(&self.settings.perception);
        self.reflexes.reserve();
        self.threat_response.reserve();
    }

    /// Frees that room, for a dormant NPC.
    pub fn shrink(&mut self) {
        self.perception.shrink();
        self.reflexes.free_if_unused();
        self.threat_response.free_if_unused();
    }

    /// Notes a fault to be handled later. If one is pending already, that one is kept.
    pub fn fault(&mut self, message: String) {
        self.faults.pending.get_or_insert(message);
    }

    /// The `alert_level` entry: 3 with an enemy in sight, 2 with one out of sight or when alarmed, 1 after a noise or a
    /// glimpse of a threat, and otherwise 0.
    pub fn alert_level(&self) -> u8 {
        match self.perception.enemy {
            Some(enemy) if enemy.visible => 3,
            Some(_) => 2,
            None if self.threat_response.alarm.is_some() => 2,
            None => {
                let is_threatening =
                    |suspicion: &Suspicion| suspicion.is_threat() || suspicion.awareness == Awareness::Threatened;
                (self.perception.noise().is_some() || self.perception.suspicions.iter().any(is_threatening)).into()
            }
        }
    }

    /// The `state` entry: of what the NPC perceives and what its tasks declare, whichever comes first in
    /// [`AgentState`].
    pub fn agent_state(&self) -> AgentState {
        let sensed = match (self.threat_response.choice, self.alert_level()) {
            (Some((Tactic::Flee | Tactic::SeekCover, _)), _) => AgentState::Fleeing,
            // An NPC that copes with a threat by a tactic isn't fighting it.
            (None, 3) => AgentState::Combat,
            (_, 1..) => AgentState::Alert,
            _ => AgentState::Idle,
        };
        let declared = self.task_state.declared_states.iter().map(|(_, state)| *state);
        declared.chain([sensed]).min_by_key(|state| *state as u8).unwrap_or(sensed)
    }
}
