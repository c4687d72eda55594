//! The running task, and handing control from one holder to the next.

use super::holder::{Holder, trace_control_taken};
use crate::actions::Sleep;
use crate::base::{Payload, Target, TraceId};
use crate::definitions::Behaviour;
use crate::npc::archetype::Archetype;
use crate::protocol::{ActivePurpose, Control, DialogueReply, Event, Outcome, Tactic, Turn};
use crate::records::AttentionRecord;
use crate::state::{Assignment, NpcState, Progress, Scope};
use crate::task::{Action, Plan, Task, TaskOutline};
use greenroom_world::internal::clone_in_place;
use greenroom_world::{BodyKind, Name, Wakefulness};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The rest before a task that ended is started again, so that one which ends at once doesn't spin. Seconds.
const RESTART_DELAY: f64 = 0.2;

/// An NPC's running task, and who it runs for.
#[derive(Default)]
pub(crate) struct Arbiter {
    pub(super) task: Option<Task>,
    pub(super) control: ControlState,
}

clone_in_place!(Arbiter { task, control });

#[derive(Debug, Default)]
pub(super) struct ControlState {
    /// Whose task is running.
    pub holder: Option<Holder>,
    /// The running order, as the game gave it.
    pub order: Option<Box<Payload>>,
    /// The name of what is running: an assignment's tree, a behaviour's address or a conversation's action. It is kept
    /// here because the NPC's state may hold a newer one already.
    pub assigned: Option<Name>,
    /// A holder whose task may not start before the given time.
    pub resting: Option<(Holder, f64)>,
    /// The NPC's tactic at the last tick.
    pub tactic: Option<Tactic>,
    /// Whether the claims to control have been weighed since a task last ended or a claim changed.
    pub settled: bool,
    /// Why the task has to end though its holder keeps control: its content has changed, or its assignment.
    pub outdated: Option<Outcome>,
    pub attention: AttentionRecord,
}

clone_in_place!(ControlState { holder, order, assigned, resting, tactic, settled, outdated, attention });

/// The strongest claim to control, short of an order.
struct ControlClaim<'a> {
    holder: Holder,
    name: Option<&'a Name>,
    target: Option<Target>,
    cause: Option<TraceId>,
}

impl<'a> ControlClaim<'a> {
    #[inline]
    fn strongest(turn: &Turn, state: &'a NpcState, control: &ControlState) -> Self {
        let claims = &state.task_state;
        // An escape goes on past the danger's edge.
        if control.attention.is_in_danger || control.holder == Some(Holder::Escape) {
            let cause = state.locomotion.dangers.around(turn).and_then(|danger| danger.cause);
            Self { holder: Holder::Escape, name: None, target: None, cause }
        } else if let Some((tactic, cause)) = state.threat_response.choice {
            Self { holder: Holder::Tactic(tactic), name: None, target: None, cause: Some(cause) }
        } else if let Some(talk) = &claims.talk {
            Self {
                holder: Holder::Conversation,
                name: talk.act.as_ref(),
                target: Some(talk.facing.filter(|_| talk.act.is_none()).unwrap_or(talk.with).into()),
                cause: Some(talk.cause),
            }
        } else if let Some(assignment) = &claims.assignment {
            Self {
                holder: Holder::Assignment,
                name: Some(&assignment.tree),
                target: assignment.target,
                cause: assignment.cause,
            }
        } else if let Some(purpose) = claims.purpose.as_ref().filter(|_| !control.attention.purpose_waits) {
            Self {
                holder: Holder::Purpose,
                name: Some(&purpose.address),
                target: purpose.roles.target,
                cause: Some(purpose.cause),
            }
        } else {
            Self { holder: Holder::Brain, name: None, target: None, cause: None }
        }
    }
}

impl ControlState {
    pub fn plan(&self, content: &Behaviour, archetype: &Archetype) -> Option<Plan> {
        match &self.order {
            Some(order) => content.plan_order(order).ok(),
            None => self.holder?.plan(self.assigned.as_ref(), content, archetype),
        }
    }
}

impl Arbiter {
    pub fn control(&self) -> Option<Control> {
        self.control.holder.map(Holder::control)
    }

    pub fn for_each_action(&self, mut visit: impl FnMut(Name, &Progress)) {
        if let Some(task) = &self.task {
            task.for_each_action(&mut visit);
        }
    }

    /// The addresses at which the running brain or action is kept.
    #[inline]
    pub fn task_memory(&self) -> std::ops::Range<usize> {
        self.task.as_ref().map_or(0..0, Task::memory)
    }

    /// The same for the first thing that runs under that brain.
    #[inline]
    pub fn child_memory(&self) -> std::ops::Range<usize> {
        self.task.as_ref().and_then(Task::first_child).map_or(0..0, Task::memory)
    }

    pub fn outline(&self, outline: &mut TaskOutline) {
        if let Some(task) = &self.task {
            task.outline(0, outline);
        }
    }

    pub fn is_interruptible(&self) -> bool {
        self.control.holder != Some(Holder::Order { interruptible: false })
            && !self.task.as_ref().is_some_and(|task| task.progress.forbids_interruption)
    }

    /// Cancels the running task, and starts an order in its place.
    pub fn order(
        &mut self,
        turn: &mut Turn,
        state: &mut NpcState,
        order: &Payload,
        interruptible: bool,
        cause: TraceId,
    ) {
        // The order starts even if the old action's `stop` panics, so that the game hears how it ends.
        let ended = catch_unwind(AssertUnwindSafe(|| self.end(turn, state, Outcome::Cancelled)));
        // The order was checked on arrival, so it has a plan.
        if let Ok(plan) = turn.content.plan_order(order) {
            self.control.order = Some(Box::new(order.clone()));
            self.control.holder = Some(Holder::Order { interruptible });
            Task::start(&mut self.task, &plan, Scope::new(Control::Order, Some(cause)), turn, state);
        }
        if let Err(panic) = ended {
            resume_unwind(panic);
        }
    }

    pub fn cancel_order(&mut self, turn: &mut Turn, state: &mut NpcState) {
        if self.control.order.is_some() {
            self.end(turn, state, Outcome::Cancelled);
        }
    }

    /// Takes a new assignment, or none, in place of any earlier one.
    pub fn assign(&mut self, turn: &mut Turn, state: &mut NpcState, assignment: Option<Assignment>) {
        state.task_state.report(Control::Assignment, turn, Outcome::Cancelled);
        state.task_state.assignment = assignment.map(Box::new);
        self.replace(Holder::Assignment);
    }

    /// Takes a new behaviour, or none, in place of any earlier one. Its selector knows that already.
    pub fn set_purpose(&mut self, state: &mut NpcState, purpose: Option<Box<ActivePurpose>>) {
        state.task_state.purpose = purpose;
        self.replace(Holder::Purpose);
    }

    /// Takes a new behaviour. The first under an event starts only after the NPC's reaction time.
    pub fn start_purpose(&mut self, turn: &Turn, state: &mut NpcState, purpose: Box<ActivePurpose>) {
        let event = &mut self.control.attention.event;
        if turn.body.kind != BodyKind::Controller && event.is_none_or(|(last, _)| last != purpose.event) {
            let delay = state.perception.draw_reaction_time(&state.settings.perception);
            *event = Some((purpose.event, turn.now() + f64::from(delay)));
        }
        self.set_purpose(state, Some(purpose));
    }

    /// Whether the NPC is unconscious, or is asleep other than by its own `sleep` action.
    #[inline]
    pub fn should_be_inert(&self, turn: &Turn) -> bool {
        match turn.wakefulness() {
            Wakefulness::Awake => false,
            Wakefulness::Asleep => {
                let mut has_chosen_to = false;
                self.for_each_action(|name, _| has_chosen_to |= name == Sleep::NAME);
                !has_chosen_to
            }
            _ => true,
        }
    }

    /// Whether the claims to control have yet to be weighed.
    pub fn is_unsettled(&self) -> bool {
        !self.control.settled
    }

    pub fn is_inert(&self) -> bool {
        self.control.attention.is_inert
    }

    /// Ends all that the NPC is doing or has been asked to do, and starts nothing until it is [watched](Self::watch) again.
    pub fn make_inert(&mut self, turn: &mut Turn, state: &mut NpcState) {
        self.control.attention.is_inert = true;
        state.task_state.report(Control::Assignment, turn, Outcome::Failed);
        state.task_state.report(Control::Purpose, turn, Outcome::Failed);
        if self.task.is_some() {
            self.end(turn, state, Outcome::Cancelled);
        }
    }

    /// Notes that the conversation has begun, ended or changed what it wants.
    pub fn reconsider_talk(&mut self) {
        self.replace(Holder::Conversation);
    }

    pub fn has_order(&self) -> bool {
        self.control.order.is_some()
    }

    /// Notes that a holder's claim has changed, which outdates its task if that is running.
    fn replace(&mut self, holder: Holder) {
        self.control.settled = false;
        if self.control.holder == Some(holder) {
            // Like any task that loses control, this one first finishes what mustn't be interrupted.
            self.control.outdated.get_or_insert(Outcome::Cancelled);
        }
    }

    /// Stops the task at its next tick if the content that it runs has changed.
    pub fn review(&mut self, content: &Behaviour, archetype: &Archetype) {
        let plan = self.control.plan(content, archetype);
        if self.task.as_ref().is_some_and(|task| plan.is_none_or(|plan| !task.fits(&plan, content))) {
            self.control.outdated = Some(Outcome::Reloaded);
            self.control.settled = false;
        }
    }

    /// Stops a task that [`review`](Self::review) found to have changed, even during a reflex.
    #[inline]
    pub fn end_if_reloaded(&mut self, turn: &mut Turn, state: &mut NpcState) {
        if self.control.outdated == Some(Outcome::Reloaded) {
            self.end(turn, state, Outcome::Reloaded);
        }
    }

    /// Has the claims to control weighed again, as after a change of content.
    pub fn reconsider(&mut self) {
        self.control.settled = false;
    }

    /// Makes deciding due if any of the claims that come with no mail has changed.
    #[inline]
    pub fn watch(&mut self, turn: &Turn, state: &NpcState, archetype: &Archetype) {
        let before = self.control.attention;
        self.control.attention.update(turn, state, archetype);
        let tactic = state.threat_response.choice.map(|(tactic, _)| tactic);
        if self.control.tactic != tactic || self.control.attention != before {
            self.control.tactic = tactic;
            self.control.settled = false;
        }
    }

    /// The time from which the NPC has deciding to do, and its detail level allows that.
    #[inline]
    pub fn think_at(&self, state: &NpcState) -> f64 {
        self.wake_at(state).max(state.schedule.next_thought)
    }

    #[inline]
    fn wake_at(&self, state: &NpcState) -> f64 {
        match (&self.task, self.control.resting) {
            _ if self.is_inert() => f64::INFINITY,
            _ if !self.control.settled || state.task_state.must_wake => f64::NEG_INFINITY,
            (Some(task), _) => task.progress.wake_at + state.task_state.lag,
            (None, Some((_, until))) => until,
            (None, None) => f64::INFINITY,
        }
    }

    /// Hands control to the strongest claimant, and ticks its task.
    #[inline]
    pub fn decide(&mut self, turn: &mut Turn, state: &mut NpcState, archetype: &Archetype) {
        self.control.resting.take_if(|(_, until)| turn.is_past(*until));

        if self.control.order.is_none() && self.is_interruptible() && !self.runs_strongest_claim(turn, state) {
            self.hand_over(turn, state, archetype);
        }
        self.control.settled = true;
        state.task_state.woken = std::mem::take(&mut state.task_state.must_wake);
        let outcome = self.task.as_mut().and_then(|task| task.tick(turn, state).outcome());

        let Some((outcome, holder)) = outcome.zip(self.control.holder) else { return };
        match holder {
            Holder::Tactic(tactic) => state.threat_response.finished(tactic, outcome == Outcome::Succeeded, turn.now()),
            _ if self.control.outdated.is_none() => {
                state.task_state.report(holder.control(), turn, outcome);
            }
            _ => {}
        }
        self.control.resting = match holder {
            Holder::Conversation | Holder::Assignment => None,
            // The next behaviour is on its way, and the brain shouldn't start something for those few frames.
            Holder::Purpose => Some((Holder::Brain, turn.now() + 1.5 * RESTART_DELAY)),
            _ => Some((holder, turn.now() + RESTART_DELAY)),
        };
        self.end(turn, state, outcome);
    }

    /// Stops the running task, if there is one.
    pub fn end(&mut self, turn: &mut Turn, state: &mut NpcState, outcome: Outcome) {
        let was_order = self.control.order.take().is_some();
        self.control.assigned = None;
        if let Some((holder, notes)) = self.control.holder.take().zip(turn.notes()) {
            notes.last_task = Some((holder.control(), outcome));
        }
        self.control.settled = false;
        self.control.outdated = None;
        let Some(task) = self.task.take() else { return };
        let stopped = catch_unwind(AssertUnwindSafe(|| task.stop(turn, state, outcome)));
        state.task_state.drop_open_cooldowns();
        // A message handler may have set the NPC walking.
        state.locomotion.halt();
        state.locomotion.face(None);
        if was_order {
            turn.emit(Event::OrderEnded { npc: turn.me.id, outcome });
        }
        if let Err(panic) = stopped {
            resume_unwind(panic);
        }
    }

    /// Whether the running task is for someone who can't wait for an NPC that leaves.
    pub fn serves_another(&self) -> bool {
        matches!(self.control.holder, Some(Holder::Conversation | Holder::Assignment | Holder::Purpose))
    }

    /// Stops the running actions but keeps the task, for an NPC that is taken out of the stage.
    pub fn suspend(&mut self, turn: &mut Turn, state: &mut NpcState, on_panic: fn(&mut Turn, &(dyn Any + Send))) {
        if let Some(task) = &mut self.task {
            task.suspend(turn, state, on_panic);
        }
    }

    /// A copy with a stand-in for each running action, which can only be stopped. It calls none of the game's code.
    pub fn without_task(&self) -> Self {
        Self { task: self.task.as_ref().map(Task::stand_in), control: self.control.clone() }
    }

    /// Drops the order, so that the game isn't told when its task ends.
    pub fn forget_order(&mut self) {
        self.control.order = None;
    }

    /// Restarts the actions that [`suspend`](Self::suspend) stopped.
    pub fn start_again(&mut self, turn: &mut Turn, state: &mut NpcState) {
        if let Some(task) = &mut self.task {
            task.start_again(turn, state);
        }
    }

    #[inline]
    fn runs_strongest_claim(&self, turn: &Turn, state: &NpcState) -> bool {
        let strongest = ControlClaim::strongest(turn, state, &self.control).holder;
        self.control.holder == Some(strongest) && self.control.outdated.is_none()
    }

    /// Ends the running task and starts that of the strongest claim.
    #[inline(never)]
    fn hand_over(&mut self, turn: &mut Turn, state: &mut NpcState, archetype: &Archetype) {
        let ControlClaim { holder, name, target, cause } = ControlClaim::strongest(turn, state, &self.control);
        let name = name.cloned();
        self.end(turn, state, Outcome::Cancelled);
        match holder.plan(name.as_ref(), turn.content, archetype) {
            _ if self.control.resting.is_some_and(|(resting, _)| resting == holder) => {}
            Some(plan) => {
                self.control.holder = Some(holder);
                self.control.assigned = name;
                let cause = cause.unwrap_or_else(|| trace_control_taken(holder, turn, state, archetype));
                let scope = Scope { target, ..Scope::new(holder.control(), Some(cause)) };
                if let (Holder::Conversation, Some(talk)) = (holder, &state.task_state.talk) {
                    let persona = archetype.settings.persona.as_ref().map(|persona| persona.name.clone());
                    talk.reply(turn, DialogueReply::Attending(persona));
                }
                Task::start(&mut self.task, &plan, scope, turn, state);
            }
            None => state.task_state.report(holder.control(), turn, Outcome::Reloaded),
        }
    }
}
