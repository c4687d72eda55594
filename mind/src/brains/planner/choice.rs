//! A goal or a step with its target. It is held by name, so that it outlasts a reload.

use super::definition::{GoalTemplate, Header, Planner, StepTemplate};
use crate::base::Target;
use crate::definitions::Behaviour;
use crate::eval::{Knowledge, Situation};
use greenroom_world::{EntityId, Name, Snapshot};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Choice {
    pub planner: Name,
    pub name: Name,
    pub target: Option<Target>,
    /// Whether the NPC knows the target only by what it has perceived.
    pub is_believed: bool,
    /// The smart object that offers the step.
    pub object: Option<EntityId>,
}

impl Choice {
    pub fn goal<'a>(&self, content: &'a Behaviour) -> Option<&'a GoalTemplate> {
        content.all::<Planner>().get(&self.planner)?.goals.iter().find(|goal| goal.header.name == self.name)
    }

    pub fn step<'a>(&self, content: &'a Behaviour) -> Option<&'a StepTemplate> {
        content.all::<Planner>().get(&self.planner)?.steps.iter().find(|step| step.header.name == self.name)
    }

    /// The situation in which its conditions and effects are read.
    pub fn situation<'a>(&self, outer: &Situation<'a>) -> Situation<'a> {
        if self.target.is_none() {
            return *outer;
        }
        let knowledge = Knowledge::believed_if(self.is_believed);
        Situation { object: self.object.or(outer.object), knowledge, ..outer.with_target(self.target) }
    }

    pub fn exists(&self, situation: &Situation) -> bool {
        self.target.is_none_or(|target| situation.exists(target))
    }

    pub fn label(&self, world: &Snapshot) -> Name {
        self.target.map_or(self.name.clone(), |target| format!("{} ({})", self.name, target.label(world)).into())
    }
}

impl Header {
    /// Visits a choice for each target, or one choice if there is no `for_each`. `object` is what offers the step.
    pub fn for_each_choice(
        &self,
        planner: &Name,
        object: Option<EntityId>,
        outer: &Situation,
        mut visit: impl FnMut(Choice),
    ) {
        let fetching = Situation { object, ..*outer };
        let knowledge = match &self.fetch {
            Some(fetch) => fetch.knowledge(&fetching),
            None => fetching.knowledge_of("object"),
        };
        let is_believed = knowledge == Knowledge::Believed;
        let choice = |target| Choice { planner: planner.clone(), name: self.name.clone(), target, is_believed, object };
        match &self.fetch {
            Some(fetch) => fetch.for_each(&fetching, self.range, |target| visit(choice(Some(target)))),
            None => visit(choice(object.map(Target::from))),
        }
    }
}
