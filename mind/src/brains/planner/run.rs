//! The planner as a [`Brain`]: it picks a goal, searches for a plan, and carries the plan out.

use super::brain::PlannerBrain;
use super::choice::Choice;
use super::definition::{GoalTemplate, StepTemplate};
use super::grounding::ground;
use super::problem::Problem;
use super::search::{Progress, Search};
use crate::base::{TIME_EPSILON, Target, TraceId, periods_passed};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::objects::{ClaimSet, SetStatus};
use crate::protocol::trace::Detail;
use crate::protocol::{Addition, NodeStatus, Outcome, PlanStepInfo, Status};
use crate::state::Scope;
use crate::task::{Brain, BrainContext, BrainView, Inquiry, Plan};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// The slot that a step runs in.
const SLOT: usize = 0;
/// How long a goal with no plan, or a step that has failed, is left out for its target. Seconds.
const RETRY_AFTER: f32 = 3.0;
/// How long a goal that has had no plan is tried out before it interrupts anything. Seconds.
const DOUBT_FOR: f32 = 3600.0;
/// The share of each `RETRY_AFTER` in which it is, which is long enough for one of the NPC's looks.
const TRIAL_SHARE: f64 = 0.04;
/// How much planning the NPCs of one lane may do in a frame. A unit is one step that is tried from one state.
const WORK_A_FRAME: usize = 1500;
/// The units that it takes to set up a search, for each of its steps and for the rest.
const WORK_TO_BEGIN: [usize; 2] = [40, 300];

/// What one NPC is after, and how.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct PlannerState {
    goal: Option<Choice>,
    search: Option<Box<OpenSearch>>,
    /// The plan's steps, and how many of them are done.
    steps: Vec<Choice>,
    done: usize,
    /// Whether the steps lead to the goal. If not, one may still run while the NPC plans again.
    is_planned: bool,
    /// The trace record of the plan.
    cause: Option<TraceId>,
    /// When the goals and the plan are next checked.
    next_check: f64,
}

/// A search that takes more than a frame. A save holds only how far it has come, and it is run that far again.
#[derive(Clone, Serialize, Deserialize)]
struct OpenSearch {
    problem: Problem,
    /// What each of the problem's steps stands for.
    choices: Vec<Choice>,
    expanded: usize,
    #[serde(skip)]
    search: Option<Search>,
}

impl Brain for PlannerBrain {
    type State = PlannerState;

    fn tick(&self, state: &mut PlannerState, npc: &mut BrainContext) -> Status {
        // The step comes first, so that one which has just ended counts, even if the game has taken its target away.
        let was_busy = npc.running_child(SLOT).is_some();
        if was_busy && let Some(status) = state.tick_step(npc) {
            return status;
        }
        // An NPC that has to wait for its turn to search does nothing else meanwhile.
        if !state.is_planned && npc.turn.out.planning_work >= WORK_A_FRAME {
            return Status::Running;
        }
        let is_due = npc.time() + TIME_EPSILON >= state.next_check;
        if npc.is_child_interruptible(SLOT) {
            if (state.goal.is_none() || is_due)
                && let Some(status) = self.reconsider(state, npc)
            {
                return status;
            }
            if !state.is_planned {
                self.search(state, npc);
            }
        }
        if state.is_planned
            && npc.running_child(SLOT).is_none()
            && let Some(status) = state.start_step(npc)
        {
            return status;
        }
        if npc.running_child(SLOT).is_some() {
            let wake_at = if state.is_planned { state.next_check } else { npc.time() };
            npc.sleep_until(if npc.is_child_interruptible(SLOT) { wake_at } else { f64::INFINITY });
        }
        Status::Running
    }

    fn plan<'a>(&'a self, _: usize, state: &PlannerState, content: &'a Behaviour) -> Option<&'a Plan> {
        Some(&state.steps.get(state.done)?.step(content)?.plan)
    }

    fn has_work(&self, situation: &Situation) -> bool {
        self.best_goal(situation, None, |goal, template| self.may_have_plan(goal, template, situation)).is_some()
    }

    fn accepts(&self, state: &PlannerState) -> bool {
        let is_sound = |open: &OpenSearch| open.problem.is_sound() && open.choices.len() == open.problem.steps.len();
        state.done <= state.steps.len() && state.search.as_deref().is_none_or(is_sound)
    }

    fn caption(&self) -> Option<Name> {
        let planners: Vec<&str> = self.planners.iter().map(Name::as_str).collect();
        Some(format!("plan: {}", planners.join(", ")).into())
    }

    /// Shows the goal, and each step of its plan.
    fn describe(&self, state: &PlannerState, view: &mut BrainView) {
        let Some(goal) = &state.goal else { return };
        let world = view.situation().world();
        view.row(0, format!("goal: {}", goal.label(world)), NodeStatus::Running);
        if let Some(open) = &state.search {
            view.row(1, format!("searching, after {} states", open.expanded), NodeStatus::Running);
        }
        let situation = view.situation();
        let place = |step: &Choice| step.target.and_then(|_| step.situation(&situation).target_position());
        view.outline
            .plan
            .extend(state.steps[state.done..].iter().map(|step| PlanStepInfo(step.name.clone(), place(step))));
        for (number, step) in state.steps.iter().enumerate() {
            if number == state.done {
                view.row(1, step.label(world), NodeStatus::Running);
                view.child(2, SLOT);
            } else {
                view.row(
                    1,
                    step.label(world),
                    if number < state.done { NodeStatus::Succeeded } else { NodeStatus::Idle },
                );
            }
        }
    }

    fn explain(&self, state: Option<&PlannerState>, inquiry: &mut Inquiry) {
        let goal = state.and_then(|state| state.goal.as_ref());
        let steps = state.map_or(&[][..], |state| &state.steps[state.done..]);
        self.explain_goals(goal, inquiry);
        self.explain_steps(goal, steps, SLOT, inquiry);
    }
}

impl PlannerBrain {
    /// Changes over to a better goal, and drops a plan that would no longer work. Returns how the brain ends, if it does.
    fn reconsider(&self, state: &mut PlannerState, npc: &mut BrainContext) -> Option<Status> {
        // The jitter keeps NPCs that were spawned together from all checking in one frame.
        state.next_check = npc.time() + f64::from(self.every * npc.rng().between(0.75, 1.25));
        let situation = npc.situation();
        let is_met = |goal: &Choice| goal.goal(npc.content()).is_some_and(|it| it.is_met(&goal.situation(&situation)));
        if state.goal.as_ref().is_some_and(is_met) {
            return Some(Status::Succeeded);
        }
        let Some(best) = self.best_goal(&situation, state.goal.as_ref(), |_, _| true) else {
            return Some(Status::Failed);
        };
        if state.goal.as_ref() != Some(&best) {
            state.goal = Some(best);
            state.is_planned = false;
            state.search = None;
        } else if state.is_planned {
            state.is_planned = state.would_work(&situation);
        }
        None
    }

    /// Does this frame's share of the search.
    fn search(&self, state: &mut PlannerState, npc: &mut BrainContext) {
        let Some(goal) = state.goal.clone().filter(|_| npc.turn.out.planning_work < WORK_A_FRAME) else { return };
        let mut open = match state.search.take() {
            Some(open) => open,
            None => {
                let choices = self.steps_on_offer(&goal, &npc.situation());
                let problem = ground(&goal, &choices, &npc.situation()).unwrap_or_default();
                npc.turn.out.planning_work += choices.len() * WORK_TO_BEGIN[0] + WORK_TO_BEGIN[1];
                Box::new(OpenSearch { problem, choices, expanded: 0, search: None })
            }
        };
        let (steps, result): (Vec<Choice>, _) = match open.advance(self.max_states, &mut npc.turn.out.planning_work) {
            Progress::Searching => {
                state.search = Some(open);
                return;
            }
            Progress::Found(steps, cost) => {
                (steps.into_iter().map(|step| open.choices[step].clone()).collect(), Ok(cost))
            }
            Progress::Failed(reason) => (Vec::new(), Err(reason)),
        };
        let world = npc.world();
        let (cause, reasons) = if npc.turn.out.tracing { goal.reasons(state.cause, npc) } else { (None, Vec::new()) };
        let cause = Some(npc.turn.trace(cause, goal.target.and_then(Target::entity), |names| Detail::Plan {
            npc: names.me(),
            goal: goal.label(world),
            steps: steps.iter().map(|step| step.label(world)).collect(),
            cost: result.as_ref().ok().copied(),
            states: open.expanded,
            failure: result.err(),
            reasons,
        }));
        let Some(template) = goal.goal(npc.content()) else { return };
        npc.start_cooldown(template.failure_key, None, if steps.is_empty() { DOUBT_FOR } else { 0.0 });
        if steps.is_empty() {
            // The running step goes on, because the next best goal may be the one that it serves.
            npc.start_cooldown(template.header.key, goal.target, RETRY_AFTER);
            state.goal = None;
            state.cause = None;
            return;
        }
        if steps.first() != state.steps.get(state.done) {
            state.drop_plan(npc);
        }
        state.steps = steps;
        state.done = 0;
        state.is_planned = true;
        state.cause = cause;
    }

    /// Whether a goal is worth stopping another node for. One that has lately had no plan is tried out first, now and then.
    fn may_have_plan(&self, goal: &Choice, template: &GoalTemplate, situation: &Situation) -> bool {
        if !situation.is_on_cooldown(template.failure_key, None) {
            return true;
        }
        let turn = situation.turn;
        if periods_passed(turn.now(), RETRY_AFTER.into(), turn.me.id).fract() > TRIAL_SHARE {
            return false;
        }
        let problem = ground(goal, &self.steps_on_offer(goal, situation), situation).unwrap_or_default();
        let mut search = Search::new(&problem, self.max_states);
        !matches!(search.resume(&problem, WORK_A_FRAME / (search.branching() + 1)), Progress::Failed(_))
    }
}

impl OpenSearch {
    /// Searches on, and adds the units that it takes to `work`. One search leaves some of a frame's units to others.
    fn advance(&mut self, max_states: usize, work: &mut usize) -> Progress {
        let search = self.search.get_or_insert_with(|| {
            let mut search = Search::new(&self.problem, max_states);
            search.resume(&self.problem, self.expanded);
            search
        });
        let each = search.branching() + 1;
        let allowed = WORK_A_FRAME.saturating_sub(*work).clamp(WORK_A_FRAME / 4, 2 * WORK_A_FRAME / 3);
        let progress = search.resume(&self.problem, allowed.div_ceil(each));
        *work += each * search.expanded().saturating_sub(self.expanded);
        self.expanded = search.expanded();
        progress
    }
}

impl PlannerState {
    /// Whether the steps that are left would meet the goal, by what the NPC believes now.
    fn would_work(&self, situation: &Situation) -> bool {
        let problem = self.goal.as_ref().and_then(|goal| ground(goal, &self.steps[self.done..], situation));
        problem.is_some_and(|problem| problem.is_solved_in_order())
    }

    fn drop_plan(&mut self, npc: &mut BrainContext) {
        npc.stop_child(SLOT, Outcome::Cancelled);
        npc.release_claims();
        self.search = None;
        self.is_planned = false;
        self.steps.clear();
        self.done = 0;
    }

    /// Starts the next step once it has what that claims. Returns how the brain ends, if it does.
    fn start_step(&mut self, npc: &mut BrainContext) -> Option<Status> {
        let Some(choice) = self.steps.get(self.done) else { return Some(Status::Succeeded) };
        let Some(step) = choice.step(npc.content()) else { return Some(Status::Failed) };
        match npc.claim_all(|situation| claims_for(step, choice, situation)) {
            SetStatus::Pending => None,
            SetStatus::Held => {
                let world = npc.world();
                let cause =
                    npc.turn.trace(self.cause, choice.target.and_then(Target::entity), |names| Detail::StepStarted {
                        npc: names.me(),
                        step: choice.label(world),
                        before: self.steps[..self.done].last().map(|step| step.label(world)),
                    });
                let mut scope = Scope { cause: Some(cause), ..npc.scope() };
                if let Some(target) = choice.target {
                    scope = Scope {
                        target: Some(target),
                        is_believed: choice.is_believed,
                        object: choice.object.or(scope.object),
                        ..scope
                    };
                }
                if let Some(entity) = choice.target.and_then(Target::entity).filter(|_| choice.is_believed) {
                    npc.state.perception.memories.keep(entity);
                }
                npc.start_plan(SLOT, 0, &step.plan, scope);
                self.tick_step(npc)
            }
            SetStatus::Refused => {
                // What others have taken shows in the next search. Anything else would only be planned again.
                if self.would_work(&npc.situation()) {
                    npc.start_cooldown(step.header.key, choice.target, RETRY_AFTER);
                }
                self.drop_plan(npc);
                None
            }
        }
    }

    /// Ticks the step that runs. Returns how the brain ends, if it does.
    fn tick_step(&mut self, npc: &mut BrainContext) -> Option<Status> {
        let outcome = npc.tick_child(SLOT).outcome()?;
        let Some((choice, step)) = self.steps.get(self.done).and_then(|it| Some((it, it.step(npc.content())?))) else {
            return Some(Status::Failed);
        };
        if outcome == Outcome::Succeeded {
            apply_effects(step, choice, npc);
        } else {
            npc.start_cooldown(step.header.key, choice.target, RETRY_AFTER);
        }
        if outcome != Outcome::Succeeded || !self.is_planned {
            self.drop_plan(npc);
            return None;
        }
        npc.release_claims();
        self.done += 1;
        (self.done == self.steps.len()).then_some(Status::Succeeded)
    }
}

/// A slot of the step's target, and what the step takes from counts that others share. `None` if it can't be taken now.
fn claims_for(step: &StepTemplate, choice: &Choice, outer: &Situation) -> Option<ClaimSet> {
    let situation = &choice.situation(outer);
    if !choice.exists(outer) || !step.conditions.iter().chain(&step.needs).all(|need| need.holds(situation)) {
        return None;
    }
    let turn = outer.turn;
    let mut set = ClaimSet::default();
    let has_slots = |id: &_| turn.object(*id).is_some_and(|(_, kind)| kind.has_slots());
    if let Some(object) = choice.target.and_then(Target::entity).filter(has_slots) {
        set.add_slot(turn, object)?;
    }
    // A count that no need reads, such as an enemy's health, is one that the step may take below 0.
    let is_needed = |text: &Name| step.needs.iter().any(|need| need.expression.any_reading(|it| it.text == *text));
    for taken in step.changes().filter(|change| is_needed(&change.place.text)).filter_map(|it| it.taken(situation)) {
        set.add(turn, taken)?;
    }
    Some(set)
}

fn apply_effects(step: &StepTemplate, choice: &Choice, npc: &mut BrainContext) {
    for effect in &step.effects {
        let situation = choice.situation(&npc.situation());
        let value = effect.value.value(&situation).map(|value| value.into_owned());
        let Some(((subject, key), value)) = effect.place.fact(&situation).zip(value) else { continue };
        // The step's end is the cause. It is known only while the trace is on, which is when it is needed.
        let cause = npc.turn.me.notes.as_ref().and_then(|notes| notes.last_end).or(npc.scope().cause);
        match effect.sign.zip(value.number()) {
            Some((sign, amount)) => {
                npc.turn.add(subject, key, Addition::Within(sign * amount, [f32::MIN, f32::MAX]), cause)
            }
            None => npc.turn.set_fact(subject, key, value, cause),
        }
        npc.note_own_change(subject, key);
    }
}
