//! One observer's suspicion of one target: `Unaware` → `Suspicious` → `Threatened`, and back.

use super::config::SightDef;
use crate::reflex::Fright;
use crate::{ThreatSource, trace::TraceId};
use greenroom_world::{EntityId, glam::Vec3};
use serde::{Deserialize, Serialize};

/// A target is noticed when suspicion rises to this.
const NOTICED: f32 = 0.5;
/// It is let go when suspicion falls to this. The gap keeps a flicker at the edge from firing twice.
const LET_GO: f32 = 0.3;

/// How far an NPC has got in making out a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Awareness {
    /// Suspicion hasn't reached 0.5, or has since fallen to 0.3.
    Unaware,
    /// The target has been noticed.
    Suspicious,
    /// The target is known to be a threat.
    Threatened,
}

/// How much a target deserves attention, most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Interest {
    Threat,
    /// A player or a corpse.
    Notable,
    Bystander,
    Friend,
}

/// What a look made of a target.
#[derive(Clone, Copy)]
pub(super) struct Glimpse {
    pub interest: Interest,
    pub position: Vec3,
    pub in_core: bool,
    pub scale: f32,
}

/// An NPC's suspicion of one target: what a detection meter shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Suspicion {
    /// Whom it is of.
    pub target: EntityId,
    /// From 0 to 1.
    pub level: f32,
    /// What the level has led to.
    pub awareness: Awareness,
    /// Whether the target was in sight at the last look.
    pub visible: bool,
    /// Where the target's eyes were last seen.
    pub position: Vec3,
    pub(super) interest: Interest,
    /// Seconds in sight while still unnoticed.
    pub(super) exposure: f32,
    pub(super) turning: bool,
    pub(super) frightening: bool,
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

    pub(super) fn certain(target: EntityId, position: Vec3, cause: Option<TraceId>) -> Self {
        Self { level: 1.0, awareness: Awareness::Threatened, cause, ..Self::new(target, Interest::Threat, position) }
    }

    pub(crate) fn is_threat(&self) -> bool {
        self.interest == Interest::Threat
    }

    /// Takes in `elapsed` seconds in sight. Returns whether that made the target noticed.
    pub(super) fn grow(&mut self, glimpse: Glimpse, elapsed: f32, sight: &SightDef) -> bool {
        let Glimpse { interest, position, in_core, scale } = glimpse;
        (self.visible, self.interest, self.position) = (true, interest, position);
        // The core cone saves one `suspect_time`. So it is instant in full light, and never in the dark.
        let time_to_notice = sight.suspect_time * (scale.recip() - f32::from(u8::from(in_core)));
        let growth = if time_to_notice > 0.0 { NOTICED * elapsed / time_to_notice } else { 1.0 };
        self.level = (self.level + growth).min(1.0);

        let mut noticed = false;
        if self.awareness == Awareness::Unaware {
            self.exposure += elapsed.min(time_to_notice.max(0.0));
            noticed = self.level >= NOTICED;
        }
        // One who has put a weapon away is a fresh threat on drawing it again.
        if noticed || (self.awareness == Awareness::Threatened && !self.is_threat()) {
            self.awareness = Awareness::Suspicious;
        }
        if self.awareness == Awareness::Suspicious && self.is_threat() && !self.turning {
            (self.frightening, self.turning) = (in_core, !in_core);
        }
        noticed
    }

    /// Takes in `elapsed` seconds out of sight.
    pub(super) fn fade(&mut self, elapsed: f32, sight: &SightDef) {
        self.visible = false;
        self.level = (self.level - sight.decay_rate * elapsed).max(0.0);
        if self.level <= LET_GO && self.awareness != Awareness::Unaware {
            (self.awareness, self.turning, self.exposure) = (Awareness::Unaware, false, 0.0);
        }
    }

    pub(super) fn finish_turning(&mut self) {
        (self.turning, self.frightening) = (false, self.visible && self.is_threat());
    }

    pub(super) fn take_fright(&mut self) -> Option<Fright> {
        std::mem::take(&mut self.frightening).then(|| {
            self.awareness = Awareness::Threatened;
            Fright {
                by: Some(self.target),
                position: self.position,
                source: ThreatSource::Perception,
                cause: self.cause,
            }
        })
    }
}
