//! Perceives sounds and other stimuli that the game sends.

use super::memory::Memory;
use super::settings::PerceptionSettings;
use super::state::Perception;
use crate::base::TraceId;
use crate::definitions::NamedDefinition;
use crate::protocol::trace::Detail;
use crate::protocol::{Address, Event, MemoryKind, Stimulus, ThreatEvent, ThreatSource, Turn};
use greenroom_world::Body;
use serde::Deserialize;

/// What a kind of stimulus means to NPCs.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StimulusKind {
    /// Whether the stimulus is a sound, which is perceived only within the listener's hearing range.
    heard: bool,
    /// The stimulus is a threat when it arrives stronger than this.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1_000_000)))]
    pub threat_above: Option<f32>,
    /// Whether perceiving the stimulus counts as being hurt.
    pub harms: bool,
}

impl Perception {
    /// Perceives a stimulus. Returns `None` if it doesn't reach the NPC, and otherwise the threat that it poses, if
    /// any.
    pub(crate) fn sense(
        &mut self,
        turn: &mut Turn,
        settings: &PerceptionSettings,
        stimulus: &Stimulus,
        kind: StimulusKind,
        to: Address,
        cause: TraceId,
    ) -> Option<Option<ThreatEvent>> {
        let source = stimulus.source;
        let (position, strength) = match to {
            Address::Npc(_) => {
                (source.and_then(|id| turn.world.body(id)).map_or(turn.body.eye(), Body::eye), stimulus.strength)
            }
            Address::Within { centre, radius } => {
                let distance = centre.distance(turn.body.position);
                let in_range = !kind.heard
                    || (distance <= settings.hearing.range * turn.scale(greenroom_world::facts::SENSE_SCALE)
                        && turn.world.terrain().carries_sound(centre, turn.body.eye()));
                (centre, if in_range { stimulus.strength * (1.0 - distance / radius) } else { 0.0 })
            }
        };
        if strength > 0.0 {
            let name = || stimulus.kind.clone();
            let percept =
                turn.trace(Some(cause), source, |names| Detail::Percept { npc: names.me(), kind: name(), strength });
            turn.emit(Event::Sensed { npc: turn.me.id, kind: name(), source, strength });
            self.memories.add(turn, settings, Memory::new(MemoryKind::Sensed(name()), source, position, Some(percept)));
            self.curiosity = Some(position);
            let threat = ThreatEvent { by: source, position, source: ThreatSource::Stimulus, cause: Some(percept) };
            let is_threat = kind.threat_above.is_some_and(|threshold| strength > threshold);
            Some(is_threat.then_some(threat))
        } else {
            None
        }
    }
}

impl NamedDefinition for StimulusKind {
    const NOUN: &str = "stimulus";
}
