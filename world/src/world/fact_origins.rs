//! Who last changed each fact. Only the trace reads this, so it is no part of a save or of the state hash.

use super::World;
use crate::facts::{FactKey, Subject, Value};
use crate::name::Name;
use crate::shared_map::SharedMap;

/// The last change to a fact that the trace has a record of.
#[derive(Clone, Debug)]
pub struct FactOrigin {
    /// Whose fact it is.
    pub subject: Subject,
    /// The value that the fact was given.
    pub value: Value,
    /// Who gave it.
    pub by: Name,
    /// When that was. Seconds.
    pub time: f64,
    /// The parts of the record's id.
    pub record: [u32; 4],
}

/// The origins by the slots of their subjects, so that those of a despawned entity make way for the next in its slot.
pub(super) type FactOrigins = SharedMap<([usize; 2], FactKey), FactOrigin>;

fn slots_of(subject: Subject) -> [usize; 2] {
    match subject {
        Subject::World => [usize::MAX; 2],
        Subject::Entity(id) => [id.index(), usize::MAX],
        Subject::Pair(of, towards) => [of.index(), towards.index()],
    }
}

impl World {
    /// Notes who has changed a fact.
    #[doc(hidden)]
    pub fn set_origin(&mut self, key: FactKey, origin: FactOrigin) {
        self.origins.insert((slots_of(origin.subject), key), origin);
    }

    /// The change that gave a fact this value, unless it has drifted or been changed with no record since.
    #[doc(hidden)]
    pub fn origin_of(&self, subject: Subject, key: FactKey, value: &Value) -> Option<&FactOrigin> {
        self.origins.get(&(slots_of(subject), key)).filter(|origin| origin.subject == subject && origin.value == *value)
    }
}
