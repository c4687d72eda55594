//! One run of a plan. Actions start, tick and stop only here, which is how each gets exactly one `stop`.

use super::plan::{Plan, PlanBody};
use super::{Context, DynAction, Outcome, Progress, Scope, Status, erase, lost::Lost};
use crate::records::{TaskRecord, WorkRecord};
use crate::tree::TreeRun;
use crate::utility::UtilityRun;
use crate::{Behaviour, Event, Payload, PayloadError, mind::State, portrait::Sketch, trace::Detail, turn::Turn};
use greenroom_world::{FactKey, Name};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

pub(crate) struct Task {
    pub progress: Progress,
    fingerprint: FactKey,
    /// Of its action's name, for the beacon.
    key: FactKey,
    work: Work,
}

greenroom_world::clone_in_place!(Task { progress, fingerprint, key, work });

/// No plan's.
const NO_FINGERPRINT: FactKey = FactKey::new("lost");

enum Work {
    Action(Box<dyn DynAction>),
    Tree(Box<TreeRun>),
    Utility(Box<UtilityRun>),
    /// The actions of a saved task whose content has changed. They wait only to be stopped.
    Remnant(Vec<Task>),
}

impl Clone for Work {
    fn clone(&self) -> Self {
        match self {
            Self::Action(action) => Self::Action(action.clone_box()),
            Self::Tree(tree) => Self::Tree(tree.clone()),
            Self::Utility(utility) => Self::Utility(utility.clone()),
            Self::Remnant(tasks) => Self::Remnant(tasks.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Action(action), Self::Action(source)) => source.clone_over(action),
            (Self::Tree(tree), Self::Tree(source)) => tree.clone_from(source),
            (Self::Utility(utility), Self::Utility(source)) => utility.clone_from(source),
            (work, source) => *work = source.clone(),
        }
    }
}

impl Task {
    /// The task goes into its `place` before it starts, so that it is stopped even if starting panics.
    pub fn start<'a>(
        place: &'a mut Option<Self>,
        plan: &Plan,
        scope: Scope,
        turn: &mut Turn,
        state: &mut State,
    ) -> &'a mut Self {
        let (spares, agenda) = (&mut turn.out.spares, &mut state.agenda);
        let work = match &plan.body {
            PlanBody::Action(prototype) => Work::Action(prototype.copy(spares)),
            PlanBody::Tree(tree) => Work::Tree(TreeRun::new(tree, spares.trees.take())),
            PlanBody::Utility(chooser) => Work::Utility(UtilityRun::new(chooser, spares.utilities.take())),
        };
        let progress = Progress::new(agenda.next_serial(), scope, agenda.now(turn));
        let task = place.insert(Self::new(progress, plan.fingerprint, work));
        task.start_action(plan.tree.as_ref(), turn, state);
        task
    }

    /// Stops each action under it, but keeps them and the place in the tree, for an NPC that is taken out.
    /// `on_panic` is given each panic in an action's `stop`.
    pub fn suspend(&mut self, turn: &mut Turn, state: &mut State, on_panic: fn(&mut Turn, &(dyn Any + Send))) {
        if let Work::Action(action) = &mut self.work {
            turn.out.beacon.show_action(Some(self.key));
            let npc = &mut Context { turn: turn.reborrow(), state, progress: &mut self.progress };
            let stopped = catch_unwind(AssertUnwindSafe(|| action.stop(npc, Outcome::Despawned)));
            announce_end(action.name(), npc, Outcome::Despawned);
            turn.out.beacon.show_action(None);
            if let Err(panic) = stopped {
                on_panic(turn, &*panic);
            }
        }
        self.for_each_child(&mut |task| task.suspend(turn, state, on_panic));
    }

    /// Starts the actions again that were [suspended](Self::suspend).
    pub fn start_again(&mut self, turn: &mut Turn, state: &mut State) {
        if let Work::Remnant(tasks) = &mut self.work {
            tasks.clear();
        }
        self.start_action(None, turn, state);
        self.for_each_child(&mut |task| task.start_again(turn, state));
    }

    /// A task that has only the names of this one's actions, so that their ends are reported and what they hold is freed.
    pub fn stand_in(&self) -> Self {
        let mut tasks = Vec::new();
        self.for_each_action(&mut |name, progress| {
            let lost = Lost(Payload::from_json(name, serde_json::Value::Null));
            tasks.push(Self::new(*progress, NO_FINGERPRINT, Work::Action(erase(lost))));
        });
        Self::new(self.progress, NO_FINGERPRINT, Work::Remnant(tasks))
    }

    fn for_each_child(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        match &mut self.work {
            Work::Action(_) => {}
            Work::Tree(tree) => tree.tasks_mut().for_each(visit),
            Work::Utility(utility) => utility.task_mut().into_iter().for_each(visit),
            Work::Remnant(tasks) => tasks.iter_mut().for_each(visit),
        }
    }

    fn new(progress: Progress, fingerprint: FactKey, work: Work) -> Self {
        let key = if let Work::Action(action) = &work { FactKey::new(&action.name()) } else { fingerprint };
        Self { progress, fingerprint, key, work }
    }

    fn start_action(&mut self, tree: Option<&Name>, turn: &mut Turn, state: &mut State) {
        let (Work::Action(action), Scope { control, target, cause, .. }) = (&mut self.work, self.progress.scope) else {
            return;
        };
        self.progress.scope.cause = Some(turn.note(cause, target.and_then(|it| it.entity()), |names| {
            Detail::ActionStarted { npc: names.me(), action: action.name(), control, tree: tree.cloned() }
        }));
        turn.emit(Event::ActionStarted { npc: turn.me.id, action: action.name(), control });
        turn.out.beacon.show_action(Some(self.key));
        action.start(&mut Context { turn: turn.reborrow(), state, progress: &mut self.progress });
        turn.out.beacon.show_action(None);
    }

    #[inline]
    pub fn tick(&mut self, turn: &mut Turn, state: &mut State) -> Status {
        if !state.agenda.woken && !state.agenda.is_past(turn, self.progress.wake_at) {
            return Status::Running;
        }
        let now = state.agenda.now(turn);
        self.progress.wake_at = now;
        let npc = &mut Context { turn: turn.reborrow(), state, progress: &mut self.progress };
        let status = match &mut self.work {
            Work::Action(action) => {
                npc.turn.out.beacon.show_action(Some(self.key));
                let status = action.tick(npc);
                npc.turn.out.beacon.show_action(None);
                status
            }
            Work::Tree(tree) => tree.tick(npc),
            Work::Utility(utility) => utility.tick(npc),
            Work::Remnant(_) => Status::Failed,
        };
        (self.progress.ticked_at, self.progress.has_ticked) = (now, true);
        status
    }

    pub fn stop(self, turn: &mut Turn, state: &mut State, outcome: Outcome) {
        let Self { mut progress, work, key, .. } = self;
        match work {
            Work::Action(action) => {
                turn.out.beacon.show_action(Some(key));
                stop_action(action, Context { turn: turn.reborrow(), state, progress: &mut progress }, outcome);
                turn.out.beacon.show_action(None);
            }
            Work::Tree(mut tree) => {
                tree.stop(turn, state, outcome);
                turn.out.spares.trees.give_back(tree);
            }
            Work::Utility(mut utility) => {
                utility.stop(turn, state, outcome);
                turn.out.spares.utilities.give_back(utility);
            }
            Work::Remnant(tasks) => stop_all(tasks.into_iter(), turn, state, outcome),
        }
    }

    /// Whether it is a run of `plan` as that is now, with all that it has chosen unchanged too.
    pub fn fits(&self, plan: &Plan, rules: &Behaviour) -> bool {
        self.fingerprint == plan.fingerprint
            && match &self.work {
                Work::Action(_) => true,
                Work::Tree(tree) => tree.fits(rules),
                Work::Utility(utility) => utility.fits(rules),
                Work::Remnant(_) => false,
            }
    }

    /// Calls `visit` for each action that is running under it.
    pub fn for_each_action(&self, visit: &mut dyn FnMut(Name, &Progress)) {
        match &self.work {
            Work::Action(action) => visit(action.name(), &self.progress),
            Work::Tree(tree) => tree.tasks().for_each(|task| task.for_each_action(visit)),
            Work::Utility(utility) => utility.task().iter().for_each(|task| task.for_each_action(visit)),
            Work::Remnant(tasks) => tasks.iter().for_each(|task| task.for_each_action(visit)),
        }
    }

    pub fn outline(&self, depth: u16, sketch: &mut Sketch) {
        match &self.work {
            Work::Action(action) => sketch.running(depth, action.name()),
            Work::Utility(utility) => sketch.running(depth, utility.caption()),
            Work::Tree(_) | Work::Remnant(_) => return self.outline_within(depth, sketch),
        }
        self.outline_within(depth + 1, sketch);
    }

    /// For a leaf, which has its own row already.
    pub fn outline_within(&self, depth: u16, sketch: &mut Sketch) {
        match &self.work {
            Work::Action(_) => {}
            Work::Tree(tree) => tree.outline(&self.progress, depth, sketch),
            Work::Utility(utility) => utility.outline(&self.progress.scope, depth, sketch),
            Work::Remnant(tasks) => tasks.iter().for_each(|task| task.outline(depth, sketch)),
        }
    }

    pub fn record(&self) -> Result<TaskRecord, PayloadError> {
        let work = match &self.work {
            Work::Action(action) => {
                action.save().transpose()?.map_or(WorkRecord::Remnant(Vec::new()), WorkRecord::Action)
            }
            Work::Tree(tree) => WorkRecord::Tree(tree.record()?),
            Work::Utility(utility) => WorkRecord::Utility(Box::new(utility.record()?)),
            Work::Remnant(tasks) => WorkRecord::Remnant(tasks.iter().map(Self::record).collect::<Result<_, _>>()?),
        };
        Ok(TaskRecord { progress: self.progress.record(), fingerprint: self.fingerprint, work })
    }

    /// If `plan` is gone or has changed, the task doesn't [fit](Self::fits), and can only be stopped.
    pub fn restore(record: TaskRecord, plan: Option<&Plan>, rules: &Behaviour, misfits: &mut Vec<String>) -> Self {
        let TaskRecord { progress, mut fingerprint, work } = record;
        let work = match (work, plan.filter(|plan| plan.fingerprint == fingerprint).map(|plan| &plan.body)) {
            (WorkRecord::Action(payload), _) => {
                Work::Action(rules.registry().make_action(&payload).unwrap_or_else(|error| {
                    misfits.push(format!("can't go on with `{}`: {error}", payload.kind()));
                    fingerprint = NO_FINGERPRINT;
                    erase(Lost(payload))
                }))
            }
            (WorkRecord::Tree(record), Some(PlanBody::Tree(tree))) if tree.has_shape_of(&record) => {
                Work::Tree(TreeRun::restore(record, tree, rules, misfits))
            }
            (WorkRecord::Utility(record), Some(PlanBody::Utility(chooser))) => {
                Work::Utility(UtilityRun::restore(*record, chooser, rules, misfits))
            }
            (other, _) => {
                let tasks = other.into_tasks().into_iter();
                Work::Remnant(tasks.map(|task| Self::restore(task, None, rules, misfits)).collect())
            }
        };
        Self::new(Progress::restore(progress), fingerprint, work)
    }
}

/// Stops every one of the tasks, even if some panic. The first panic then goes on.
pub(crate) fn stop_all(tasks: impl Iterator<Item = Task>, turn: &mut Turn, state: &mut State, outcome: Outcome) {
    let stop = |task: Task| catch_unwind(AssertUnwindSafe(|| task.stop(turn, state, outcome)));
    if let Err(panic) = tasks.map(stop).fold(Ok(()), Result::and) {
        resume_unwind(panic);
    }
}

fn stop_action(mut action: Box<dyn DynAction>, mut npc: Context, outcome: Outcome) {
    let name = action.name();
    // Caught apart, because an action dropped while its `stop` unwinds could abort the process.
    let stopped = catch_unwind(AssertUnwindSafe(|| action.stop(&mut npc, outcome)));
    let dropped = catch_unwind(AssertUnwindSafe(|| action.recycle(&mut npc.turn.out.spares)));
    announce_end(name, &mut npc, outcome);
    if let Err(panic) = stopped.and(dropped) {
        resume_unwind(panic);
    }
}

/// Gives up all that a stopped action held, and tells the game and the trace.
fn announce_end(action: Name, npc: &mut Context, outcome: Outcome) {
    npc.let_go();
    let (Scope { cause, control, .. }, turn) = (npc.progress.scope, &mut npc.turn);
    turn.note(cause, None, |names| Detail::ActionEnded { npc: names.me(), action: action.clone(), outcome });
    turn.emit(Event::ActionEnded { npc: turn.me.id, action, control, outcome });
}
