//! Occurrences: the things that happen in the game, for which selectors start purposes.

use super::deed::DeedDef;
use crate::definitions::{NamedDefinition, SourceCursor};
use greenroom_world::glam::Vec3;
use greenroom_world::{EntityId, FactKey, Name, Value};
use serde::{Deserialize, Serialize};

/// Something that has happened, which may start an event. Only its kind is needed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[must_use]
pub struct Occurrence {
    /// One of the content's `[occurrences]`.
    pub kind: Name,
    /// Who did it.
    pub instigator: Option<EntityId>,
    /// Whom or what it was done to.
    pub target: Option<EntityId>,
    /// Who owns the event, and supplies the candidates for its goals.
    pub owner: Option<EntityId>,
    /// Where it happened. By default where the instigator, the target or the owner is.
    pub place: Option<Vec3>,
    /// Values for declared facts, which content reads as `occurrence.NAME`.
    pub data: Vec<(Name, Value)>,
    /// The length of the chain that led here, in which each occurrence started a behaviour that raised the next.
    pub(crate) depth: u32,
}

/// A kind of occurrence as content spells it.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OccurrenceDef {
    /// What the occurrence adds to the stress of a player who is its instigator or its target.
    #[cfg_attr(feature = "schema", schemars(range(min = -1, max = 1)))]
    pub stress: f32,
    /// With this table, those who witness the occurrence remember it as a deed, and tell others.
    pub deed: Option<DeedDef>,
}

impl OccurrenceDef {
    pub fn check(&self, cursor: &SourceCursor) {
        cursor.check_range("stress", self.stress, -1.0, 1.0);
        if let Some(deed) = &self.deed {
            deed.check(&cursor.key("deed"));
        }
    }
}

impl Occurrence {
    /// An occurrence of a kind.
    pub fn new(kind: impl Into<Name>) -> Self {
        Self { kind: kind.into(), instigator: None, target: None, owner: None, place: None, data: Vec::new(), depth: 0 }
    }

    /// Says who did it.
    pub fn instigator(self, instigator: EntityId) -> Self {
        Self { instigator: Some(instigator), ..self }
    }

    /// Says whom or what it was done to.
    pub fn target(self, target: EntityId) -> Self {
        Self { target: Some(target), ..self }
    }

    /// Says who owns the event.
    pub fn owner(self, owner: EntityId) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// Says where it happened.
    pub fn at(self, place: impl Into<Vec3>) -> Self {
        Self { place: Some(place.into()), ..self }
    }

    /// Adds a value to the occurrence's data. A list of entities can be a purpose's `candidates` or its `for_each`.
    pub fn with(mut self, fact: impl Into<Name>, value: impl Into<Value>) -> Self {
        self.data.push((fact.into(), value.into()));
        self
    }

    /// The value that the data gives to a fact. If there are several, the last counts.
    pub(crate) fn value(&self, key: FactKey) -> Option<&Value> {
        self.data.iter().rev().find(|(name, _)| FactKey::new(name) == key).map(|(_, value)| value)
    }
}

impl NamedDefinition for OccurrenceDef {
    const NOUN: &str = "occurrence";
}
