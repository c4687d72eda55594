use crate::office::Memo;
use crate::trace::TraceId;
use crate::{Context, Control, PayloadError, turn::Turn};
use greenroom_world::{EntityId, FactKey, Name, Value, glam::Vec3};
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
    /// How many occurrences, each through a behaviour, led to it.
    pub(crate) depth: u32,
}

/// A kind of occurrence as content spells it.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct OccurrenceDef {
    /// What it adds to the stress of a player who is its instigator or its target.
    pub stress: f32,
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

    /// Adds to its data. A list of entities can be a purpose's `candidates` or its `for_each`.
    pub fn with(mut self, fact: impl Into<Name>, value: impl Into<Value>) -> Self {
        self.data.push((fact.into(), value.into()));
        self
    }

    pub(crate) fn value(&self, key: FactKey) -> Option<&Value> {
        self.data.iter().rev().find(|(name, _)| FactKey::new(name) == key).map(|(_, value)| value)
    }
}

impl Turn<'_> {
    pub fn raise(&mut self, occurrence: Occurrence, cause: Option<TraceId>) {
        for memo in Memo::occurrence(occurrence, self.rules.has_director()) {
            self.send_memo(Memo { from: self.me.name.clone(), cause, ..memo });
        }
    }
}

impl Context<'_> {
    /// Raises an occurrence, which the selectors and the director get in the next frame.
    ///
    /// # Errors
    /// When its kind or one of its facts isn't declared, or a value doesn't fit.
    pub fn raise(&mut self, occurrence: Occurrence) -> Result<(), PayloadError> {
        self.turn.rules.check_occurrence(&occurrence)?;
        let duty = self.state.agenda.duty.as_ref().filter(|_| self.progress.scope.control == Control::Purpose);
        let depth = duty.map_or(0, |duty| duty.0.roles.occurrence.depth.saturating_add(1));
        self.turn.raise(Occurrence { depth, ..occurrence }, self.progress.scope.cause);
        Ok(())
    }
}
