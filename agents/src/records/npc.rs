//! One NPC that has left its stage, and how stages tell who is who.

use super::BodyRecord;
use greenroom_mind::records::{LetterRecord, MindRecord};
use greenroom_world::{EntityId, Name};
use serde::{Deserialize, Serialize};

/// Who an entity is on every stage, where its id holds on only one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub name: Name,
    /// For a name that a stage has made up, a hash of where the entity came into being. Every stage makes up the same
    /// names, so this is what tells one `guard-1` from another.
    pub origin: Option<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct NpcRecord {
    pub identity: Identity,
    /// Its id on the stage that it left. All ids in it are that stage's.
    pub id: EntityId,
    /// It rises each time that the NPC leaves a stage or comes from another, so a stage can tell whether it has been elsewhere.
    pub trips: u32,
    /// When it left, in that stage's time.
    pub left_at: f64,
    pub body: BodyRecord,
    /// The game hasn't chosen its place, so it steps out of a solid that a patch has built there.
    pub avoids_solids: bool,
    pub mind: MindRecord,
    /// What was sent to it before it left, and hasn't been read.
    pub mail: Vec<LetterRecord>,
    /// Who the ids in its facts, its knowledge and its mail stand for. Any other id is of someone who has been despawned.
    pub acquaintances: Vec<AcquaintanceRecord>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AcquaintanceRecord {
    pub id: EntityId,
    pub identity: Identity,
    /// That stage had only heard of them too.
    pub is_elsewhere: bool,
}

impl NpcRecord {
    /// Changes the ids in its facts, its knowledge and its mail. `None` stands for nobody.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        self.body.map_entities(change);
        self.mind.map_entities(change);
        self.mail.iter_mut().for_each(|letter| letter.map_entities(change));
    }
}
