//! What content or an order says to do.

use super::brain::Brain;
use super::erased_action::DynAction;
use super::erased_brain::{DynBrain, LoadedBrain};
use crate::definitions::{Behaviour, NamedDefinition};
use crate::eval::{Condition, Situation};
use crate::protocol::trace::Blocker;
use greenroom_world::{FactKey, Name, UnknownName};
use std::any::Any;
use std::fmt;
use std::sync::Arc;

/// A node of content, ready to run: one action, or a [`Brain`] with the plans inside it. All NPCs share it.
#[derive(Clone)]
pub struct Plan {
    pub(super) body: PlanBody,
    /// A hash of its definition with its subtrees, which the tree compiler sets. `FactKey` serves as the type of any hashed
    /// text. A task goes on through a reload or a load only if that is unchanged.
    pub(crate) fingerprint: FactKey,
    /// The innermost named tree that it stands in, for the trace.
    pub(crate) tree: Option<Name>,
    /// For an action that content names, that name with its arguments.
    pub(crate) text: Option<Name>,
}

#[derive(Clone)]
pub(super) enum PlanBody {
    Action(Arc<dyn DynAction>),
    Brain(Arc<dyn DynBrain>),
}

/// The plan of one of the content's `[trees]`.
pub(crate) struct NamedTree(pub Plan);

impl NamedDefinition for NamedTree {
    const NOUN: &str = "tree";
}

/// What an NPC runs when a selector has chosen it for a [`Purpose`](crate::Purpose). It is stored under the purpose's
/// address, such as `alarm/keep_order/confront/shout`.
pub(crate) struct PurposePlan {
    pub plan: Plan,
    /// Whether it gives way to the brain when the NPC sees an enemy, if content says.
    pub yields_to_enemy: Option<bool>,
    /// Whether its node does something about enemies, and whether it names the instigator.
    pub names_enemy: bool,
    pub names_instigator: bool,
    /// What ends the behaviour, and each purpose above it. An NPC looks at these itself once it has left its selectors' zone.
    pub endings: Vec<PurposeEnding>,
}

/// A purpose's `until`, `while` and `timeout`.
#[derive(Clone)]
pub(crate) struct PurposeEnding {
    pub until: Vec<Condition>,
    pub lasts_while: Vec<Condition>,
    /// Seconds.
    pub timeout: f32,
}

impl PurposeEnding {
    /// Whether all of `until` holds, or any of `while` has stopped holding.
    pub fn is_reached(&self, situation: &Situation) -> bool {
        let all_hold = |conditions: &[Condition]| conditions.iter().all(|condition| condition.holds(situation));
        (!self.until.is_empty() && all_hold(&self.until)) || !all_hold(&self.lasts_while)
    }
}

impl NamedDefinition for PurposePlan {
    const NOUN: &str = "purpose";
}

impl Plan {
    pub(crate) fn action(action: Box<dyn DynAction>) -> Self {
        Self::new(PlanBody::Action(action.into()))
    }

    /// A plan that runs a brain. `kind` is the name that the brain's kind was registered with.
    pub(crate) fn brain(brain: impl Brain, kind: Option<Name>) -> Self {
        Self::new(PlanBody::Brain(Arc::new(LoadedBrain { brain, kind })))
    }

    fn new(body: PlanBody) -> Self {
        Self { body, fingerprint: FactKey::new(""), tree: None, text: None }
    }

    /// Whether the plan is worth starting now.
    #[inline]
    pub fn can_start(&self, situation: &Situation) -> bool {
        match &self.body {
            PlanBody::Action(action) => action.can_start(situation),
            PlanBody::Brain(brain) => brain.can_start(situation),
        }
    }

    /// Whether the plan would find something to do now, and so is worth stopping another task for.
    pub fn has_work(&self, situation: &Situation) -> bool {
        match &self.body {
            PlanBody::Action(_) => true,
            PlanBody::Brain(brain) => brain.has_work(situation),
        }
    }

    /// What the inspector calls the plan. A tree is a brain with no caption, because the inspector has a row for each of its nodes.
    pub fn caption(&self) -> Option<Name> {
        match &self.body {
            PlanBody::Action(action) => Some(action.name()),
            PlanBody::Brain(brain) => brain.caption(),
        }
    }

    /// For a plan that is one action, what the action says would stop it.
    pub(crate) fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        if let PlanBody::Action(action) = &self.body { action.why_not(situation) } else { None }
    }

    /// Calls `visit` for this plan and for each that is inside it, at any depth.
    pub(crate) fn for_each_plan(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        if let PlanBody::Brain(brain) = &self.body {
            for plan in brain.plans() {
                plan.for_each_plan(visit);
            }
        }
    }

    /// Calls `visit` for each brain of one kind in the plan, at any depth.
    pub(crate) fn for_each_brain<B: Brain>(&self, visit: &mut dyn FnMut(&B)) {
        let PlanBody::Brain(brain) = &self.body else { return };
        if let Some(loaded) = (&**brain as &dyn Any).downcast_ref::<LoadedBrain<B>>() {
            visit(&loaded.brain);
        }
        for plan in brain.plans() {
            plan.for_each_brain(visit);
        }
    }
}

// A `Behaviour` is all of the loaded content.
impl Behaviour {
    /// The plan of one of the content's `[trees]`. No tree is there yet while content is being loaded.
    ///
    /// # Errors
    /// When there is no such tree.
    pub fn tree(&self, name: &str) -> Result<&Plan, UnknownName> {
        self.find::<NamedTree>(name).map(|tree| &tree.0)
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Plan").field(&self.caption()).finish()
    }
}
