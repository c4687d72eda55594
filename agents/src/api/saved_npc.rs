//! An NPC that has been taken off its stage. `persist/format` adds the methods that read and write one.

use super::npc_record::NpcRecord;
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, Name};
use std::fmt;
use std::sync::Arc;

/// One NPC that has [left](crate::Stage::take_out) its stage: its body, its facts, its mind and its unread mail. Cheap
/// to clone.
#[derive(Clone)]
pub struct SavedNpc(pub(crate) Arc<NpcRecord>);

impl SavedNpc {
    pub(crate) fn new(record: NpcRecord) -> Self {
        Self(Arc::new(record))
    }

    /// The name that it was spawned with.
    pub fn name(&self) -> &Name {
        &self.0.identity.name
    }

    /// The NPC's id on the stage that it left.
    pub fn id(&self) -> EntityId {
        self.0.id
    }

    /// Where the NPC will come back.
    pub fn position(&self) -> Vec3 {
        self.0.body.position
    }

    /// Has the NPC come back at this position, and not where it left.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vec3>) -> Self {
        let npc = Arc::make_mut(&mut self.0);
        npc.body.position = position.into();
        npc.avoids_solids = false;
        self
    }
}

impl fmt::Debug for SavedNpc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SavedNpc").field("name", self.name()).finish_non_exhaustive()
    }
}
