//! Turns a goal, the steps on offer and what the NPC believes into a [`Problem`].
//!
//! Whatever some step changes becomes a variable. Everything else is read once, here.

use super::brain::PlannerBrain;
use super::choice::Choice;
use super::definition::{Planner, StepTemplate};
use super::problem::{Effect, Need, Problem, Step, Term, Test};
use crate::base::{EntryKind, Target};
use crate::eval::{Assignment, Condition, Expression, Function, Operator, Reading, Situation, is_true};
use greenroom_world::internal::WorldInternals;
use greenroom_world::{EntityId, FactKey, Name, Subject};

/// The most steps with their targets in one problem.
const MAX_STEPS: usize = 256;
/// No step is free, or a search could go round in circles.
const LEAST_COST: f32 = 0.001;

/// What a variable stands for.
#[derive(PartialEq)]
enum Variable {
    Fact(Subject, FactKey),
    /// An input or an entry, by its text and the target that it is about.
    Other(Name, Option<Target>),
}

/// A step's target, with what decides whether it is among those that are planned with.
struct Candidate<'a> {
    template: &'a StepTemplate,
    choice: Choice,
    /// Whether it isn't the goal's target, whether it can't be had now, how many of its needs are unmet, and its distance.
    rank: (bool, bool, usize, u32),
}

#[derive(Default)]
struct Grounder {
    variables: Vec<Variable>,
    start: Vec<f32>,
}

impl PlannerBrain {
    /// The steps of the brain's planners and of the smart objects in range, each with its nearest few targets.
    pub(super) fn steps_on_offer(&self, goal: &Choice, situation: &Situation) -> Vec<Choice> {
        let mut candidates = Vec::new();
        let mut add = |name: &Name, object: Option<EntityId>| {
            for template in situation.turn.content.find::<Planner>(name).iter().flat_map(|planner| &planner.steps) {
                template.header.for_each_choice(name, object, situation, |choice| {
                    if template.conditions.iter().all(|condition| condition.holds(&choice.situation(situation))) {
                        candidates.push(Candidate::new(template, choice, goal, situation));
                    }
                });
            }
        };
        self.planners.iter().for_each(|name| add(name, None));
        // Inside an offered step nothing is on offer, or that step could plan itself without end.
        if self.objects && situation.object.is_none() {
            situation.for_each_offerer(
                situation.turn.content,
                situation.turn.content.longest_step_range(),
                |id, kind| {
                    kind.steps.iter().for_each(|name| add(name, Some(id)));
                },
            );
        }
        candidates.sort_by_key(|candidate| (candidate.template.header.key, candidate.rank));
        let by_step = candidates.chunk_by(|a, b| a.template.header.key == b.template.header.key);
        let nearest = by_step.flat_map(|group| group.iter().take(group[0].template.targets));
        nearest.map(|candidate| candidate.choice.clone()).take(MAX_STEPS).collect()
    }
}

impl<'a> Candidate<'a> {
    fn new(template: &'a StepTemplate, choice: Choice, goal: &Choice, outer: &Situation) -> Self {
        if choice.target.is_none() {
            return Self { template, choice, rank: Default::default() };
        }
        let situation = choice.situation(outer);
        let is_short = |effect: &Assignment| {
            effect.taken(&situation).is_some_and(|it| !outer.world().can_reserve(outer.npc(), &it))
        };
        let unmet = template.needs.iter().filter(|need| !need.holds(&situation)).count();
        let is_blocked = hindrance(template, &choice, outer).is_some() || template.effects.iter().any(is_short);
        let rank = (choice.target != goal.target, is_blocked, unmet, situation.distance().to_bits());
        Self { template, choice, rank }
    }
}

/// What keeps a step from being taken now, whatever its needs, in the words of a need.
fn hindrance(template: &StepTemplate, choice: &Choice, situation: &Situation) -> Option<&'static str> {
    let turn = situation.turn;
    let object = choice.target.and_then(Target::entity).and_then(|id| turn.object(id));
    if !choice.exists(situation) {
        Some("a target")
    } else if situation.is_on_cooldown(template.header.key, choice.target) {
        Some("time since it failed")
    } else if object.is_some_and(|(body, kind)| kind.has_slots() && kind.open_slots(turn, body.id).next().is_none()) {
        Some("a free slot")
    } else {
        None
    }
}

/// The problem of meeting a goal with some steps, whose order it keeps. `None` if the content no longer has one of them.
pub(super) fn ground(goal: &Choice, steps: &[Choice], outer: &Situation) -> Option<Problem> {
    let content = outer.turn.content;
    let templates: Vec<&StepTemplate> = steps.iter().map(|step| step.step(content)).collect::<Option<_>>()?;
    let mut grounder = Grounder::default();
    for (choice, template) in steps.iter().zip(&templates) {
        for change in template.changes() {
            grounder.add_variable(&change.place, &choice.situation(outer));
        }
    }
    let step = |(choice, template): (&Choice, &StepTemplate)| {
        let situation = &choice.situation(outer);
        let mut needs = grounder.needs(&template.needs, situation);
        needs.extend(
            hindrance(template, choice, outer).map(|text| Need { text: Name::literal(text), test: Test::Never }),
        );
        let effects = template.changes().filter_map(|change| grounder.effect(change, situation)).collect();
        Step { name: choice.name.clone(), cost: template.cost.get(situation).max(LEAST_COST), needs, effects }
    };
    let steps = steps.iter().zip(templates).map(step).collect();
    let goal = grounder.needs(&goal.goal(content)?.wants, &goal.situation(outer));
    Some(Problem { start: grounder.start, goal, steps })
}

impl Variable {
    fn of(reading: &Reading, situation: &Situation) -> Self {
        match reading.fact(situation) {
            Some((subject, key)) => Self::Fact(subject, key),
            None => Self::Other(reading.text.clone(), situation.target.filter(|_| reading.is_about_target())),
        }
    }
}

impl Grounder {
    fn add_variable(&mut self, reading: &Reading, situation: &Situation) {
        let variable = Variable::of(reading, situation);
        if !self.variables.contains(&variable) {
            let reserved = match variable {
                Variable::Fact(subject, key) => situation.world().reserved_by_others(situation.npc(), subject, key),
                Variable::Other(..) => 0.0,
            };
            let value = reading.number(situation) - reserved;
            self.start.push(if value.is_finite() { value } else { 0.0 });
            self.variables.push(variable);
        }
    }

    fn variable(&self, reading: &Reading, situation: &Situation) -> Option<usize> {
        let variable = Variable::of(reading, situation);
        self.variables.iter().position(|other| *other == variable)
    }

    fn needs(&self, conditions: &[Condition], situation: &Situation) -> Vec<Need> {
        let mut needs = Vec::new();
        for condition in conditions {
            self.add_needs(&condition.text, &condition.expression, situation, &mut needs);
        }
        needs
    }

    /// Adds a need for each side of an `and`. One that holds whatever the steps do is left out.
    fn add_needs(&self, text: &Name, expression: &Expression, situation: &Situation, needs: &mut Vec<Need>) {
        if let Expression::Binary(Operator::And, sides) = expression {
            return sides.iter().for_each(|side| self.add_needs(text, side, situation, needs));
        }
        let test = match self.term(expression, situation) {
            Term::Constant(value) if value.is_some_and(is_true) => return,
            Term::Constant(_) => Test::Never,
            Term::Variable(variable)
                if expression.kind() != EntryKind::NUMBER || self.start[variable] >= 0.0 && self.is_input(variable) =>
            {
                Test::Within(variable, f32::MIN_POSITIVE, f32::MAX)
            }
            term => as_range(&term).unwrap_or(Test::Holds(term)),
        };
        needs.push(Need { text: text.clone(), test });
    }

    fn is_input(&self, variable: usize) -> bool {
        matches!(self.variables[variable], Variable::Other(..))
    }

    fn effect(&self, change: &Assignment, situation: &Situation) -> Option<Effect> {
        let variable = self.variable(&change.place, situation)?;
        Some(match (self.term(&change.value, situation), change.sign) {
            (Term::Constant(value), None) => Effect::Set(variable, value?),
            (Term::Constant(amount), Some(sign)) => Effect::Add(variable, sign * amount?),
            (term, None) => Effect::Compute(variable, term),
            (term, Some(sign)) => {
                let operator = if sign > 0.0 { Operator::Add } else { Operator::Subtract };
                Effect::Compute(variable, Term::Binary(operator, Box::new([Term::Variable(variable), term])))
            }
        })
    }

    fn term(&self, expression: &Expression, situation: &Situation) -> Term {
        let is_variable = |reading: &Reading| self.variable(reading, situation).is_some();
        match expression {
            Expression::Read(reading) if let Some(variable) = self.variable(reading, situation) => {
                Term::Variable(variable)
            }
            Expression::Unary(function, operand) if operand.any_reading(is_variable) => {
                Term::Unary(*function, Box::new(self.term(operand, situation)))
            }
            Expression::Binary(operator, sides) if expression.any_reading(is_variable) => {
                Term::Binary(*operator, Box::new(sides.each_ref().map(|side| self.term(side, situation))))
            }
            _ => Term::Constant(Some(expression.number(situation)).filter(|number| number.is_finite())),
        }
    }
}

/// A term as a test of one variable's range, which the search can estimate the cost of.
fn as_range(term: &Term) -> Option<Test> {
    match term {
        Term::Unary(Function::Not, operand) => {
            let Term::Variable(variable) = **operand else { return None };
            Some(Test::Within(variable, 0.0, 0.0))
        }
        Term::Binary(operator, sides) => {
            let [Term::Variable(variable), Term::Constant(Some(limit))] = **sides else { return None };
            let [least, most] = match operator {
                Operator::Less => [f32::MIN, limit.next_down().max(f32::MIN)],
                Operator::AtMost => [f32::MIN, limit],
                Operator::Greater => [limit.next_up().min(f32::MAX), f32::MAX],
                Operator::AtLeast => [limit, f32::MAX],
                Operator::Equal => [limit; 2],
                _ => return None,
            };
            Some(Test::Within(variable, least, most))
        }
        _ => None,
    }
}
