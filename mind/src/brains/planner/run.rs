//! The planner as a [`Brain`]: it picks a goal, searches for a plan, and carries the plan out.

use super::brain::PlannerBrain;
use super::choice::Choice;
use super::definition::StepTemplate;
use super::grounding::ground;
use super::problem::Problem;
use super::search::{Progress, Search};
use crate::base::{TIME_EPSILON, Target, TraceId};
use crate::definitions::Behaviour;
use crate::eval::Situation;
use crate::objects::{ClaimSet, SetStatus};
use crate::protocol::trace::Detail;
use crate::protocol::{NodeStatus, Outcome, Status};
use crate::state::Scope;
use crate::task::{Brain, BrainContext, BrainView, Plan};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// The slot that a step runs in.
const SLOT: usize = 0;
/// How long a goal with no plan, or a step that has failed, is left out for its target. Seconds.
const RETRY_AFTER: f32 = 3.0;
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
        let has_plan = !state.steps.is_empty();
        // An NPC that has to wait for its turn to search does nothing else meanwhile.
        if !has_plan && npc.turn.out.planning_work >= WORK_A_FRAME {
            return Status::Running;
        }
        let is_due = npc.time() + TIME_EPSILON >= state.next_check && npc.was_interruptible();
        if (state.goal.is_none() || is_due)
            && let Some(status) = self.reconsider(state, npc)
        {
            return status;
        }
        if state.steps.is_empty() && !self.search(state, npc) {
            return Status::Running;
        }
        state.follow(npc)
    }

    fn plan<'a>(&'a self, _: usize, state: &PlannerState, content: &'a Behaviour) -> Option<&'a Plan> {
        Some(&state.steps.get(state.done)?.step(content)?.plan)
    }

    fn has_work(&self, situation: &Situation) -> bool {
        self.best_goal(situation, None).is_some()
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
        let Some(best) = self.best_goal(&situation, state.goal.as_ref()) else { return Some(Status::Failed) };
        if state.goal.as_ref() != Some(&best) {
            state.goal = Some(best);
            state.drop_plan(npc);
        } else if !state.steps.is_empty() && !state.would_work(&situation) {
            state.drop_plan(npc);
        }
        None
    }

    /// Does this frame's share of the search. Returns whether there is a plan now.
    fn search(&self, state: &mut PlannerState, npc: &mut BrainContext) -> bool {
        let Some(goal) = state.goal.clone().filter(|_| npc.turn.out.planning_work < WORK_A_FRAME) else { return false };
        let mut open = match state.search.take() {
            Some(open) => open,
            None => {
                let choices = self.steps_on_offer(&goal, &npc.situation());
                let problem = ground(&goal, &choices, &npc.situation()).unwrap_or_default();
                npc.turn.out.planning_work += choices.len() * WORK_TO_BEGIN[0] + WORK_TO_BEGIN[1];
                Box::new(OpenSearch { problem, choices, expanded: 0, search: None })
            }
        };
        let (steps, result) = match open.advance(self.max_states, &mut npc.turn.out.planning_work) {
            Progress::Searching => {
                state.search = Some(open);
                return false;
            }
            Progress::Found(steps, cost) => {
                (steps.into_iter().map(|step| open.choices[step].clone()).collect(), Ok(cost))
            }
            Progress::Failed(reason) => (Vec::new(), Err(reason)),
        };
        state.steps = steps;
        let world = npc.world();
        let cause = state.cause.or(npc.scope().cause);
        state.cause = Some(npc.turn.trace(cause, goal.target.and_then(Target::entity), |names| Detail::Plan {
            npc: names.me(),
            goal: goal.label(world),
            steps: state.steps.iter().map(|step| step.label(world)).collect(),
            cost: result.as_ref().ok().copied(),
            states: open.expanded,
            failure: result.err(),
        }));
        if state.steps.is_empty() {
            if let Some(template) = goal.goal(npc.content()) {
                npc.start_cooldown(template.header.key, goal.target, RETRY_AFTER);
            }
            state.goal = None;
            state.cause = None;
        }
        !state.steps.is_empty()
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
        self.steps.clear();
        self.done = 0;
    }

    /// Starts the next step or ticks the one that runs.
    fn follow(&mut self, npc: &mut BrainContext) -> Status {
        let Some(choice) = self.steps.get(self.done).cloned() else { return Status::Succeeded };
        let Some(step) = choice.step(npc.content()) else { return Status::Failed };
        if npc.running_child(SLOT).is_none() {
            match npc.claim_all(|situation| claims_for(step, &choice, situation)) {
                SetStatus::Held => self.start_step(step, &choice, npc),
                SetStatus::Pending => return Status::Running,
                SetStatus::Refused => {
                    // Others that have taken it show in the next search. Anything else would only be planned again.
                    if self.would_work(&npc.situation()) {
                        npc.start_cooldown(step.header.key, choice.target, RETRY_AFTER);
                    }
                    self.drop_plan(npc);
                    return Status::Running;
                }
            }
        }
        match npc.tick_child(SLOT) {
            Status::Running => {
                npc.sleep_until(if npc.is_child_interruptible(SLOT) { self.next_check } else { f64::INFINITY });
            }
            Status::Succeeded => {
                apply_effects(step, &choice, npc);
                npc.release_claims();
                self.done += 1;
                if self.done == self.steps.len() {
                    return Status::Succeeded;
                }
            }
            _ => {
                npc.start_cooldown(step.header.key, choice.target, RETRY_AFTER);
                self.drop_plan(npc);
            }
        }
        Status::Running
    }

    fn start_step(&self, step: &StepTemplate, choice: &Choice, npc: &mut BrainContext) {
        let mut scope = Scope { cause: self.cause, ..npc.scope() };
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
    }
}

/// A slot of the step's target, and what the step takes from counts that others share. `None` if it can't be taken now.
fn claims_for(step: &StepTemplate, choice: &Choice, outer: &Situation) -> Option<ClaimSet> {
    let situation = &choice.situation(outer);
    if !choice.exists(outer) || !step.needs.iter().all(|need| need.holds(situation)) {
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
        match effect.sign.zip(value.number()) {
            Some((sign, amount)) => npc.turn.add_to_fact(subject, key, sign * amount, [f32::MIN, f32::MAX]),
            None => npc.turn.set_fact(subject, key, value),
        }
        npc.note_own_change(subject, key);
    }
}
