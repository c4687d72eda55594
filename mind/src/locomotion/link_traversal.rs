//! Takes an NPC across an off-mesh link, such as a ladder or a jump.

use crate::protocol::trace::Detail;
use crate::protocol::{Event, Turn};
use greenroom_world::glam::Vec3;
use greenroom_world::{Crossing, Name};

/// An NPC's crossing of one link.
#[derive(Clone, Debug)]
pub(super) struct LinkTraversal {
    pub link: Name,
    pub from: Vec3,
    pub to: Vec3,
    /// How long the crossing takes. Seconds, or `None` when the game takes the NPC across.
    pub duration: Option<f32>,
    /// The share of the crossing that is done, from 0 to 1.
    pub progress: f32,
}

impl LinkTraversal {
    /// Starts a crossing and tells the game. Returns `None` if the link was removed after the path was found.
    pub fn enter(turn: &mut Turn, Crossing { link, from, to, .. }: Crossing) -> Option<Self> {
        let duration = turn.world.terrain().layout().links.get(&link)?.duration;
        turn.trace(None, None, |names| Detail::Link { npc: names.me(), link: link.clone() });
        turn.emit(Event::LinkEntered { npc: turn.me.id, link: link.clone(), from, to, duration });
        Some(Self { link, from: turn.body.position, to, duration, progress: 0.0 })
    }

    pub fn link(&self) -> &Name {
        &self.link
    }

    pub fn is_timed(&self) -> bool {
        self.duration.is_some()
    }

    /// Whether `advance` has work to do. It has none while the NPC waits for the game to take it across.
    pub fn is_moving(&self) -> bool {
        self.is_timed() || self.progress >= 1.0
    }

    pub fn finish(&mut self) {
        self.progress = 1.0;
    }

    /// Returns the NPC's position after this frame, and whether the crossing is over.
    pub fn advance(&mut self, turn: &Turn) -> (Vec3, bool) {
        self.progress += self.duration.map_or(0.0, |duration| turn.dt / duration.max(1e-6));
        match self.duration {
            _ if self.progress >= 1.0 => (self.to, true),
            Some(_) => (self.from.lerp(self.to, self.progress), false),
            None => (turn.body.position, false),
        }
    }
}
