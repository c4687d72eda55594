//! Tells an aim that is held from one that is new.

use super::variant::ReflexSettings;
use crate::base::NEVER;
use crate::protocol::Turn;

/// Tells a held aim from a new one, given a [`Threat`](crate::Threat) in each frame that the aim is on the NPC.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    /// The last time at which the aim was on the NPC.
    pub felt_at: f64,
    /// The last time at which `feel` signalled.
    pub(super) signalled_at: f64,
    /// Whether a new aim has begun since the last signal.
    pub(super) renewed: bool,
}

impl Default for Aim {
    fn default() -> Self {
        Self { felt_at: NEVER, signalled_at: NEVER, renewed: false }
    }
}

impl Aim {
    /// An aim ends after a gap this long. A shorter one is a wavering crosshair or a slow frame. Seconds.
    const GAP: f32 = 0.2;

    pub fn is_held(&self, turn: &Turn) -> bool {
        !turn.has_been(Self::GAP, self.felt_at)
    }

    /// Notes that the aim is on the NPC. Signals by returning `Some` when a new aim finds the NPC `ready` to react, and
    /// otherwise once in each cooldown. The value says whether the aim is new since the last signal.
    pub fn feel(&mut self, turn: &Turn, settings: &ReflexSettings, ready: bool) -> Option<bool> {
        self.renewed |= !self.is_held(turn);
        self.felt_at = turn.now();
        let is_due = (self.renewed && ready) || turn.has_been(settings.cooldown, self.signalled_at);
        if !is_due {
            return None;
        }
        self.signalled_at = turn.now();
        Some(std::mem::take(&mut self.renewed))
    }
}
