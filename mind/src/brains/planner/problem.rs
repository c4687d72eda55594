//! A planning problem over numbered variables, with all else worked out in advance.

use crate::eval::{Function, Operator, is_true};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// A start, a goal, and the steps that may lead from one to the other.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Problem {
    /// The value of each variable now. A flag is 1 or 0.
    pub start: Vec<f32>,
    /// What must all hold in the end.
    pub goal: Vec<Need>,
    /// The steps, each of which can be taken any number of times.
    pub steps: Vec<Step>,
}

/// A step with one target.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    /// Its name, for saying why there is no plan.
    pub name: Name,
    /// What it costs, which is above 0.
    pub cost: f32,
    /// What must all hold before it.
    pub needs: Vec<Need>,
    /// What it changes, in order.
    pub effects: Vec<Effect>,
}

/// A test, with its text in the content.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Need {
    /// The condition that the test comes from.
    pub text: Name,
    /// The test.
    pub test: Test,
}

/// A test of a state.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// A variable is from a least to a most value.
    Within(usize, f32, f32),
    /// A term isn't 0.
    Holds(Term),
    /// Something is false that no step changes.
    Never,
}

/// A change to a variable.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    /// Sets it to a number.
    Set(usize, f32),
    /// Adds a number to it.
    Add(usize, f32),
    /// Sets it to a term.
    Compute(usize, Term),
}

/// An expression in which everything but the variables has been read already.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Term {
    /// A number, or with `None` a value that is missing.
    Constant(Option<f32>),
    Variable(usize),
    Unary(Function, Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
}

impl Term {
    pub fn value(&self, state: &[f32]) -> f32 {
        match self {
            Self::Constant(number) => number.unwrap_or(f32::NAN),
            Self::Variable(variable) => state[*variable],
            Self::Unary(function, operand) => function.apply(operand.value(state)),
            Self::Binary(operator, sides) => operator.apply(sides[0].value(state), sides[1].value(state)),
        }
    }

    pub fn any_variable(&self, test: &impl Fn(usize) -> bool) -> bool {
        match self {
            Self::Constant(_) => false,
            Self::Variable(variable) => test(*variable),
            Self::Unary(_, operand) => operand.any_variable(test),
            Self::Binary(_, sides) => sides.iter().any(|side| side.any_variable(test)),
        }
    }
}

impl Test {
    #[inline]
    pub(super) fn holds(&self, state: &[f32]) -> bool {
        match *self {
            Self::Within(variable, least, most) => (least..=most).contains(&state[variable]),
            Self::Holds(ref term) => is_true(term.value(state)),
            Self::Never => false,
        }
    }

    pub(super) fn any_variable(&self, test: &impl Fn(usize) -> bool) -> bool {
        match self {
            Self::Within(variable, ..) => test(*variable),
            Self::Holds(term) => term.any_variable(test),
            Self::Never => false,
        }
    }

    /// Whether an effect can bring the test nearer to holding.
    pub(super) fn is_helped_by(&self, effect: &Effect) -> bool {
        match (self, effect) {
            (&Self::Within(variable, least, most), &Effect::Add(changed, amount)) => {
                variable == changed && if amount > 0.0 { least > f32::MIN } else { most < f32::MAX }
            }
            _ => self.any_variable(&|variable| variable == effect.variable()),
        }
    }
}

impl Effect {
    pub(super) fn variable(&self) -> usize {
        let (Self::Set(variable, _) | Self::Add(variable, _) | Self::Compute(variable, _)) = self;
        *variable
    }

    #[inline]
    pub(super) fn apply(&self, state: &mut [f32]) {
        match *self {
            Self::Set(variable, value) => state[variable] = value,
            Self::Add(variable, amount) => state[variable] += amount,
            Self::Compute(variable, ref term) => {
                let value = term.value(state);
                if value.is_finite() {
                    state[variable] = value;
                }
            }
        }
    }

    pub(super) fn reads(&self, test: &impl Fn(usize) -> bool) -> bool {
        matches!(self, Self::Compute(_, term) if term.any_variable(test))
    }
}

#[inline]
pub(super) fn all_hold(needs: &[Need], state: &[f32]) -> bool {
    needs.iter().all(|need| need.test.holds(state))
}

impl Problem {
    /// Whether taking each step once, in order, meets the goal.
    pub(super) fn is_solved_in_order(&self) -> bool {
        let mut state = self.start.clone();
        for step in &self.steps {
            if !all_hold(&step.needs, &state) {
                return false;
            }
            for effect in &step.effects {
                effect.apply(&mut state);
            }
        }
        all_hold(&self.goal, &state)
    }

    /// Whether a problem from a save names only variables that it has.
    pub(super) fn is_sound(&self) -> bool {
        let is_unknown = |variable| variable >= self.start.len();
        let mut needs = self.steps.iter().flat_map(|step| &step.needs).chain(&self.goal);
        let mut effects = self.steps.iter().flat_map(|step| &step.effects);
        !needs.any(|need| need.test.any_variable(&is_unknown))
            && !effects.any(|effect| is_unknown(effect.variable()) || effect.reads(&is_unknown))
            && self.steps.iter().all(|step| step.cost > 0.0)
    }

    /// The numbers of the steps that can help with the goal, or with the needs of another such step.
    pub(super) fn useful_steps(&self) -> Vec<usize> {
        let mut useful: Vec<usize> = Vec::new();
        let mut others: Vec<usize> = (0..self.steps.len()).collect();
        let helps = |step: usize, needs: &[Need]| {
            self.steps[step].effects.iter().any(|effect| needs.iter().any(|need| need.test.is_helped_by(effect)))
        };
        useful.extend(others.extract_if(.., |step| helps(*step, &self.goal)));
        let mut next = 0;
        while let Some(helped) = useful.get(next).map(|step| &self.steps[*step]) {
            let feeds = |step: usize| {
                let is_written = |variable| self.steps[step].effects.iter().any(|effect| effect.variable() == variable);
                helped.effects.iter().any(|effect| effect.reads(&is_written))
            };
            useful.extend(others.extract_if(.., |step| helps(*step, &helped.needs) || feeds(*step)));
            next += 1;
        }
        useful.sort_unstable();
        useful
    }
}
