//! Says why a goal was chosen, and what keeps each other goal and each step from being taken.

use super::brain::PlannerBrain;
use super::choice::Choice;
use super::definition::{GoalTemplate, Header, Planner, StepTemplate};
use super::grounding::ground;
use super::search::{Progress, Search};
use crate::base::{Target, TraceId};
use crate::eval::{Evidence, Situation, describe_factors};
use crate::objects::ObjectKind;
use crate::protocol::trace::BlockerKind;
use crate::task::{BrainContext, Inquiry};
use greenroom_world::{EntityId, Name};

impl Choice {
    /// For a goal, the cause of its plan's record, and its conditions and unmet wants in words. `earlier` is the plan that the new
    /// one replaces.
    #[cold]
    pub fn reasons(&self, earlier: Option<TraceId>, npc: &BrainContext) -> (Option<TraceId>, Vec<String>) {
        let situation = self.situation(&npc.situation());
        let scope = npc.scope();
        let mut evidence = Evidence::default();
        let mut reasons = Vec::new();
        if let Some(goal) = self.goal(npc.content()) {
            for condition in goal.conditions.iter().chain(goal.wants.iter().filter(|want| !want.holds(&situation))) {
                reasons.push(condition.describe(&situation));
            }
            let inputs = goal.considerations.iter().map(|it| it.expression());
            for expression in goal.conditions.iter().map(|it| &it.expression).chain(inputs) {
                evidence.add(expression, &situation);
            }
        }
        (evidence.or_enclosing(earlier.or(scope.cause), &scope, &situation), reasons)
    }

    /// Has the rest of a branch be about this goal's or step's target.
    fn enter(&self, inquiry: &mut Inquiry) {
        if self.target.is_some() {
            inquiry.scope.target = self.target;
            inquiry.scope.is_believed = self.is_believed;
            inquiry.scope.object = self.object.or(inquiry.scope.object);
        }
    }
}

impl Header {
    /// Names the goal or the step, and returns the one of its choices that matters most: the one that was asked about, or else the one
    /// that `rank` puts first. If it has none, that is added as the alternative's blocker.
    fn pick(
        &self,
        planner: &Name,
        offerers: &[Option<EntityId>],
        inquiry: &mut Inquiry,
        rank: impl Fn(&Choice) -> f32,
    ) -> Option<Choice> {
        let situation = inquiry.situation();
        inquiry.name(&self.name);
        let mut choices = Vec::new();
        for &object in offerers {
            self.for_each_choice(planner, object, &situation, |choice| choices.push(choice));
        }
        if let Some(fetch) = self.fetch.as_ref().filter(|_| choices.is_empty()) {
            inquiry.add(Some(situation.fetch_blocker(&self.for_each, fetch, self.range, None)));
            inquiry.leaf(self.name.clone(), false);
        }
        let asked = inquiry.findings.asked_target.map(Target::from);
        let key =
            |choice: &Choice| if asked.is_some() && choice.target == asked { f32::NEG_INFINITY } else { rank(choice) };
        let choice = choices.into_iter().min_by(|a, b| key(a).total_cmp(&key(b)))?;
        choice.enter(inquiry);
        Some(choice)
    }
}

impl PlannerBrain {
    pub(super) fn explain_goals(&self, current: Option<&Choice>, inquiry: &mut Inquiry) {
        let outer = inquiry.situation();
        for planner in &self.planners {
            for goal in outer.turn.content.find::<Planner>(planner).iter().flat_map(|planner| &planner.goals) {
                inquiry.branch(|inquiry| {
                    let rank = |choice: &Choice| {
                        if Some(choice) == current { f32::MIN } else { -goal.score(&choice.situation(&outer)) }
                    };
                    let Some(choice) = goal.header.pick(planner, &[None], inquiry, rank) else { return };
                    if Some(&choice) != current {
                        self.explain_goal(goal, &choice, current, &outer, inquiry);
                    }
                    inquiry.leaf(goal.header.name.clone(), Some(&choice) == current);
                });
            }
        }
    }

    fn explain_goal(
        &self,
        goal: &GoalTemplate,
        choice: &Choice,
        current: Option<&Choice>,
        outer: &Situation,
        inquiry: &mut Inquiry,
    ) {
        let situation = inquiry.situation();
        if goal.conditions.iter().filter(|condition| !inquiry.require(condition)).count() > 0 {
            return;
        }
        if goal.is_met(&situation) {
            let wants: Vec<String> = goal.wants.iter().map(|want| want.describe(&situation)).collect();
            return inquiry.block(BlockerKind::Condition, format!("it is met already: {}", wants.join("; ")));
        }
        let score = goal.score(&situation);
        let factors = describe_factors(&goal.considerations, &situation);
        if score <= 0.0 {
            return inquiry.block(BlockerKind::Score, format!("it scores 0{factors}"));
        }
        if let Some(best) = self.best_goal(outer, current, |_, _| true).filter(|best| best != choice)
            && let Some(rival) = best.goal(outer.turn.content).map(|rival| rival.score(&best.situation(outer)))
            && rival * if Some(&best) == current { self.commitment } else { 1.0 } >= score
        {
            let text = format!("it scores {score:.2}{factors}, and `{}` scores {rival:.2}", best.label(outer.world()));
            inquiry.block(BlockerKind::Score, text);
        }
        if inquiry.findings.is_thorough
            && let Some(reason) = self.search_failure(choice, outer)
        {
            return inquiry.block(BlockerKind::Failure, format!("it has no plan: {reason}"));
        }
        inquiry.add(situation.cooldown_blocker(goal.header.key, choice.target, "it had no plan, and is left out"));
    }

    /// Searches for a plan for a goal, and returns why there is none.
    fn search_failure(&self, goal: &Choice, outer: &Situation) -> Option<String> {
        let problem = ground(goal, &self.steps_on_offer(goal, outer), outer).unwrap_or_default();
        match Search::new(&problem, self.max_states).resume(&problem, self.max_states + 1) {
            Progress::Failed(reason) => Some(reason.to_string()),
            _ => None,
        }
    }

    /// Says why the NPC follows no plan.
    fn describe_idleness(&self, inquiry: &Inquiry) -> String {
        let outer = inquiry.situation();
        let planners =
            self.planners.iter().filter_map(|name| Some((name, outer.turn.content.find::<Planner>(name).ok()?)));
        let mut wanted = Vec::new();
        for (name, planner) in planners.filter(|_| inquiry.findings.is_thorough) {
            for goal in &planner.goals {
                goal.header.for_each_choice(name, None, &outer, |choice| {
                    let situation = choice.situation(&outer);
                    let is_wanted = goal.conditions.iter().all(|it| it.holds(&situation)) && !goal.is_met(&situation);
                    wanted.extend(is_wanted.then_some(choice));
                });
            }
        }
        match wanted.first().and_then(|goal| Some((goal.label(outer.world()), self.search_failure(goal, &outer)?))) {
            Some((goal, reason)) => format!("the goal `{goal}` has no plan: {reason}"),
            None => "the NPC follows no plan".to_owned(),
        }
    }

    /// Goes through the planners' steps, and those that smart objects offer. `planned` are those that are still to come.
    pub(super) fn explain_steps(&self, goal: Option<&Choice>, planned: &[Choice], slot: usize, inquiry: &mut Inquiry) {
        let outer = inquiry.situation();
        let content = outer.turn.content;
        let mut sources: Vec<(&Name, Vec<Option<EntityId>>, _)> =
            self.planners.iter().map(|planner| (planner, vec![None], None)).collect();
        for (name, kind) in content
            .all::<ObjectKind>()
            .iter()
            .filter(|(_, kind)| self.objects && outer.object.is_none() && !kind.steps.is_empty())
        {
            let mut offerers = Vec::new();
            outer.for_each_offerer(content, kind.range, |id, own| {
                offerers.extend(std::ptr::eq(own, kind).then_some(Some(id)))
            });
            let blocker = offerers.is_empty().then(|| outer.offer_blocker(name, kind));
            sources.extend(kind.steps.iter().map(|planner| (planner, offerers.clone(), blocker.clone())));
        }
        let unplanned = match goal {
            Some(goal) => format!("the cheapest plan for `{}` does without it", goal.label(outer.world())),
            None => self.describe_idleness(inquiry),
        };
        for (planner, offerers, blocker) in sources {
            for step in content.find::<Planner>(planner).iter().flat_map(|planner| &planner.steps) {
                inquiry.branch(|inquiry| {
                    if blocker.is_some() {
                        inquiry.add(blocker.clone());
                        return inquiry.leaf(step.header.name.clone(), false);
                    }
                    let place_in_plan = |choice: &Choice| planned.iter().position(|other| other == choice);
                    let rank = |choice: &Choice| {
                        place_in_plan(choice).map_or(choice.situation(&outer).distance(), |at| at as f32 - 1e6)
                    };
                    let Some(choice) = step.header.pick(planner, &offerers, inquiry, rank) else { return };
                    match (place_in_plan(&choice), planned.first()) {
                        (Some(0), _) => return inquiry.plan(&step.plan, Some(slot)),
                        (Some(_), Some(first)) => {
                            inquiry.block(
                                BlockerKind::Order,
                                format!("it comes later in the plan, after `{}`", first.label(outer.world())),
                            );
                        }
                        _ => explain_unplanned(step, &choice, &unplanned, inquiry),
                    }
                    inquiry.plan(&step.plan, None);
                });
            }
        }
    }
}

fn explain_unplanned(step: &StepTemplate, choice: &Choice, reason: &str, inquiry: &mut Inquiry) {
    let situation = inquiry.situation();
    for condition in step.conditions.iter().chain(&step.needs) {
        inquiry.require(condition);
    }
    if let Some((body, kind)) = choice.target.and_then(Target::entity).and_then(|id| situation.turn.object(id)) {
        inquiry.add(kind.slot_blocker(situation.turn, body));
    }
    inquiry.add(situation.cooldown_blocker(step.header.key, choice.target, "it has failed, and is left out"));
    inquiry.block(BlockerKind::Order, reason);
}
