//! Runs one task at a time, for whoever is strongest.

use super::{Assignment, Control, Outcome, Plan, Progress, Scope, Task};
use crate::content::Blueprint;
use crate::records::{ControlRecord, HolderRecord};
use crate::{
    Behaviour, Duty, Event, Payload, PayloadError, Reply, Tactic, Target, mind::State, trace::TraceId, turn::Turn,
};
use greenroom_world::Name;
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

/// The rest before a task that ended is started again, so that one which ends at once doesn't spin.
const REST: f64 = 0.2;

#[derive(Default)]
pub(crate) struct Controller {
    task: Option<Task>,
    standing: Standing,
}

greenroom_world::clone_in_place!(Controller { task, standing });

#[derive(Debug, Default)]
struct Standing {
    /// Whose task is running.
    master: Option<Master>,
    /// The running order, as the game gave it.
    order: Option<Box<Payload>>,
    /// The running assignment's tree, behaviour's address or conversation's action. Each may have been replaced already.
    assigned: Option<Name>,
    resting: Option<(Master, f64)>,
    /// The NPC's tactic at the last tick.
    tactic: Option<Tactic>,
    /// The claims to control have been weighed since a task last ended.
    settled: bool,
    /// Why the task has to go though its master stays: its content has changed, or its assignment.
    outdated: Option<Outcome>,
}

greenroom_world::clone_in_place!(Standing { master, order, assigned, resting, tactic, settled, outdated });

#[derive(Clone, Copy, Debug, PartialEq)]
enum Master {
    Order { interruptible: bool },
    Tactic(Tactic),
    Conversation,
    Assignment,
    Purpose,
    Brain,
}

impl Master {
    fn control(self) -> Control {
        match self {
            Self::Order { .. } => Control::Order,
            Self::Tactic(_) => Control::Tactics,
            Self::Conversation => Control::Conversation,
            Self::Assignment => Control::Assignment,
            Self::Purpose => Control::Purpose,
            Self::Brain => Control::Brain,
        }
    }

    fn record(self) -> HolderRecord {
        match self {
            Self::Order { interruptible } => HolderRecord::Order { interruptible },
            Self::Tactic(tactic) => HolderRecord::Tactic(tactic),
            Self::Conversation => HolderRecord::Conversation,
            Self::Assignment => HolderRecord::Assignment,
            Self::Purpose => HolderRecord::Purpose,
            Self::Brain => HolderRecord::Brain,
        }
    }

    fn restore(record: HolderRecord) -> Self {
        match record {
            HolderRecord::Order { interruptible } => Self::Order { interruptible },
            HolderRecord::Tactic(tactic) => Self::Tactic(tactic),
            HolderRecord::Conversation => Self::Conversation,
            HolderRecord::Assignment => Self::Assignment,
            HolderRecord::Purpose => Self::Purpose,
            HolderRecord::Brain => Self::Brain,
        }
    }

    /// What it runs, which for an assignment or a purpose goes by name. An order's plan isn't content, and so isn't found here.
    fn plan(self, name: Option<&Name>, rules: &Behaviour, kind: &Blueprint) -> Option<Plan> {
        match self {
            Self::Order { .. } => None,
            Self::Tactic(tactic) => kind.tactics.play(tactic).map(|play| play.plan.clone()),
            Self::Conversation => rules.plan_talk(name.map(Name::as_str)).ok(),
            Self::Assignment => rules.tree(name?).ok().cloned(),
            Self::Purpose => rules.purposes().get(name?)?.plan.clone(),
            Self::Brain => kind.brain.clone(),
        }
    }
}

/// The strongest claim to control, short of an order.
struct Claim<'a> {
    master: Master,
    name: Option<&'a Name>,
    target: Option<Target>,
    cause: Option<TraceId>,
}

impl<'a> Claim<'a> {
    #[inline]
    fn strongest(state: &'a State) -> Self {
        if let (None, Some(talk)) = (state.tactics.choice, &state.agenda.talk) {
            let (target, cause) = (Some(talk.with.into()), Some(talk.cause));
            return Self { master: Master::Conversation, name: talk.act.as_ref(), target, cause };
        }
        let (master, name, target, cause) = match (state.tactics.choice, &state.agenda.assignment, &state.agenda.duty) {
            (Some((tactic, cause)), ..) => (Master::Tactic(tactic), None, None, Some(cause)),
            (None, Some(it), _) => (Master::Assignment, Some(&it.tree), it.target, it.cause),
            (None, None, Some(Duty(it))) => (Master::Purpose, Some(&it.address), it.roles.target, Some(it.cause)),
            (None, None, None) => (Master::Brain, None, None, None),
        };
        Self { master, name, target, cause }
    }
}

impl Standing {
    fn plan(&self, rules: &Behaviour, kind: &Blueprint) -> Option<Plan> {
        match &self.order {
            Some(order) => rules.plan_order(order).ok(),
            None => self.master?.plan(self.assigned.as_ref(), rules, kind),
        }
    }
}

impl Controller {
    pub fn control(&self) -> Option<Control> {
        self.standing.master.map(Master::control)
    }

    pub fn for_each_action(&self, mut visit: impl FnMut(Name, &Progress)) {
        self.task.iter().for_each(|task| task.for_each_action(&mut visit));
    }

    pub fn outline(&self, sketch: &mut crate::portrait::Sketch) {
        self.task.iter().for_each(|task| task.outline(0, sketch));
    }

    pub fn is_interruptible(&self) -> bool {
        self.standing.master != Some(Master::Order { interruptible: false })
            && !self.task.as_ref().is_some_and(|task| task.progress.shielded)
    }

    pub fn order(&mut self, turn: &mut Turn, state: &mut State, order: &Payload, interruptible: bool, cause: TraceId) {
        // The order starts even if the old action's `stop` panics, so that the game hears how it ends.
        let ended = catch_unwind(AssertUnwindSafe(|| self.end(turn, state, Outcome::Cancelled)));
        // It was checked on arrival.
        if let Ok(plan) = turn.rules.plan_order(order) {
            self.standing.order = Some(Box::new(order.clone()));
            self.standing.master = Some(Master::Order { interruptible });
            Task::start(&mut self.task, &plan, Scope::new(Control::Order, Some(cause)), turn, state);
        }
        if let Err(panic) = ended {
            resume_unwind(panic);
        }
    }

    pub fn cancel_order(&mut self, turn: &mut Turn, state: &mut State) {
        if self.standing.order.is_some() {
            self.end(turn, state, Outcome::Cancelled);
        }
    }

    /// Takes a new assignment, or none, in place of any earlier one.
    pub fn assign(&mut self, turn: &mut Turn, state: &mut State, assignment: Option<Assignment>) {
        state.agenda.report(Control::Assignment, turn, Outcome::Cancelled);
        state.agenda.assignment = assignment.map(Box::new);
        self.replace(Master::Assignment);
    }

    /// Takes a new behaviour, or none, in place of any earlier one. Its selector knows that already.
    pub fn serve(&mut self, state: &mut State, duty: Option<Duty>) {
        state.agenda.duty = duty;
        self.replace(Master::Purpose);
    }

    /// The conversation has begun, ended or changed what it wants.
    pub fn reconsider_talk(&mut self) {
        self.replace(Master::Conversation);
    }

    pub fn has_order(&self) -> bool {
        self.standing.order.is_some()
    }

    fn replace(&mut self, master: Master) {
        self.standing.settled = false;
        if self.standing.master == Some(master) {
            // Like any loser, it first finishes what mustn't be interrupted.
            self.standing.outdated.get_or_insert(Outcome::Cancelled);
        }
    }

    /// Stops the task at its next tick if the content that it runs has changed.
    pub fn review(&mut self, rules: &Behaviour, kind: &Blueprint) {
        let plan = self.standing.plan(rules, kind);
        if self.task.as_ref().is_some_and(|task| plan.is_none_or(|plan| !task.fits(&plan, rules))) {
            (self.standing.outdated, self.standing.settled) = (Some(Outcome::Reloaded), false);
        }
    }

    /// Stops a task that a review found wanting, even during a reflex.
    #[inline]
    pub fn end_if_reloaded(&mut self, turn: &mut Turn, state: &mut State) {
        if self.standing.outdated == Some(Outcome::Reloaded) {
            self.end(turn, state, Outcome::Reloaded);
        }
    }

    /// Has the claims to control weighed again, as after a change of content.
    pub fn unsettle(&mut self) {
        self.standing.settled = false;
    }

    /// Makes deciding due if the tactic has changed, which is the one claim that comes with no mail.
    #[inline]
    pub fn watch_tactics(&mut self, state: &State) {
        let tactic = state.tactics.choice.map(|(tactic, _)| tactic);
        self.standing.settled &= std::mem::replace(&mut self.standing.tactic, tactic) == tactic;
    }

    #[inline]
    pub fn wake_at(&self, state: &State) -> f64 {
        match (&self.task, self.standing.resting) {
            _ if !self.standing.settled || state.agenda.stirred => f64::NEG_INFINITY,
            (Some(task), _) => task.progress.wake_at + state.agenda.lag,
            (None, Some((_, until))) => until,
            (None, None) => f64::INFINITY,
        }
    }

    /// Hands control to the strongest claimant, and ticks its task.
    pub fn decide(&mut self, turn: &mut Turn, state: &mut State) {
        self.standing.resting.take_if(|(_, until)| turn.is_past(*until));

        if self.standing.order.is_none() && self.is_interruptible() {
            self.hand_over(turn, state);
        }
        (self.standing.settled, state.agenda.woken) = (true, std::mem::take(&mut state.agenda.stirred));
        let outcome = self.task.as_mut().and_then(|task| task.tick(turn, state).outcome());

        let Some((outcome, master)) = outcome.zip(self.standing.master) else { return };
        match master {
            Master::Tactic(tactic) => state.tactics.finished(tactic, outcome == Outcome::Succeeded, turn.now()),
            _ if self.standing.outdated.is_none() => {
                state.agenda.report(master.control(), turn, outcome);
            }
            _ => {}
        }
        self.standing.resting = match master {
            Master::Conversation | Master::Assignment => None,
            // The next behaviour is on its way, and the brain shouldn't start something for those few frames.
            Master::Purpose => Some((Master::Brain, turn.now() + 1.5 * REST)),
            _ => Some((master, turn.now() + REST)),
        };
        self.end(turn, state, outcome);
    }

    /// Stops the running task, if there is one.
    pub fn end(&mut self, turn: &mut Turn, state: &mut State, outcome: Outcome) {
        let (was_order, _) = (self.standing.order.take().is_some(), self.standing.assigned.take());
        (self.standing.master, self.standing.settled, self.standing.outdated) = (None, false, None);
        let Some(task) = self.task.take() else { return };
        let stopped = catch_unwind(AssertUnwindSafe(|| task.stop(turn, state, outcome)));
        state.agenda.drop_open_cooldowns();
        // A message handler may have set the NPC walking.
        state.legs.halt();
        state.legs.face(None);
        if was_order {
            turn.emit(Event::OrderEnded { npc: turn.me.id, outcome });
        }
        if let Err(panic) = stopped {
            resume_unwind(panic);
        }
    }

    pub fn record(&self) -> Result<ControlRecord, PayloadError> {
        let Standing { master, order, assigned, resting, tactic, settled, outdated } = self.standing.clone();
        Ok(ControlRecord {
            holder: master.map(Master::record),
            task: self.task.as_ref().map(Task::record).transpose()?,
            order: order.map(|order| *order),
            plan: assigned,
            resting: resting.map(|(master, until)| (master.record(), until)),
            tactic,
            settled,
            outdated,
        })
    }

    pub fn restore(record: ControlRecord, rules: &Behaviour, kind: &Blueprint, misfits: &mut Vec<String>) -> Self {
        let standing = Standing {
            master: record.holder.map(Master::restore),
            order: record.order.map(Box::new),
            assigned: record.plan,
            resting: record.resting.map(|(holder, until)| (Master::restore(holder), until)),
            tactic: record.tactic,
            settled: record.settled,
            outdated: record.outdated,
        };
        let plan = standing.plan(rules, kind);
        let task = record.task.map(|task| Task::restore(task, plan.as_ref(), rules, misfits));
        let (was, mut controller) = (standing.outdated, Self { task, standing });
        controller.review(rules, kind);
        if controller.standing.outdated != was && misfits.is_empty() {
            misfits.push("was doing something that has changed, so it chooses afresh".to_owned());
        }
        controller
    }

    /// Whether the running task is for someone who can't wait for an NPC that leaves.
    pub fn serves_another(&self) -> bool {
        matches!(self.standing.master, Some(Master::Conversation | Master::Assignment | Master::Purpose))
    }

    pub fn suspend(&mut self, turn: &mut Turn, state: &mut State, on_panic: fn(&mut Turn, &(dyn Any + Send))) {
        self.task.iter_mut().for_each(|task| task.suspend(turn, state, on_panic));
    }

    /// A copy with a stand-in for each running action, which can only be stopped. It calls none of the game's code.
    pub fn without_task(&self) -> Self {
        Self { task: self.task.as_ref().map(Task::stand_in), standing: self.standing.clone() }
    }

    pub fn forget_order(&mut self) {
        self.standing.order = None;
    }

    pub fn start_again(&mut self, turn: &mut Turn, state: &mut State) {
        self.task.iter_mut().for_each(|task| task.start_again(turn, state));
    }

    fn hand_over(&mut self, turn: &mut Turn, state: &mut State) {
        let Claim { master, name, target, cause } = Claim::strongest(state);
        if self.standing.master == Some(master) && self.standing.outdated.is_none() {
            return;
        }
        let (name, scope) = (name.cloned(), Scope { target, ..Scope::new(master.control(), cause) });
        self.end(turn, state, Outcome::Cancelled);
        match master.plan(name.as_ref(), turn.rules, turn.kind) {
            _ if self.standing.resting.is_some_and(|(resting, _)| resting == master) => {}
            Some(plan) => {
                (self.standing.master, self.standing.assigned) = (Some(master), name);
                if let (Master::Conversation, Some(talk)) = (master, &state.agenda.talk) {
                    talk.reply(turn, Reply::Attending(turn.kind.persona.as_ref().map(|(name, _)| name.clone())));
                }
                Task::start(&mut self.task, &plan, scope, turn, state);
            }
            None => state.agenda.report(master.control(), turn, Outcome::Reloaded),
        }
    }
}
