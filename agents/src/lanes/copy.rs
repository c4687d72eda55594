//! What an actor hands out of its mind, for a save or for a checkpoint.

use greenroom_mind::{ExactMind, Mind, records::MindRecord};
use greenroom_world::{EntityId, Name};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub(crate) struct SavedMind {
    pub id: EntityId,
    pub name: Name,
    pub record: MindRecord,
    pub exact: ExactMind,
}

impl SavedMind {
    pub(super) fn new(mind: &Mind, record: MindRecord) -> Self {
        Self { id: mind.id(), name: mind.name().clone(), record, exact: mind.exact() }
    }
}

/// A mind in a checkpoint. Dropping it drops the game's own actions outside any actor, so it contains their panics itself.
pub(crate) struct MindCopy(Option<Mind>);

impl MindCopy {
    pub(super) fn new(mind: Mind) -> Self {
        Self(Some(mind))
    }

    pub fn mind(&self) -> &Mind {
        self.0.as_ref().expect("a copy holds its mind until it is dropped")
    }
}

impl Drop for MindCopy {
    fn drop(&mut self) {
        let _ = catch_unwind(AssertUnwindSafe(|| self.0 = None));
    }
}
