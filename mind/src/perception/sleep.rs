//! Whether an NPC is awake, and waking it.

use crate::base::TraceId;
use crate::protocol::trace::Detail;
use crate::protocol::{Event, Turn};
use greenroom_world::{Wakefulness, facts};

impl Turn<'_> {
    /// Whether the NPC is awake. One that has woken in this turn is, though its body doesn't show that yet.
    #[inline]
    pub fn wakefulness(&self) -> Wakefulness {
        if self.body.wakefulness == Wakefulness::Awake { Wakefulness::Awake } else { self.wakefulness_fact() }
    }

    /// What the NPC's `wakefulness` fact says, with what it has set in this turn.
    pub fn wakefulness_fact(&self) -> Wakefulness {
        self.value(self.me.id.into(), facts::WAKEFULNESS).map_or(Wakefulness::Awake, Wakefulness::of)
    }

    /// Wakes the NPC if it is asleep.
    pub fn wake(&mut self, cause: Option<TraceId>) {
        if self.wakefulness() == Wakefulness::Asleep {
            let woken = self.trace(cause, None, |names| Detail::Woken { npc: names.me() });
            self.set_fact(self.me.id.into(), facts::WAKEFULNESS, Wakefulness::Awake.into(), Some(woken));
            self.emit(Event::Woken { npc: self.me.id });
        }
    }
}
