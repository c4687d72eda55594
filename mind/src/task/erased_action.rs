//! Actions as trait objects, in boxes that are used again so that starting one doesn't allocate.

use super::action::Action;
use super::context::Context;
use crate::base::{BoxPools, Payload, PayloadError};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::trace::Blocker;
use crate::protocol::{Outcome, Status};
use greenroom_world::Name;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// [`Action`] without a name that is fixed at compile time, which closures and game actions lack.
pub(crate) trait NamedAction: Clone + Send + Sync + 'static {
    fn name(&self) -> Name;
    fn tick(&mut self, npc: &mut Context) -> Status;
    fn save(&self) -> Result<Payload, PayloadError>;
    fn check(&self, _: &Behaviour) -> Result<(), String> {
        Ok(())
    }
    fn can_start(&self, _: &Situation) -> bool {
        true
    }
    fn why_not(&self, _: &Situation) -> Option<Blocker> {
        None
    }
    fn start(&mut self, _: &mut Context) {}
    fn stop(&mut self, _: &mut Context, _: Outcome) {}
    fn is_interruptible(&self) -> bool {
        true
    }
}

/// The object-safe form of [`NamedAction`], with the cloning and pooling that a task needs.
pub(crate) trait DynAction: Any + Send + Sync {
    fn name(&self) -> Name;
    fn check(&self, content: &Behaviour) -> Result<(), String>;
    fn can_start(&self, situation: &Situation) -> bool;
    fn why_not(&self, situation: &Situation) -> Option<Blocker>;
    fn start(&mut self, npc: &mut Context);
    fn tick(&mut self, npc: &mut Context) -> Status;
    fn stop(&mut self, npc: &mut Context, outcome: Outcome);
    /// The action's name and fields, for a save. It is `None` only for an empty box from a pool.
    fn save(&self) -> Option<Result<Payload, PayloadError>>;
    /// Clones the action into a spare box from `pools`, and allocates only if there is none.
    fn copy(&self, pools: &mut BoxPools) -> Box<dyn DynAction>;
    fn clone_box(&self) -> Box<dyn DynAction>;
    /// Puts a clone in `target`, in the same box if that holds an action of its type.
    fn clone_over(&self, target: &mut Box<dyn DynAction>);
    /// Drops the action, and returns its empty box to `pools`.
    fn recycle(self: Box<Self>, pools: &mut BoxPools);
}

/// Boxes an action as a trait object.
pub(crate) fn erase(action: impl NamedAction) -> Box<dyn DynAction> {
    Box::new(Some(action))
}

/// The `Option` lets a box outlive its action: it is `None` only while the box waits in a pool.
impl<P: NamedAction> DynAction for Option<P> {
    fn name(&self) -> Name {
        self.as_ref().map(P::name).unwrap_or_default()
    }

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        match self {
            Some(action) => action.check(content),
            None => Ok(()),
        }
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.as_ref().is_some_and(|action| action.can_start(situation))
    }

    /// A panic is no fault here, because whether anyone asks must not change the game.
    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        catch_unwind(AssertUnwindSafe(|| self.as_ref()?.why_not(situation))).ok()?
    }

    fn start(&mut self, npc: &mut Context) {
        if let Some(action) = self {
            action.start(npc);
            npc.progress.forbids_interruption = !action.is_interruptible();
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let Some(action) = self else { return Status::Failed };
        let status = action.tick(npc);
        npc.progress.forbids_interruption = !action.is_interruptible();
        status
    }

    fn stop(&mut self, npc: &mut Context, outcome: Outcome) {
        if let Some(action) = self {
            action.stop(npc, outcome);
        }
    }

    fn save(&self) -> Option<Result<Payload, PayloadError>> {
        self.as_ref().map(P::save)
    }

    fn copy(&self, pools: &mut BoxPools) -> Box<dyn DynAction> {
        let mut copy: Box<Self> = pools.of::<P>().take().and_then(|spare| spare.downcast().ok()).unwrap_or_default();
        *copy = self.clone();
        copy
    }

    fn clone_box(&self) -> Box<dyn DynAction> {
        Box::new(self.clone())
    }

    fn clone_over(&self, target: &mut Box<dyn DynAction>) {
        match (&mut **target as &mut dyn Any).downcast_mut::<Self>() {
            Some(same) => same.clone_from(self),
            None => *target = self.clone_box(),
        }
    }

    fn recycle(mut self: Box<Self>, pools: &mut BoxPools) {
        drop(self.take());
        pools.of::<P>().give_back(self);
    }
}

impl<A: Action> NamedAction for A {
    fn name(&self) -> Name {
        Name::literal(A::NAME)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        if npc.is_dormant() { self.tick_dormant(npc) } else { Action::tick(self, npc) }
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        // State that can't be read back, such as a NaN, must fail the save and not the load.
        let payload = Payload::new(A::NAME, self)?;
        payload.decode::<A>()?;
        Ok(payload)
    }

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        Action::check(self, content)
    }

    fn can_start(&self, situation: &Situation) -> bool {
        Action::can_start(self, situation)
    }

    fn why_not(&self, situation: &Situation) -> Option<Blocker> {
        Action::why_not(self, situation)
    }

    fn start(&mut self, npc: &mut Context) {
        Action::start(self, npc);
    }

    fn stop(&mut self, npc: &mut Context, outcome: Outcome) {
        Action::stop(self, npc, outcome);
    }

    fn is_interruptible(&self) -> bool {
        Action::is_interruptible(self)
    }
}

/// An action that is a closure, and so has no arguments and no state.
#[derive(Clone)]
pub(crate) struct ClosureAction {
    pub name: Name,
    pub tick: Arc<dyn Fn(&mut Context) -> Status + Send + Sync>,
}

impl NamedAction for ClosureAction {
    fn name(&self) -> Name {
        self.name.clone()
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        (self.tick)(npc)
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        Payload::new(&self.name, &())
    }
}
