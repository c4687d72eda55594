//! `raise`: tells the selectors that something has happened.

use super::data::Literal;
use crate::{Action, Behaviour, Context, Occurrence, Reference, Status};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Fails when a subject that it names has no value.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Raise {
    occurrence: Name,
    instigator: Option<Reference>,
    target: Option<Reference>,
    owner: Option<Reference>,
    at: Option<Reference>,
    #[serde(default)]
    data: BTreeMap<Name, Literal>,
}

impl Raise {
    fn without_subjects(&self) -> Occurrence {
        self.data.iter().fold(Occurrence::new(&self.occurrence), |it, (fact, value)| it.with(fact, value.value()))
    }

    fn occurrence(&self, npc: &Context) -> Option<Occurrence> {
        let situation = npc.situation();
        let entity = |named: &Option<Reference>| {
            named.as_ref().map_or(Some(None), |it| situation.resolve(it)?.entity().map(Some))
        };
        Some(Occurrence {
            instigator: entity(&self.instigator)?.or(Some(npc.id())),
            target: entity(&self.target)?,
            owner: entity(&self.owner)?,
            place: self.at.as_ref().map_or(Some(None), |at| situation.locate(at).map(Some))?,
            ..self.without_subjects()
        })
    }
}

impl Action for Raise {
    const NAME: &str = "raise";

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        content.check_occurrence(&self.without_subjects()).map_err(|error| error.to_string())?;
        [&self.instigator, &self.target, &self.owner]
            .into_iter()
            .flatten()
            .try_for_each(|it| content.check_entity(it))?;
        self.at.iter().try_for_each(|at| content.check_reference(at))
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        self.occurrence(npc).is_some_and(|occurrence| npc.raise(occurrence).is_ok()).into()
    }
}
