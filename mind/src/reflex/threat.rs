use crate::trace::TraceId;
use crate::turn::{NEVER, Turn};
use greenroom_world::{EntityId, glam::Vec3};
use serde::{Deserialize, Serialize};

/// Someone is aiming at an NPC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Threat {
    /// Who aims.
    pub by: EntityId,
    /// Where the aim comes from.
    pub position: Vec3,
}

impl Threat {
    /// An aim by `by` from `position`.
    pub fn new(by: EntityId, position: impl Into<Vec3>) -> Self {
        Self { by, position: position.into() }
    }
}

/// How a threat became known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ThreatSource {
    /// The NPC was aimed at.
    Raycast,
    /// It saw a drawn weapon, an attack or an enemy.
    Perception,
    /// It was hurt, or heard something frightening.
    Stimulus,
}

impl ThreatSource {
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            Self::Raycast => "is aimed at by",
            Self::Perception => "sees a threat in",
            Self::Stimulus => "is startled by",
        }
    }
}

/// A threat of any source, as the parts of a mind pass it on.
#[derive(Clone, Copy)]
pub(crate) struct Fright {
    pub by: Option<EntityId>,
    pub position: Vec3,
    pub source: ThreatSource,
    pub cause: Option<TraceId>,
}

/// Tells a held aim from a new one, given a [`Threat`] in each frame that the aim is on the NPC.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    pub felt_at: f64,
    pub(super) signalled_at: f64,
    pub(super) renewed: bool,
}

impl Default for Aim {
    fn default() -> Self {
        Self { felt_at: NEVER, signalled_at: NEVER, renewed: false }
    }
}

impl Aim {
    /// A shorter gap is a wavering crosshair or a slow frame, not a lowered weapon. Seconds.
    const GAP: f32 = 0.2;

    pub fn is_held(&self, turn: &Turn) -> bool {
        !turn.has_been(Self::GAP, self.felt_at)
    }

    /// Signals when a new aim finds the NPC `ready` to react, and otherwise once in each cooldown.
    /// A signal says whether the aim is new since the last one.
    pub fn feel(&mut self, turn: &Turn, ready: bool) -> Option<bool> {
        self.renewed |= !self.is_held(turn);
        self.felt_at = turn.now();
        ((self.renewed && ready) || turn.has_been(turn.kind.reflex_cooldown, self.signalled_at)).then(|| {
            self.signalled_at = turn.now();
            std::mem::take(&mut self.renewed)
        })
    }
}
