//! A* over the states of a problem, a slice at a time. The plan that it finds is a cheapest one.

use super::explain::{Bounds, explain};
use super::problem::{Effect, Problem, Test, all_hold};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const NONE: u32 = u32::MAX;

/// A search that is under way. Each call has to be given the problem that it began with.
#[derive(Clone, Debug)]
pub struct Search {
    max_states: usize,
    /// The steps that can be taken and can help, by their numbers.
    steps: Vec<usize>,
    /// Whether each variable bears on the goal. The others are left as they are, so that they don't tell states apart.
    matters: Vec<bool>,
    estimates: Vec<Estimate>,
    /// The values of every state that has been reached, one state after another.
    values: Vec<f32>,
    nodes: Vec<Node>,
    /// The states' numbers, by their hashes, with open addressing.
    table: Vec<u32>,
    /// The bits of each open state's estimated total and of what is left of that, and its number.
    open: BinaryHeap<Reverse<(u32, u32, u32)>>,
    expanded: usize,
}

/// How far a search has come.
#[derive(Clone, Debug, PartialEq)]
pub enum Progress {
    /// It needs more time.
    Searching,
    /// The numbers of a cheapest plan's steps, and its cost.
    Found(Vec<usize>, f32),
    /// Why there is no plan.
    Failed(String),
}

/// The cheapest known way to a state.
#[derive(Clone, Copy, Debug)]
struct Node {
    parent: u32,
    step: u32,
    cost: f32,
}

/// The least that one of the goal's tests can cost to meet. A step that helps with several has its cost split among them,
/// so that their sum is never too high.
#[derive(Clone, Copy, Debug)]
struct Estimate {
    variable: usize,
    least: f32,
    most: f32,
    /// The least cost of setting the variable outright, of raising it by 1, and of lowering it by 1.
    to_set: f32,
    to_raise: f32,
    to_lower: f32,
}

impl Search {
    /// Begins a search that gives up once it has reached over `max_states` states.
    pub fn new(problem: &Problem, max_states: usize) -> Self {
        let bounds = Bounds::of(problem);
        let mut steps = problem.useful_steps();
        steps.retain(|step| problem.steps[*step].needs.iter().all(|need| bounds.allow(&need.test)));
        let used = || steps.iter().map(|step| &problem.steps[*step]);
        let matters = |variable: usize| {
            let is_it = |other| other == variable;
            used().flat_map(|step| &step.needs).chain(&problem.goal).any(|need| need.test.any_variable(&is_it))
                || used().flat_map(|step| &step.effects).any(|effect| effect.reads(&is_it))
        };
        let mut search = Self {
            max_states,
            matters: (0..problem.start.len()).map(matters).collect(),
            estimates: Estimate::for_goal(problem, &steps),
            steps,
            values: Vec::with_capacity(32 * problem.start.len()),
            nodes: Vec::with_capacity(32),
            table: vec![NONE; 64],
            open: BinaryHeap::with_capacity(32),
            expanded: 0,
        };
        if problem.goal.iter().all(|want| bounds.allow(&want.test)) {
            search.values.extend_from_slice(&problem.start);
            search.reach(Node { parent: NONE, step: NONE, cost: 0.0 });
        }
        search
    }

    /// How many states it has gone on from.
    pub fn expanded(&self) -> usize {
        self.expanded
    }

    /// How many steps are tried from each state.
    pub fn branching(&self) -> usize {
        self.steps.len()
    }

    /// Goes on from at most `count` more states.
    pub fn resume(&mut self, problem: &Problem, count: usize) -> Progress {
        let limit = self.expanded.saturating_add(count);
        while self.expanded < limit {
            let Some(Reverse((total, left, number))) = self.open.pop() else {
                return Progress::Failed(self.reason(problem));
            };
            let cost = self.nodes[number as usize].cost;
            // A cheaper way to this state has been found since it was queued.
            if (cost + f32::from_bits(left)).to_bits() < total {
                continue;
            }
            if all_hold(&problem.goal, self.state(number)) {
                return Progress::Found(self.steps_to(number), cost);
            }
            if self.nodes.len() > self.max_states {
                return Progress::Failed(format!(
                    "there is no plan within {} states, in which {}",
                    self.max_states,
                    self.reason(problem)
                ));
            }
            self.expand(problem, number);
        }
        Progress::Searching
    }

    fn expand(&mut self, problem: &Problem, parent: u32) {
        self.expanded += 1;
        let width = self.matters.len();
        let from = parent as usize * width;
        for at in 0..self.steps.len() {
            let step = &problem.steps[self.steps[at]];
            if !all_hold(&step.needs, self.state(parent)) {
                continue;
            }
            let new = self.values.len();
            self.values.extend_from_within(from..from + width);
            for effect in step.effects.iter().filter(|effect| self.matters[effect.variable()]) {
                effect.apply(&mut self.values[new..]);
            }
            self.reach(Node {
                parent,
                step: self.steps[at] as u32,
                cost: self.nodes[parent as usize].cost + step.cost,
            });
        }
    }

    /// Takes in the state whose values have just been appended, unless it has been reached as cheaply before.
    fn reach(&mut self, node: Node) {
        let new = self.nodes.len() as u32;
        let place = self.place_of(new);
        let number = self.table[place].min(new);
        if number == new {
            self.table[place] = new;
            self.nodes.push(node);
            if 2 * self.nodes.len() > self.table.len() {
                self.grow_table();
            }
        } else {
            self.values.truncate(self.values.len() - self.matters.len());
            if node.cost >= self.nodes[number as usize].cost {
                return;
            }
            self.nodes[number as usize] = node;
        }
        let state = self.state(number);
        let left = self.estimates.iter().fold(0.0, |sum, estimate| sum + estimate.cost(state));
        if left.is_finite() {
            self.open.push(Reverse(((node.cost + left).to_bits(), left.to_bits(), number)));
        }
    }

    /// The place in the table that holds an equal state, or else the free one where it belongs.
    fn place_of(&self, number: u32) -> usize {
        let state = self.state(number);
        let mix = |hash: u64, value: &f32| {
            (hash.rotate_left(23) ^ u64::from(value.to_bits())).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let mut place = (state.iter().fold(0, mix) >> 32) as usize;
        loop {
            place &= self.table.len() - 1;
            if self.table[place] == NONE || self.state(self.table[place]) == state {
                return place;
            }
            place += 1;
        }
    }

    fn grow_table(&mut self) {
        self.table = vec![NONE; 4 * self.table.len()];
        for number in 0..self.nodes.len() as u32 {
            let place = self.place_of(number);
            self.table[place] = number;
        }
    }

    fn state(&self, number: u32) -> &[f32] {
        let width = self.matters.len();
        &self.values[number as usize * width..][..width]
    }

    fn steps_to(&self, number: u32) -> Vec<usize> {
        let way_back =
            std::iter::successors(self.nodes.get(number as usize), |node| self.nodes.get(node.parent as usize));
        let mut steps: Vec<usize> =
            way_back.take_while(|node| node.step != NONE).map(|node| node.step as usize).collect();
        steps.reverse();
        steps
    }

    fn reason(&self, problem: &Problem) -> String {
        if self.nodes.is_empty() {
            let bounds = Bounds::of(problem);
            return explain(problem, |test| bounds.allow(test));
        }
        explain(problem, |test| (0..self.nodes.len() as u32).any(|number| test.holds(self.state(number))))
    }
}

impl Estimate {
    fn for_goal(problem: &Problem, steps: &[usize]) -> Vec<Self> {
        let estimate = |test: &Test| {
            let Test::Within(variable, least, most) = *test else { return None };
            let [to_set, to_raise, to_lower] = [f32::INFINITY; 3];
            let mut estimate = Self { variable, least, most, to_set, to_raise, to_lower };
            for step in steps.iter().map(|step| &problem.steps[*step]) {
                let is_helped = |test: &Test| step.effects.iter().any(|effect| test.is_helped_by(effect));
                if is_helped(test) {
                    let helped = problem.goal.iter().filter(|want| is_helped(&want.test)).count();
                    estimate.add_step(&step.effects, step.cost / helped as f32);
                }
            }
            Some(estimate)
        };
        problem.goal.iter().filter_map(|want| estimate(&want.test)).collect()
    }

    fn add_step(&mut self, effects: &[Effect], cost: f32) {
        let mut added = 0.0;
        for effect in effects.iter().filter(|effect| effect.variable() == self.variable) {
            match effect {
                Effect::Add(_, amount) => added += amount,
                Effect::Set(..) | Effect::Compute(..) => self.to_set = self.to_set.min(cost),
            }
        }
        if added > 0.0 {
            self.to_raise = self.to_raise.min(cost / added);
        } else if added < 0.0 {
            self.to_lower = self.to_lower.min(cost / -added);
        }
    }

    fn cost(&self, state: &[f32]) -> f32 {
        let value = state[self.variable];
        if value < self.least {
            self.to_set.min((self.least - value) * self.to_raise)
        } else if value > self.most {
            self.to_set.min((value - self.most) * self.to_lower)
        } else {
            0.0
        }
    }
}
