//! Perceives sounds and other stimuli.

use super::memory::Memory;
use super::settings::PerceptionSettings;
use super::state::Perception;
use crate::base::TraceId;
use crate::definitions::{NamedDefinition, SourceCursor};
use crate::protocol::trace::Detail;
use crate::protocol::{Address, Event, MemoryKind, Stimulus, ThreatEvent, ThreatSource, Turn};
use crate::records::DangerRecord;
use greenroom_world::glam::Vec3;
use greenroom_world::{Body, HeardSound, Ray, Wakefulness, facts};
use serde::Deserialize;

/// What a kind of stimulus means to NPCs.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StimulusKind {
    /// Whether the stimulus is a sound, which walls muffle and which is perceived only within the listener's hearing range.
    heard: bool,
    /// The stimulus is a threat when it arrives stronger than this.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1_000_000)))]
    threat_above: Option<f32>,
    /// Whether perceiving the stimulus counts as being hurt.
    pub harms: bool,
    /// The area round the stimulus that NPCs leave, and plan their paths round.
    danger: Option<DangerDef>,
}

/// The area that a stimulus makes dangerous.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
struct DangerDef {
    /// The area's radius. Metres.
    #[cfg_attr(feature = "schema", schemars(range(min = 0.1, max = 100)))]
    radius: f32,
    /// How long the area stays dangerous. Seconds.
    #[cfg_attr(feature = "schema", schemars(range(min = 0, max = 1_000_000)))]
    seconds: f32,
}

/// What a stimulus that has been perceived calls for, beside being remembered.
pub(crate) struct Sensation {
    /// A threat to take in at once. That of a stimulus which was sent to a sphere waits for the NPC's reaction time.
    pub threat: Option<ThreatEvent>,
    pub danger: Option<DangerRecord>,
}

impl StimulusKind {
    pub fn check(&self, cursor: &SourceCursor) {
        if let Some(threshold) = self.threat_above {
            cursor.check_range("threat_above", threshold, 0.0, 1e6);
        }
        if let Some(DangerDef { radius, seconds }) = self.danger {
            cursor.key("danger").check_range("radius", radius, 0.1, 100.0);
            cursor.key("danger").check_range("seconds", seconds, 0.0, 1e6);
        }
    }
}

impl NamedDefinition for StimulusKind {
    const NOUN: &str = "stimulus";
}

/// How a sound from `centre` that carries `radius` metres arrives, if that is within the NPC's hearing range.
pub(crate) fn hear(turn: &mut Turn, settings: &PerceptionSettings, centre: Vec3, radius: f32) -> Option<HeardSound> {
    let range = settings.hearing.range * turn.scale(facts::SENSE_SCALE);
    if centre.distance(turn.body.position) > range {
        return None;
    }
    let heard = turn.world.terrain().hear(centre, radius, turn.body, turn.out.paths.get_mut());
    heard.filter(|heard| heard.distance <= range)
}

impl Perception {
    /// Perceives a stimulus. Returns `None` if it doesn't reach the NPC.
    pub(crate) fn sense(
        &mut self,
        turn: &mut Turn,
        settings: &PerceptionSettings,
        stimulus: &Stimulus,
        kind: StimulusKind,
        to: Address,
        cause: TraceId,
    ) -> Option<Sensation> {
        let source = stimulus.source;
        let (position, share) = match to {
            _ if turn.wakefulness() == Wakefulness::Unconscious => return None,
            Address::Npc(_) => (source.and_then(|id| turn.world.body(id)).map_or(turn.body.eye(), Body::eye), 1.0),
            Address::Within { centre, radius } if kind.heard => {
                hear(turn, settings, centre, radius).map(|heard| (heard.position, heard.share))?
            }
            Address::Within { centre, radius } => (centre, 1.0 - centre.distance(turn.body.position) / radius),
        };
        let strength = stimulus.strength * share;
        let is_asleep = turn.wakefulness() == Wakefulness::Asleep;
        let threshold = if is_asleep && !kind.harms { settings.hearing.wakes_above } else { 0.0 };
        if strength.is_nan() || strength <= threshold {
            return None;
        }
        let name = || stimulus.kind.clone();
        let percept =
            turn.trace(Some(cause), source, |names| Detail::Percept { npc: names.me(), kind: name(), strength });
        turn.emit(Event::Sensed { npc: turn.me.id, kind: name(), source, strength });
        turn.wake(Some(percept));

        let is_threat = kind.threat_above.is_some_and(|threshold| strength > threshold);
        let threat =
            |position| ThreatEvent { by: source, position, source: ThreatSource::Stimulus, cause: Some(percept) };
        let mut sensation = Sensation { threat: None, danger: None };
        if matches!(to, Address::Npc(_)) {
            self.curiosity = Some(position);
            sensation.threat = is_threat.then(|| threat(position));
        } else {
            let threat = is_threat.then(|| (threat(at_eye_level(turn, position)), true));
            let from = self.startle(turn, settings, position, threat);
            sensation.danger = kind.danger.map(|DangerDef { radius, seconds }| DangerRecord {
                centre: position,
                radius,
                from,
                until: turn.now() + f64::from(seconds),
                cause: Some(percept),
            });
        }
        self.memories
            .add(settings, Memory::new(MemoryKind::Sensed(name()), source, position, turn.now(), Some(percept)));
        Some(sensation)
    }
}

/// Where the eyes would be of someone who stood at a place. Cover is sought from there, because the ground itself would
/// hide everyone from a threat that lies on it.
fn at_eye_level(turn: &Turn, place: Vec3) -> Vec3 {
    /// Metres.
    const LIFT: f32 = 0.05;
    let eye_height = turn.body.size.eye_height;
    let drop = turn.world.terrain().cast(Ray::new(place + Vec3::Y * LIFT, Vec3::NEG_Y), eye_height + LIFT);
    drop.map_or(place, |drop| place + Vec3::Y * (eye_height + LIFT - drop))
}
