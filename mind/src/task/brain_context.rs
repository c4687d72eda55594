//! What a brain can do in its tick.

use super::children::Children;
use super::context::Context;
use super::plan::Plan;
use super::running::{Task, stop_all};
use crate::base::Target;
use crate::eval::{Condition, Situation};
use crate::protocol::{Outcome, Status};
use crate::state::Scope;
use greenroom_world::FactKey;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// The NPC, as a [`Brain`](super::Brain) sees it: a [`Context`] that can also run child tasks.
///
/// # Panics
/// A method that takes a slot panics if that isn't below [`Brain::slots`](super::Brain::slots). The NPC then has a [fault](crate::Event::Fault).
pub struct BrainContext<'a, 'b> {
    pub(super) npc: &'b mut Context<'a>,
    pub(super) children: &'b mut Children,
    pub(super) plans: &'b [Plan],
    pub(super) was_interruptible: bool,
}

impl BrainContext<'_, '_> {
    /// Starts the plan with this `number` in a slot. A child that is running there is cancelled first.
    ///
    /// # Panics
    /// When [`Brain::plans`](super::Brain::plans) has no such plan.
    pub fn start_child(&mut self, slot: usize, number: usize) {
        self.start_child_in(slot, number, self.scope());
    }

    /// Like [`start_child`](Self::start_child), with a scope of its own, such as one with another target.
    ///
    /// # Panics
    /// When [`Brain::plans`](super::Brain::plans) has no such plan.
    pub fn start_child_in(&mut self, slot: usize, number: usize, scope: Scope) {
        let plans = self.plans;
        assert!(number < plans.len(), "a brain started plan {number}, but `Brain::plans` has {}", plans.len());
        self.start_plan(slot, number, &plans[number], scope);
    }

    /// Starts a plan that isn't in [`Brain::plans`](super::Brain::plans). A save holds only `number`, so
    /// [`Brain::plan`](super::Brain::plan) must give the same plan for it.
    ///
    /// # Panics
    /// When `number` is over 65,535.
    pub fn start_plan(&mut self, slot: usize, number: usize, plan: &Plan, scope: Scope) {
        let slots = self.children.0.len();
        assert!(slot < slots, "a brain started a child in slot {slot}, but `Brain::slots` is {slots}");
        self.stop_child(slot, Outcome::Cancelled);
        let slot = &mut self.children.0[slot];
        slot.number = number.try_into().expect("a brain has at most 65,536 plans");
        Task::start(&mut slot.task, plan, scope, &mut self.npc.turn, self.npc.state);
    }

    /// Ticks the child in a slot, and stops it if it has ended. An empty slot fails.
    #[inline]
    pub fn tick_child(&mut self, slot: usize) -> Status {
        let status = self.poll_child(slot);
        if let Some(outcome) = status.outcome() {
            self.stop_child(slot, outcome);
        }
        status
    }

    /// Like [`tick_child`](Self::tick_child), for a brain that ends when its child does. A child that has ended stays in
    /// its slot, and is stopped with the brain.
    #[inline]
    pub fn poll_child(&mut self, slot: usize) -> Status {
        match &mut self.children.0[slot].task {
            Some(task) => task.tick(&mut self.npc.turn, self.npc.state),
            None => Status::Failed,
        }
    }

    /// Stops the child in a slot, if there is one.
    #[inline]
    pub fn stop_child(&mut self, slot: usize, outcome: Outcome) {
        if let Some(task) = self.children.0[slot].task.take() {
            task.stop(&mut self.npc.turn, self.npc.state, outcome);
        }
    }

    /// Stops the children in a range of slots. Each is stopped even if an earlier one panics.
    pub fn stop_children(&mut self, slots: std::ops::Range<usize>, outcome: Outcome) {
        let tasks = self.children.0[slots].iter_mut().filter_map(|slot| slot.task.take());
        stop_all(tasks, &mut self.npc.turn, self.npc.state, outcome);
    }

    /// The number of the plan that is running in a slot.
    pub fn running_child(&self, slot: usize) -> Option<usize> {
        let slot = &self.children.0[slot];
        slot.task.as_ref().map(|_| slot.number.into())
    }

    /// Whether the child in a slot allows being stopped for another. A brain should leave it running while this is `false`.
    #[inline]
    pub fn is_child_interruptible(&self, slot: usize) -> bool {
        self.children.0[slot].task.as_ref().is_none_or(|task| !task.progress.forbids_interruption)
    }

    /// Whether the brain and all of its children allowed interruption at the end of the last tick.
    pub fn was_interruptible(&self) -> bool {
        self.was_interruptible
    }

    /// Keeps everything but an order, a time-out, a reload or death from ending the brain before its next tick.
    pub fn forbid_interruption(&mut self) {
        self.npc.progress.forbids_interruption = true;
    }

    /// Whether this is the first tick of this run of the brain.
    pub fn is_first_tick(&self) -> bool {
        !self.npc.progress.has_ticked
    }

    /// What the brain was started for. Its children inherit this.
    pub fn scope(&self) -> Scope {
        self.npc.progress.scope
    }

    /// The NPC as a condition would see it in a scope.
    #[inline]
    pub fn situation_in(&self, scope: &Scope) -> Situation<'_> {
        Situation::new(&self.npc.turn, self.npc.state, Some(scope))
    }

    /// Tests a condition. If it holds because of something that the NPC perceived, `scope` takes that as its cause, and
    /// the trace then explains by it the children that are started in that scope.
    #[inline]
    pub fn test(&self, condition: &Condition, scope: &mut Scope) -> bool {
        let situation = self.situation_in(scope);
        let holds = condition.holds(&situation);
        if holds && let Some(cause) = condition.cause(&situation) {
            scope.cause = Some(cause);
        }
        holds
    }

    /// The time on the clock of the NPC's tasks, which stands still during a reflex. Seconds.
    #[inline]
    pub fn time(&self) -> f64 {
        self.npc.now()
    }

    /// When the NPC next looks about. A brain that watches conditions needn't wake before that [time](Self::time).
    #[inline]
    pub fn next_look(&self) -> f64 {
        self.npc.next_check()
    }

    /// Like [`Context::sleep`], until a [time](Self::time). The brain is still ticked whenever one of its children is due.
    #[inline]
    pub fn sleep_until(&mut self, time: f64) {
        self.npc.progress.wake_at = time;
    }

    /// Starts a cooldown, which outlasts the brain. Each `key` has one for each target, and one for no target.
    /// The key is any name, needs no declaration, and is shared by all of the NPC's brains.
    pub fn start_cooldown(&mut self, key: FactKey, target: Option<Target>, seconds: f32) {
        self.npc.state.task_state.start_cooldown(&self.npc.turn, key, target, seconds);
    }

    /// The [time](Self::time) at which a cooldown ends. For one that was never started, that is long ago.
    pub fn cooldown_end(&self, key: FactKey, target: Option<Target>) -> f64 {
        self.npc.state.task_state.cooldown_end(key, target)
    }

    /// A number that changes whenever the NPC starts a task.
    pub(crate) fn last_task(&self) -> u32 {
        self.npc.state.task_state.serial
    }
}

impl<'a> Deref for BrainContext<'a, '_> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        self.npc
    }
}

impl DerefMut for BrainContext<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.npc
    }
}

impl fmt::Debug for BrainContext<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BrainContext").field("npc", &self.npc.id()).finish_non_exhaustive()
    }
}
