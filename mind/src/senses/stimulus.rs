use super::{Memory, MemoryKind, Senses};
use crate::reflex::Fright;
use crate::trace::{Detail, TraceId};
use crate::{Address, Event, ThreatSource, turn::Turn};
use greenroom_world::{Body, EntityId, Name};
use serde::{Deserialize, Serialize};

/// Something to perceive other than by sight: a sound, a blow, a smell.
///
/// Sent to a sphere, it weakens evenly from the centre to nothing at the rim.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stimulus {
    /// One of the content's kinds. `sound`, `gunshot` and `damage` are standard.
    pub kind: Name,
    /// Who made it.
    pub source: Option<EntityId>,
    /// How strong it is where it was made. 0 or more, and usually up to 1.
    pub strength: f32,
}

impl Stimulus {
    /// A stimulus of strength 1 from nobody in particular.
    pub fn new(kind: impl Into<Name>) -> Self {
        Self { kind: kind.into(), source: None, strength: 1.0 }
    }

    /// Says who made it.
    #[must_use]
    pub fn from(self, source: EntityId) -> Self {
        Self { source: Some(source), ..self }
    }

    /// Says how strong it is.
    #[must_use]
    pub fn strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }
}

/// What a kind of stimulus means to NPCs.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StimulusKind {
    /// It is perceived only within the listener's hearing range.
    heard: bool,
    /// It is a threat when it arrives stronger than this.
    pub threat_above: Option<f32>,
    /// It counts as being hurt.
    pub harms: bool,
}

impl Senses {
    /// Returns whether it was perceived, and then the fright that it gave, if any.
    pub(crate) fn sense(
        &mut self,
        turn: &mut Turn,
        stimulus: &Stimulus,
        kind: StimulusKind,
        to: Address,
        cause: TraceId,
    ) -> Option<Option<Fright>> {
        let source = stimulus.source;
        let (position, strength) = match to {
            Address::Npc(_) => {
                (source.and_then(|id| turn.world.body(id)).map_or(turn.body.eye(), Body::eye), stimulus.strength)
            }
            Address::Within { centre, radius } => {
                let distance = centre.distance(turn.body.position);
                let in_range = !kind.heard
                    || (distance <= turn.kind.hearing.range * turn.scale(greenroom_world::facts::SENSE_SCALE)
                        && turn.world.terrain().carries_sound(centre, turn.body.eye()));
                (centre, if in_range { stimulus.strength * (1.0 - distance / radius) } else { 0.0 })
            }
        };
        (strength > 0.0).then(|| {
            let name = || stimulus.kind.clone();
            let percept =
                turn.note(Some(cause), source, |names| Detail::Percept { npc: names.me(), kind: name(), strength });
            turn.emit(Event::Sensed { npc: turn.me.id, kind: name(), source, strength });
            self.memories.add(turn, Memory::new(MemoryKind::Sensed(name()), source, position, Some(percept)));
            self.curiosity = Some(position);
            let fright = Fright { by: source, position, source: ThreatSource::Stimulus, cause: Some(percept) };
            kind.threat_above.is_some_and(|threshold| strength > threshold).then_some(fright)
        })
    }
}
