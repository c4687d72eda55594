use super::DynAction;
use crate::{Situation, Status, tree::Tree, utility::Chooser};
use greenroom_world::{FactKey, Name};
use std::sync::Arc;

/// What content or an order says to do. All NPCs share it, and each run of it is a [`Task`](super::Task).
#[derive(Clone)]
pub(crate) struct Plan {
    pub body: PlanBody,
    /// A hash of its definition, with its subtrees. A task goes on through a reload or a load only if that is unchanged.
    pub fingerprint: FactKey,
    /// The innermost named tree that it stands in, for the trace.
    pub tree: Option<Name>,
}

#[derive(Clone)]
pub(crate) enum PlanBody {
    Action(Arc<dyn DynAction>),
    Tree(Arc<Tree>),
    Utility(Arc<Chooser>),
}

impl Plan {
    pub fn new(body: PlanBody) -> Self {
        Self { body, fingerprint: FactKey::new(""), tree: None }
    }

    pub fn action(action: Box<dyn DynAction>) -> Self {
        Self::new(PlanBody::Action(action.into()))
    }

    #[inline]
    pub fn can_start(&self, situation: &Situation) -> bool {
        match &self.body {
            PlanBody::Action(action) => action.can_start(situation),
            PlanBody::Tree(tree) => tree.foresee(0, situation) != Status::Failed,
            PlanBody::Utility(_) => true,
        }
    }
}
