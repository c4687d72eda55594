//! One run of a plan. Actions start, tick and stop only here, which is how each gets exactly one `stop`.

use super::brain_view::TaskOutline;
use super::children::{ChildSlot, Children};
use super::context::Context;
use super::erased_action::{DynAction, erase};
use super::erased_brain::{BrainRun, DynBrain};
use super::lost_action::LostAction;
use super::plan::{Plan, PlanBody};
use crate::base::{Payload, PayloadError, address_range};
use crate::definitions::Behaviour;
use crate::protocol::trace::{Detail, Failure};
use crate::protocol::{Event, Outcome, Status, Turn};
use crate::records::{ANY_FINGERPRINT, SlotRecord, TaskRecord, WorkRecord};
use crate::state::{NpcState, Progress, Scope};
use greenroom_world::internal::clone_in_place;
use greenroom_world::{FactKey, Name};
use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

/// One NPC's run of a [`Plan`]: a running action, or a running brain with the tasks that it has started.
pub(crate) struct Task {
    pub progress: Progress,
    /// The fingerprint of the plan that the task was started from, which shows whether a reload has changed that plan.
    fingerprint: FactKey,
    /// The hash of the action's name, which the heartbeat shows while the action's code runs. Other tasks hold their fingerprint
    /// here.
    key: FactKey,
    work: Work,
}

clone_in_place!(Task { progress, fingerprint, key, work });

/// A fingerprint that matches no plan, for a task that can't go on and must be stopped.
const NO_FINGERPRINT: FactKey = FactKey::new("lost");

/// What a task runs.
enum Work {
    Action(Box<dyn DynAction>),
    Brain(Box<dyn BrainRun>),
    /// The actions of a saved task whose content has changed. They wait only to be stopped.
    Remnant(Vec<Task>),
}

impl Clone for Work {
    fn clone(&self) -> Self {
        match self {
            Self::Action(action) => Self::Action(action.clone_box()),
            Self::Brain(run) => Self::Brain(run.clone_box()),
            Self::Remnant(tasks) => Self::Remnant(tasks.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Action(action), Self::Action(source)) => source.clone_over(action),
            (Self::Brain(run), Self::Brain(source)) => source.clone_over(run),
            (work, source) => *work = source.clone(),
        }
    }
}

impl Task {
    /// Starts a run of `plan`. The task is put in `place` first, so that it is stopped even if starting panics.
    pub fn start<'a>(
        place: &'a mut Option<Self>,
        plan: &Plan,
        scope: Scope,
        turn: &mut Turn,
        state: &mut NpcState,
    ) -> &'a mut Self {
        let pools = &mut turn.out.pools;
        let task_state = &mut state.task_state;
        let work = match &plan.body {
            PlanBody::Action(prototype) => Work::Action(prototype.copy(pools)),
            PlanBody::Brain(brain) => Work::Brain(brain.clone().start(pools)),
        };
        let progress = Progress::new(task_state.next_serial(), scope, task_state.now(turn));
        let task = place.insert(Self::new(progress, plan.fingerprint, work));
        task.start_action(plan.tree.as_ref(), turn, state);
        task
    }

    /// Stops each action under this task, but keeps the actions and the place in the tree, for an NPC that is taken out.
    /// `on_panic` is given each panic in an action's `stop`.
    pub fn suspend(&mut self, turn: &mut Turn, state: &mut NpcState, on_panic: fn(&mut Turn, &(dyn Any + Send))) {
        if let Work::Action(action) = &mut self.work {
            turn.out.heartbeat.set_running_action(Some(self.key));
            let npc = &mut Context { turn: turn.reborrow(), state, progress: &mut self.progress };
            let stopped = catch_unwind(AssertUnwindSafe(|| action.stop(npc, Outcome::Despawned)));
            report_end(action.name(), npc, Outcome::Despawned, None);
            turn.out.heartbeat.set_running_action(None);
            if let Err(panic) = stopped {
                on_panic(turn, &*panic);
            }
        }
        self.for_each_child(&mut |task| task.suspend(turn, state, on_panic));
    }

    /// Starts the actions again that were [suspended](Self::suspend).
    pub fn start_again(&mut self, turn: &mut Turn, state: &mut NpcState) {
        if let Work::Remnant(tasks) = &mut self.work {
            tasks.clear();
        }
        self.start_action(None, turn, state);
        self.for_each_child(&mut |task| task.start_again(turn, state));
    }

    /// Makes a placeholder that has only the names of this task's actions, so that their ends are still reported and what they hold
    /// is freed.
    pub fn stand_in(&self) -> Self {
        let mut tasks = Vec::new();
        self.for_each_action(&mut |name, progress| {
            let lost = LostAction(Payload::from_json(name, serde_json::Value::Null));
            tasks.push(Self::new(*progress, NO_FINGERPRINT, Work::Action(erase(lost))));
        });
        Self::new(self.progress, NO_FINGERPRINT, Work::Remnant(tasks))
    }

    /// The addresses at which the task's brain or action is kept.
    #[inline]
    pub fn memory(&self) -> std::ops::Range<usize> {
        match &self.work {
            Work::Action(action) => address_range(&**action),
            Work::Brain(run) => address_range(&**run),
            Work::Remnant(_) => 0..0,
        }
    }

    #[inline]
    pub fn first_child(&self) -> Option<&Self> {
        if let Work::Brain(run) = &self.work { run.children().task(0) } else { None }
    }

    pub(super) fn brain_run(&self) -> Option<&dyn BrainRun> {
        if let Work::Brain(run) = &self.work { Some(&**run) } else { None }
    }

    fn for_each_child(&mut self, visit: &mut dyn FnMut(&mut Self)) {
        match &mut self.work {
            Work::Action(_) => {}
            Work::Brain(run) => run.children_mut().tasks_mut().for_each(visit),
            Work::Remnant(tasks) => tasks.iter_mut().for_each(visit),
        }
    }

    fn new(progress: Progress, fingerprint: FactKey, work: Work) -> Self {
        let key = if let Work::Action(action) = &work { FactKey::new(&action.name()) } else { fingerprint };
        Self { progress, fingerprint, key, work }
    }

    /// Reports and starts the task's own action. It does nothing if the task runs a brain.
    fn start_action(&mut self, tree: Option<&Name>, turn: &mut Turn, state: &mut NpcState) {
        let Work::Action(action) = &mut self.work else { return };
        let Scope { control, target, cause, .. } = self.progress.scope;
        self.progress.scope.cause = Some(turn.trace(cause, target.and_then(|target| target.entity()), |names| {
            Detail::ActionStarted { npc: names.me(), action: action.name(), control, tree: tree.cloned() }
        }));
        turn.emit(Event::ActionStarted { npc: turn.me.id, action: action.name(), control });
        turn.out.heartbeat.set_running_action(Some(self.key));
        action.start(&mut Context { turn: turn.reborrow(), state, progress: &mut self.progress });
        turn.out.heartbeat.set_running_action(None);
    }

    /// Ticks the action or the brain, unless the task is asleep and nothing has woken the NPC.
    #[inline]
    pub fn tick(&mut self, turn: &mut Turn, state: &mut NpcState) -> Status {
        if !state.task_state.woken && !state.task_state.is_past(turn, self.progress.wake_at) {
            return Status::Running;
        }
        let now = state.task_state.now(turn);
        self.progress.wake_at = now;
        let npc = &mut Context { turn: turn.reborrow(), state, progress: &mut self.progress };
        let status = match &mut self.work {
            Work::Action(action) => {
                npc.turn.out.heartbeat.set_running_action(Some(self.key));
                let status = action.tick(npc);
                npc.turn.out.heartbeat.set_running_action(None);
                status
            }
            Work::Brain(run) => run.tick(npc),
            Work::Remnant(_) => Status::Failed,
        };
        self.progress.ticked_at = now;
        self.progress.has_ticked = true;
        status
    }

    /// Stops the task and everything that runs under it.
    pub fn stop(self, turn: &mut Turn, state: &mut NpcState, outcome: Outcome) {
        let Self { mut progress, work, key, .. } = self;
        match work {
            Work::Action(action) => {
                turn.out.heartbeat.set_running_action(Some(key));
                stop_action(action, Context { turn: turn.reborrow(), state, progress: &mut progress }, outcome);
                turn.out.heartbeat.set_running_action(None);
            }
            Work::Brain(run) => {
                stop_brain(run, Context { turn: turn.reborrow(), state, progress: &mut progress }, outcome)
            }
            Work::Remnant(tasks) => stop_all(tasks.into_iter(), turn, state, outcome),
        }
    }

    /// Whether the task is a run of `plan` as that is now, and the plans of all its child tasks are unchanged too.
    pub fn fits(&self, plan: &Plan, content: &Behaviour) -> bool {
        if self.fingerprint != plan.fingerprint {
            return false;
        }
        match &self.work {
            Work::Action(_) => true,
            Work::Brain(run) => run.children().0.iter().all(|slot| {
                let Some(task) = &slot.task else { return true };
                run.plan(slot.number, content).is_some_and(|plan| task.fits(plan, content))
            }),
            Work::Remnant(_) => false,
        }
    }

    /// Calls `visit` for each action that is running under this task.
    pub fn for_each_action(&self, visit: &mut dyn FnMut(Name, &Progress)) {
        match &self.work {
            Work::Action(action) => visit(action.name(), &self.progress),
            Work::Brain(run) => {
                for task in run.children().tasks() {
                    task.for_each_action(visit);
                }
            }
            Work::Remnant(tasks) => {
                for task in tasks {
                    task.for_each_action(visit);
                }
            }
        }
    }

    /// Adds the task's own row to the inspector's outline, and the rows of all that runs under it.
    pub fn outline(&self, depth: u16, outline: &mut TaskOutline) {
        let caption = match &self.work {
            Work::Action(action) => Some(action.name()),
            Work::Brain(run) => run.brain().caption(),
            Work::Remnant(_) => None,
        };
        match caption {
            Some(caption) => {
                outline.running(depth, caption);
                self.outline_within(depth.saturating_add(1), outline);
            }
            None => self.outline_within(depth, outline),
        }
    }

    /// Adds only the rows of what runs under the task, for a tree's leaf, which has its own row already.
    pub fn outline_within(&self, depth: u16, outline: &mut TaskOutline) {
        match &self.work {
            Work::Action(_) => {}
            Work::Brain(run) => run.describe(&self.progress, depth, outline),
            Work::Remnant(tasks) => {
                for task in tasks {
                    task.outline(depth, outline);
                }
            }
        }
    }

    /// The task and its children as a save holds them. It fails if some state has no JSON form.
    pub fn record(&self) -> Result<TaskRecord, PayloadError> {
        let work = match &self.work {
            Work::Action(action) => {
                action.save().transpose()?.map_or(WorkRecord::Remnant(Vec::new()), WorkRecord::Action)
            }
            Work::Brain(run) => run.record()?,
            Work::Remnant(tasks) => WorkRecord::Remnant(tasks.iter().map(Self::record).collect::<Result<_, _>>()?),
        };
        Ok(TaskRecord { progress: self.progress.record(), fingerprint: self.fingerprint, work })
    }

    /// Makes a task from its saved record, and adds to `problems` each action that can't be made again. If `plan` is gone or has
    /// changed, the task doesn't [fit](Self::fits), and can only be stopped.
    pub fn restore(record: TaskRecord, plan: Option<&Plan>, content: &Behaviour, problems: &mut Vec<String>) -> Self {
        let TaskRecord { progress, mut fingerprint, work } = record;
        if let Some(plan) = plan.filter(|_| fingerprint == ANY_FINGERPRINT) {
            fingerprint = plan.fingerprint;
        }
        let work = match (work, plan.filter(|plan| plan.fingerprint == fingerprint).map(|plan| &plan.body)) {
            (WorkRecord::Action(payload), _) => {
                Work::Action(content.actions().make(&payload).unwrap_or_else(|error| {
                    problems.push(format!("can't go on with `{}`: {error}", payload.kind()));
                    fingerprint = NO_FINGERPRINT;
                    erase(LostAction(payload))
                }))
            }
            (record, Some(PlanBody::Brain(brain))) => restore_brain(record, brain, content, problems),
            (record, _) => restore_remnant(record.into_slots(), content, problems),
        };
        Self::new(Progress::restore(progress), fingerprint, work)
    }
}

/// Stops every one of the tasks, even if some panic. The first panic then goes on.
pub(crate) fn stop_all(tasks: impl Iterator<Item = Task>, turn: &mut Turn, state: &mut NpcState, outcome: Outcome) {
    let mut result = Ok(());
    for task in tasks {
        let stopped = catch_unwind(AssertUnwindSafe(|| task.stop(turn, state, outcome)));
        result = result.and(stopped);
    }
    if let Err(panic) = result {
        resume_unwind(panic);
    }
}

/// Stops and drops an action, and reports its end even if one of those panics. The first panic then goes on.
fn stop_action(mut action: Box<dyn DynAction>, mut npc: Context, outcome: Outcome) {
    let name = action.name();
    let reason = if npc.turn.out.tracing { failure_reason(&*action, &npc, outcome) } else { None };
    // The stop and the drop are caught separately, because an action dropped while its `stop` unwinds could abort the process.
    let stopped = catch_unwind(AssertUnwindSafe(|| action.stop(&mut npc, outcome)));
    let dropped = catch_unwind(AssertUnwindSafe(|| action.recycle(&mut npc.turn.out.pools)));
    report_end(name, &mut npc, outcome, reason);
    if let Err(panic) = stopped.and(dropped) {
        resume_unwind(panic);
    }
}

/// Why an action has failed, if it has and that can be told.
#[cold]
fn failure_reason(action: &dyn DynAction, npc: &Context, outcome: Outcome) -> Option<String> {
    match outcome {
        Outcome::Failed => {
            let notes = npc.turn.me.notes.as_ref().filter(|notes| notes.mover == npc.progress.scope.cause);
            let blocked = notes.and_then(|notes| notes.blocked.clone());
            blocked.or_else(|| Some(action.why_not(&npc.situation())?.text))
        }
        _ => None,
    }
}

/// Gives up all that a stopped action held, and tells the game and the trace.
fn report_end(action: Name, npc: &mut Context, outcome: Outcome, reason: Option<String>) {
    npc.release_resources();
    let Scope { cause, control, .. } = npc.progress.scope;
    let turn = &mut npc.turn;
    let time = turn.now();
    let failure = (outcome == Outcome::Failed && turn.out.tracing).then(|| Failure {
        action: action.clone(),
        time,
        reason: reason.clone().unwrap_or_else(|| "it gave no reason".to_owned()),
    });
    let record = turn.trace(cause, None, |names| Detail::ActionEnded {
        npc: names.me(),
        action: action.clone(),
        outcome,
        reason,
    });
    if let Some(notes) = turn.notes() {
        notes.note_end(record, &action, failure);
    }
    turn.emit(Event::ActionEnded { npc: turn.me.id, action, control, outcome });
}

/// Restores a brain from its record, or makes a remnant if the record doesn't fit the brain.
fn restore_brain(
    record: WorkRecord,
    brain: &Arc<dyn DynBrain>,
    content: &Behaviour,
    problems: &mut Vec<String>,
) -> Work {
    let run = brain.clone().restore(&record);
    let slots = record.into_slots();
    let Some(mut run) = run.filter(|_| slots.len() == brain.slots()) else {
        return restore_remnant(slots, content, problems);
    };
    let children = slots.into_iter().map(|(number, task)| ChildSlot {
        number,
        task: task.map(|task| Task::restore(task, run.plan(number, content), content, problems)),
    });
    *run.children_mut() = Children(children.collect());
    Work::Brain(run)
}

/// Restores the children of a brain that can't go on, so that they can be stopped.
fn restore_remnant(slots: Vec<SlotRecord>, content: &Behaviour, problems: &mut Vec<String>) -> Work {
    let tasks = slots.into_iter().filter_map(|(_, task)| task);
    Work::Remnant(tasks.map(|task| Task::restore(task, None, content, problems)).collect())
}

/// Stops a brain and then its children, even if some of them panic. The first panic then goes on.
fn stop_brain(mut run: Box<dyn BrainRun>, mut npc: Context, outcome: Outcome) {
    let stopped = catch_unwind(AssertUnwindSafe(|| run.stop(&mut npc, outcome)));
    let children = run.children_mut().take_tasks();
    let children_stopped = catch_unwind(AssertUnwindSafe(|| stop_all(children, &mut npc.turn, npc.state, outcome)));
    npc.release_resources();
    run.recycle(&mut npc.turn.out.pools);
    if let Err(panic) = stopped.and(children_stopped) {
        resume_unwind(panic);
    }
}
