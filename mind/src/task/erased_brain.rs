//! Brains as trait objects, so that a task can run one of any kind.

use super::brain::{Brain, BrainState};
use super::brain_context::BrainContext;
use super::brain_view::{BrainView, TaskOutline};
use super::children::Children;
use super::context::Context;
use super::inquiry::{Findings, Inquiry};
use super::plan::Plan;
use crate::base::{BoxPools, PayloadError};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::protocol::{Outcome, Status};
use crate::records::WorkRecord;
use crate::state::{Progress, Scope};
use greenroom_world::Name;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// A [`Brain`] of any kind, as a plan holds it.
pub(crate) trait DynBrain: Any + Send + Sync {
    fn can_start(&self, situation: &Situation) -> bool;
    fn has_work(&self, situation: &Situation) -> bool;
    fn plans(&self) -> &[Plan];
    fn slots(&self) -> usize;
    fn caption(&self) -> Option<Name>;
    /// Explains a brain that isn't running.
    fn explain(&self, inquiry: &mut Inquiry);
    /// Begins a run, in a spare box if there is one.
    fn start(self: Arc<Self>, pools: &mut BoxPools) -> Box<dyn BrainRun>;
    /// A run with a saved state, and no children yet. `None` if the state doesn't fit the brain.
    fn restore(self: Arc<Self>, record: &WorkRecord) -> Option<Box<dyn BrainRun>>;
}

/// One NPC's run of a brain of any kind.
pub(crate) trait BrainRun: Any + Send + Sync {
    fn brain(&self) -> &dyn DynBrain;
    fn children(&self) -> &Children;
    fn children_mut(&mut self) -> &mut Children;
    /// The plan that a child with this number is a run of.
    fn plan<'a>(&'a self, number: u16, content: &'a Behaviour) -> Option<&'a Plan>;
    fn tick(&mut self, npc: &mut Context) -> Status;
    /// Tells the brain that it is stopped. Its children are left to the caller.
    fn stop(&mut self, npc: &mut Context, outcome: Outcome);
    fn describe(&self, progress: &Progress, depth: u16, outline: &mut TaskOutline);
    fn explain(&self, findings: &mut Findings, scope: Scope);
    fn record(&self) -> Result<WorkRecord, PayloadError>;
    fn clone_box(&self) -> Box<dyn BrainRun>;
    /// Puts a clone in `target`, in the same box if that holds a run of the same kind.
    fn clone_over(&self, target: &mut Box<dyn BrainRun>);
    /// Gives its box back to be used again.
    fn recycle(self: Box<Self>, pools: &mut BoxPools);
}

/// A brain, with the name that its kind was registered with.
pub(super) struct LoadedBrain<B> {
    pub brain: B,
    pub kind: Option<Name>,
}

struct Run<B: Brain> {
    loaded: Arc<LoadedBrain<B>>,
    state: B::State,
    children: Children,
}

impl<B: Brain> DynBrain for LoadedBrain<B> {
    fn can_start(&self, situation: &Situation) -> bool {
        self.brain.can_start(situation)
    }

    fn has_work(&self, situation: &Situation) -> bool {
        self.brain.has_work(situation)
    }

    fn plans(&self) -> &[Plan] {
        self.brain.plans()
    }

    fn slots(&self) -> usize {
        self.brain.slots()
    }

    fn caption(&self) -> Option<Name> {
        self.brain.caption().or_else(|| self.kind.clone())
    }

    fn explain(&self, inquiry: &mut Inquiry) {
        self.brain.explain(None, inquiry);
    }

    fn start(self: Arc<Self>, pools: &mut BoxPools) -> Box<dyn BrainRun> {
        let spare = pools.of::<Run<B>>().take().and_then(|spare| spare.downcast::<Run<B>>().ok());
        let mut run = match spare {
            Some(mut run) => {
                run.loaded = self;
                run
            }
            None => Box::new(Run { loaded: self, state: B::State::default(), children: Children::default() }),
        };
        run.children.reset(run.loaded.brain.slots());
        run.loaded.brain.start(&mut run.state);
        run
    }

    fn restore(self: Arc<Self>, record: &WorkRecord) -> Option<Box<dyn BrainRun>> {
        let state = B::State::restore(record)?;
        let is_accepted = catch_unwind(AssertUnwindSafe(|| self.brain.accepts(&state))).unwrap_or(false);
        if !is_accepted {
            return None;
        }
        Some(Box::new(Run { loaded: self, state, children: Children::default() }))
    }
}

impl<B: Brain> BrainRun for Run<B> {
    fn brain(&self) -> &dyn DynBrain {
        &*self.loaded
    }

    fn children(&self) -> &Children {
        &self.children
    }

    fn children_mut(&mut self) -> &mut Children {
        &mut self.children
    }

    fn plan<'a>(&'a self, number: u16, content: &'a Behaviour) -> Option<&'a Plan> {
        self.loaded.brain.plan(number.into(), &self.state, content)
    }

    fn tick(&mut self, npc: &mut Context) -> Status {
        let brain = &self.loaded.brain;
        let was_interruptible = !std::mem::take(&mut npc.progress.forbids_interruption);
        let context = &mut BrainContext { npc, children: &mut self.children, plans: brain.plans(), was_interruptible };
        let status = brain.tick(&mut self.state, context);
        for child in self.children.tasks() {
            npc.progress.wake_at = npc.progress.wake_at.min(child.progress.wake_at);
            npc.progress.forbids_interruption |= child.progress.forbids_interruption;
        }
        status
    }

    fn stop(&mut self, npc: &mut Context, outcome: Outcome) {
        let brain = &self.loaded.brain;
        let was_interruptible = !npc.progress.forbids_interruption;
        let context = &mut BrainContext { npc, children: &mut self.children, plans: brain.plans(), was_interruptible };
        brain.stop(&mut self.state, context, outcome);
    }

    fn describe(&self, progress: &Progress, depth: u16, outline: &mut TaskOutline) {
        self.loaded.brain.describe(&self.state, &mut BrainView { outline, children: &self.children, progress, depth });
    }

    fn explain(&self, findings: &mut Findings, scope: Scope) {
        self.loaded.brain.explain(Some(&self.state), &mut Inquiry { findings, children: Some(&self.children), scope });
    }

    fn record(&self) -> Result<WorkRecord, PayloadError> {
        self.state.record(self.children.record()?).map_err(|error| match (error, &self.loaded.kind) {
            (PayloadError::Invalid { cause, .. }, Some(kind)) => {
                PayloadError::Invalid { kind: format!("the state of the brain {kind}").into(), cause }
            }
            (error, _) => error,
        })
    }

    fn clone_box(&self) -> Box<dyn BrainRun> {
        Box::new(Self { loaded: self.loaded.clone(), state: self.state.clone(), children: self.children.clone() })
    }

    fn clone_over(&self, target: &mut Box<dyn BrainRun>) {
        match (&mut **target as &mut dyn Any).downcast_mut::<Self>() {
            Some(same) => {
                same.loaded.clone_from(&self.loaded);
                same.state.clone_from(&self.state);
                same.children.clone_from(&self.children);
            }
            None => *target = self.clone_box(),
        }
    }

    fn recycle(mut self: Box<Self>, pools: &mut BoxPools) {
        // `clone_from` keeps the room that the state has allocated, for the next run.
        self.state.clone_from(&B::State::default());
        pools.of::<Self>().give_back(self);
    }
}
