//! The `raise` action, which tells the purpose selectors and the director that something has happened.

use crate::base::{Literal, Reference};
use crate::definitions::Behaviour;
use crate::protocol::{Occurrence, Status};
use crate::task::{Action, Context};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// `raise`: raises an occurrence. Fails when a subject that it names has no value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(super) struct RaiseOccurrence {
    /// The kind of occurrence.
    occurrence: Name,
    /// Who did it. By default that is this NPC.
    instigator: Option<Reference>,
    /// Whom it was done to.
    target: Option<Reference>,
    /// Who owns the event.
    owner: Option<Reference>,
    /// Where it happened.
    at: Option<Reference>,
    /// Values for declared facts, which content reads as `occurrence.NAME`.
    #[serde(default)]
    data: BTreeMap<Name, Literal>,
}

impl RaiseOccurrence {
    /// The occurrence with only its kind and its data, which is all that can be checked before an NPC runs the action.
    fn without_subjects(&self) -> Occurrence {
        let mut occurrence = Occurrence::new(&self.occurrence);
        for (fact, value) in &self.data {
            occurrence = occurrence.with(fact, value.value());
        }
        occurrence
    }

    /// The whole occurrence, or `None` if a subject or a place that the action names can't be resolved.
    fn occurrence(&self, npc: &Context) -> Option<Occurrence> {
        let situation = npc.situation();
        // The outer `None` is a failure to resolve, and the inner one an argument that was left out.
        let entity = |argument: &Option<Reference>| match argument {
            Some(reference) => situation.resolve(reference)?.entity().map(Some),
            None => Some(None),
        };
        Some(Occurrence {
            instigator: entity(&self.instigator)?.or(Some(npc.id())),
            target: entity(&self.target)?,
            owner: entity(&self.owner)?,
            // A report puts the instigator where the NPC believes them to be.
            place: match self.at.as_ref().or(self.instigator.as_ref()) {
                Some(at) => Some(situation.locate(at)?),
                None => None,
            },
            ..self.without_subjects()
        })
    }
}

impl Action for RaiseOccurrence {
    const NAME: &str = "raise";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_occurrence(&self.without_subjects()).map_err(|error| error.to_string())?;
        for subject in [&self.instigator, &self.target, &self.owner].into_iter().flatten() {
            content.check_entity(subject)?;
        }
        if let Some(at) = &self.at {
            content.check_reference(at)?;
        }
        Ok(())
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.occurrence(npc).is_some_and(|occurrence| npc.raise(occurrence).is_ok()).into()
    }
}
