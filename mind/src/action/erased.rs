//! Actions as trait objects, in boxes that are used again so that starting one doesn't allocate.

use super::{Action, Context, Outcome, Spares, Status};
use crate::{Behaviour, Payload, PayloadError, Situation};
use greenroom_world::Name;
use std::{any::Any, sync::Arc};

/// [`Action`] without a name that is fixed at compile time, which closures and game actions lack.
pub(crate) trait Performer: Clone + Send + Sync + 'static {
    fn name(&self) -> Name;
    fn tick(&mut self, npc: &mut Context) -> Status;
    fn save(&self) -> Result<Payload, PayloadError>;
    fn check(&self, _: &Behaviour) -> Result<(), String> {
        Ok(())
    }
    fn can_start(&self, _: &Situation) -> bool {
        true
    }
    fn start(&mut self, _: &mut Context) {}
    fn stop(&mut self, _: &mut Context, _: Outcome) {}
    fn is_interruptible(&self) -> bool {
        true
    }
}

pub(crate) trait DynAction: Any + Send + Sync {
    fn name(&self) -> Name;
    fn check(&self, content: &Behaviour) -> Result<(), String>;
    fn can_start(&self, situation: &Situation) -> bool;
    fn start(&mut self, npc: &mut Context);
    fn tick(&mut self, npc: &mut Context) -> Status;
    fn stop(&mut self, npc: &mut Context, outcome: Outcome);
    fn save(&self) -> Option<Result<Payload, PayloadError>>;
    fn copy(&self, spares: &mut Spares) -> Box<dyn DynAction>;
    fn clone_box(&self) -> Box<dyn DynAction>;
    /// Puts a clone in `target`, in the same box if that holds an action of its type.
    fn clone_over(&self, target: &mut Box<dyn DynAction>);
    /// Drops the action, and keeps its box.
    fn recycle(self: Box<Self>, spares: &mut Spares);
}

pub(crate) fn erase(performer: impl Performer) -> Box<dyn DynAction> {
    Box::new(Some(performer))
}

/// It is `None` only among the spares.
impl<P: Performer> DynAction for Option<P> {
    fn name(&self) -> Name {
        self.as_ref().map(P::name).unwrap_or_default()
    }

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        self.iter().try_for_each(|action| action.check(content))
    }

    fn can_start(&self, situation: &Situation) -> bool {
        self.as_ref().is_some_and(|action| action.can_start(situation))
    }

    fn start(&mut self, npc: &mut Context) {
        if let Some(action) = self {
            action.start(npc);
            npc.progress.shielded = !action.is_interruptible();
        }
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let Some(action) = self else { return Status::Failed };
        let status = action.tick(npc);
        npc.progress.shielded = !action.is_interruptible();
        status
    }

    fn stop(&mut self, npc: &mut Context, outcome: Outcome) {
        self.iter_mut().for_each(|action| action.stop(npc, outcome));
    }

    fn save(&self) -> Option<Result<Payload, PayloadError>> {
        self.as_ref().map(P::save)
    }

    fn copy(&self, spares: &mut Spares) -> Box<dyn DynAction> {
        let mut copy: Box<Self> = spares.of::<P>().take().and_then(|spare| spare.downcast().ok()).unwrap_or_default();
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

    fn recycle(mut self: Box<Self>, spares: &mut Spares) {
        drop(self.take());
        spares.of::<P>().give_back(self);
    }
}

impl<A: Action> Performer for A {
    fn name(&self) -> Name {
        Name::literal(A::NAME)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        Action::tick(self, npc)
    }

    fn save(&self) -> Result<Payload, PayloadError> {
        // State that can't be read back, such as a NaN, must fail the save and not the load.
        Payload::new(A::NAME, self).and_then(|payload| payload.decode::<A>().map(|_| payload))
    }

    fn check(&self, content: &Behaviour) -> Result<(), String> {
        Action::check(self, content)
    }

    fn can_start(&self, situation: &Situation) -> bool {
        Action::can_start(self, situation)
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
pub(crate) struct Verb {
    pub name: Name,
    pub tick: Arc<dyn Fn(&mut Context) -> Status + Send + Sync>,
}

impl Performer for Verb {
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
