//! One observer's suspicion of one target: `Unaware` → `Suspicious` → `Threatened`, and back.

use super::settings::SightDef;
use crate::base::TraceId;
use crate::protocol::{Awareness, ThreatEvent, ThreatSource};
use greenroom_world::EntityId;
use greenroom_world::glam::Vec3;
use serde::{Deserialize, Serialize};

/// A target is noticed when suspicion rises to this.
const NOTICED: f32 = 0.5;
/// A target is lost when suspicion falls to this. The gap to `NOTICED` keeps a target that flickers at the edge of
/// sight from being noticed twice.
const LOST: f32 = 0.3;

/// How much a target deserves attention, most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Interest {
    Threat,
    /// A player, a corpse, someone unconscious, or a friend who attacks for no known reason.
    Notable,
    Bystander,
    Prop,
    Friend,
}

/// How a target appeared in one look.
#[derive(Clone, Copy)]
pub(super) struct Glimpse {
    pub interest: Interest,
    pub position: Vec3,
    /// Whether the target is in the core cone, as opposed to the peripheral one.
    pub in_core: bool,
    /// The factor on how fast the target is noticed, from how much of it shows, its light, its visibility and the
    /// sight's `scale`.
    pub scale: f32,
    /// Whether the target is felt, and not seen.
    pub is_touch: bool,
}

/// An NPC's suspicion of one target: what a detection meter shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suspicion {
    /// The entity that is under suspicion.
    pub target: EntityId,
    /// How full the meter is, from 0 to 1.
    pub level: f32,
    /// What the level has led to.
    pub awareness: Awareness,
    /// Whether the target was in sight at the last look.
    pub visible: bool,
    /// Where the target's eyes were last seen.
    pub position: Vec3,
    pub(super) interest: Interest,
    /// How long the target has been in sight while still unnoticed. Seconds.
    pub(super) exposure: f32,
    /// Whether the NPC is turning to a threat at the edge of its sight, to confirm it.
    pub(super) turning: bool,
    /// Whether the target is a confirmed threat that has yet to be reported.
    pub(super) frightening: bool,
    /// The trace record of the target's being noticed.
    pub(crate) cause: Option<TraceId>,
}

impl Suspicion {
    pub(super) fn new(target: EntityId, interest: Interest, position: Vec3) -> Self {
        Self {
            target,
            level: 0.0,
            awareness: Awareness::Unaware,
            visible: false,
            position,
            interest,
            exposure: 0.0,
            turning: false,
            frightening: false,
            cause: None,
        }
    }

    /// Full suspicion of a target that is already known to be a threat.
    pub(super) fn certain(target: EntityId, position: Vec3, cause: Option<TraceId>) -> Self {
        Self { level: 1.0, awareness: Awareness::Threatened, cause, ..Self::new(target, Interest::Threat, position) }
    }

    pub(crate) fn is_threat(&self) -> bool {
        self.interest == Interest::Threat
    }

    /// Raises suspicion for `elapsed` seconds in sight. Returns whether that made the target noticed.
    pub(super) fn grow(&mut self, glimpse: Glimpse, elapsed: f32, sight: &SightDef) -> bool {
        let Glimpse { interest, position, in_core, scale, .. } = glimpse;
        self.visible = true;
        self.interest = interest;
        self.position = position;
        // The core cone saves one `suspect_time`, so a target there is noticed at once in full light, but never in the
        // dark.
        let time_to_notice = sight.suspect_time * (scale.recip() - f32::from(u8::from(in_core)));
        let growth = if time_to_notice > 0.0 { NOTICED * elapsed / time_to_notice } else { 1.0 };
        self.level = (self.level + growth).min(1.0);

        let mut noticed = false;
        if self.awareness == Awareness::Unaware {
            self.exposure += elapsed.min(time_to_notice.max(0.0));
            noticed = self.level >= NOTICED;
        }
        // A target that has put its weapon away is a fresh threat when it draws it again.
        if noticed || (self.awareness == Awareness::Threatened && !self.is_threat()) {
            self.awareness = Awareness::Suspicious;
        }
        if self.awareness == Awareness::Suspicious && self.is_threat() && !self.turning {
            self.frightening = in_core;
            self.turning = !in_core;
        }
        noticed
    }

    /// Lowers suspicion for `elapsed` seconds out of sight.
    pub(super) fn fade(&mut self, elapsed: f32, sight: &SightDef) {
        self.visible = false;
        self.level = (self.level - sight.decay_rate * elapsed).max(0.0);
        if self.level <= LOST && self.awareness != Awareness::Unaware {
            self.awareness = Awareness::Unaware;
            self.turning = false;
            self.exposure = 0.0;
        }
    }

    pub(super) fn finish_turning(&mut self) {
        self.turning = false;
        self.frightening = self.visible && self.is_threat();
    }

    pub(super) fn take_threat_event(&mut self) -> Option<ThreatEvent> {
        if !std::mem::take(&mut self.frightening) {
            return None;
        }
        self.awareness = Awareness::Threatened;
        Some(ThreatEvent {
            by: Some(self.target),
            position: self.position,
            source: ThreatSource::Perception,
            cause: self.cause,
        })
    }
}
