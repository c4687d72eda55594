use crate::{Event, trace::Detail, turn::Turn};
use greenroom_world::{Crossing, Name, glam::Vec3};

/// An NPC's time on a link.
#[derive(Clone, Debug)]
pub(super) struct Passage {
    pub link: Name,
    pub from: Vec3,
    pub to: Vec3,
    /// `None` when the game takes the NPC across.
    pub duration: Option<f32>,
    /// From 0 to 1.
    pub progress: f32,
}

impl Passage {
    /// Tells the game. `None` if the link has gone meanwhile.
    pub fn enter(turn: &mut Turn, Crossing { link, from, to, .. }: Crossing) -> Option<Self> {
        let duration = turn.world.terrain().layout().links.get(&link)?.duration;
        turn.note(None, None, |names| Detail::Link { npc: names.me(), link: link.clone() });
        turn.emit(Event::LinkEntered { npc: turn.me.id, link: link.clone(), from, to, duration });
        Some(Self { link, from: turn.body.position, to, duration, progress: 0.0 })
    }

    pub fn link(&self) -> &Name {
        &self.link
    }

    pub fn is_timed(&self) -> bool {
        self.duration.is_some()
    }

    pub fn is_moving(&self) -> bool {
        self.is_timed() || self.progress >= 1.0
    }

    pub fn finish(&mut self) {
        self.progress = 1.0;
    }

    /// Where the NPC is after this frame, and whether that is the end.
    pub fn advance(&mut self, turn: &Turn) -> (Vec3, bool) {
        self.progress += self.duration.map_or(0.0, |duration| turn.dt / duration.max(1e-6));
        match self.duration {
            _ if self.progress >= 1.0 => (self.to, true),
            Some(_) => (self.from.lerp(self.to, self.progress), false),
            None => (turn.body.position, false),
        }
    }
}
