//! What an NPC knows of who did what. It is kept in the world, so that purposes and conversations can read it too.

use crate::id::EntityId;
use crate::name::Name;
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// Something that was done, as far as someone knows of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Deed {
    /// The kind of occurrence that it was.
    pub kind: Name,
    /// Who did it, if that is known.
    pub doer: Option<EntityId>,
    /// Whom or what it was done to.
    pub victim: Option<EntityId>,
    /// Where it happened.
    pub place: Vec3,
    /// When it happened, on the game clock. Hours.
    pub hours: f64,
    /// When it happened, in simulated time. Seconds.
    pub time: f64,
}

impl Deed {
    /// The same act within this long counts as one deed, such as a sword that stays drawn. Seconds.
    pub const ONE_DEED_WITHIN: f64 = 20.0;

    /// A deed by nobody in particular, and to nobody.
    pub fn new(kind: Name, place: Vec3, hours: f64, time: f64) -> Self {
        Self { kind, doer: None, victim: None, place, hours, time }
    }

    /// Whether two accounts are of one deed. An account that names no doer has to agree on the place instead.
    pub fn is_same(&self, other: &Self) -> bool {
        /// Metres.
        const SAME_PLACE: f32 = 10.0;
        let is_same_doer = match self.doer.zip(other.doer) {
            Some((one, other)) => one == other,
            None => self.place.distance(other.place) <= SAME_PLACE,
        };
        self.kind == other.kind
            && self.victim == other.victim
            && (self.time - other.time).abs() <= Self::ONE_DEED_WITHIN
            && is_same_doer
    }
}

/// A deed that an NPC knows of, and how it came to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct KnownDeed {
    /// What the NPC believes was done.
    pub deed: Deed,
    /// How many people the news passed through. It is 0 for a witness.
    pub retellings: u8,
    /// Who told the NPC.
    pub told_by: Option<EntityId>,
    /// How sure the NPC is, before the deed's age is counted. 0 to 1.
    pub certainty: f32,
    /// The parts of the id of the trace record in which the NPC learnt of it.
    #[doc(hidden)]
    pub record: Option<[u32; 4]>,
}

impl KnownDeed {
    /// A deed as one knows it who was there.
    pub fn witnessed(deed: Deed) -> Self {
        Self { deed, retellings: 0, told_by: None, certainty: 1.0, record: None }
    }

    /// Changes the ids that it names. `None` stands for nobody.
    pub fn map_entities(&mut self, change: &mut dyn FnMut(EntityId) -> Option<EntityId>) {
        for id in [&mut self.deed.doer, &mut self.deed.victim, &mut self.told_by] {
            *id = id.and_then(&mut *change);
        }
    }
}
