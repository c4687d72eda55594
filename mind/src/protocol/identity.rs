//! Who an actor is, and what it has counted in the current frame.

use super::trace::TraceNotes;
use crate::base::TraceId;
use greenroom_world::{EntityId, Name};

/// An actor's id and name, and the counters that start again in each frame.
#[derive(Clone, Debug)]
pub(crate) struct Identity {
    pub id: EntityId,
    pub name: Name,
    /// The frame that the two counters are for.
    pub frame: u64,
    /// How many trace ids the actor has given out in that frame.
    pub sequence: u32,
    /// How many messages it has sent in that frame, which is limited.
    pub letters: u32,
    /// `None` until the trace has been on.
    pub notes: Option<Box<TraceNotes>>,
}

impl Identity {
    pub fn new(id: EntityId, name: Name) -> Self {
        Self { id, name, frame: 0, sequence: 0, letters: 0, notes: None }
    }

    /// Gives out the id of the next thing that the actor does.
    pub fn next_id(&mut self) -> TraceId {
        let id = TraceId::new(self.frame, Some(self.id), self.sequence);
        self.sequence = self.sequence.wrapping_add(1);
        id
    }

    /// Begins a turn in `frame`. The counters start again, unless the actor has already had a turn in that frame.
    pub fn begin_frame(&mut self, frame: u64) {
        if self.frame != frame {
            self.frame = frame;
            self.sequence = 0;
            self.letters = 0;
        }
    }
}
