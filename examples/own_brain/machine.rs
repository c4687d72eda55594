//! A finite state machine, as a kind of brain that Greenroom doesn't have.

use greenroom::Status;
use greenroom::brain::{Brain, BrainContext, BrainDef, BrainView, Condition, NodeStatus, Plan};

/// In content, `machine = [{ name = "rest", do = NODE, until = CONDITIONS, then = "work" }, ..]`. It begins in the first state.
pub struct Machine {
    states: Vec<State>,
    /// What each state runs.
    plans: Vec<Plan>,
}

struct State {
    name: String,
    /// The state ends when all of these hold, or else when its plan does.
    until: Vec<Condition>,
    /// The number of the state that comes next.
    then: usize,
}

impl Machine {
    pub fn load(def: &mut BrainDef) -> Option<Self> {
        let tables = def.tables("machine", |state| {
            let name: String = state.value("name")?;
            let then: String = state.value("then")?;
            Some((name, then, state.conditions("until").unwrap_or_default(), state.node("do")?))
        })?;
        let mut machine = Self { states: Vec::new(), plans: Vec::new() };
        for (name, then, until, plan) in tables.iter().cloned() {
            let Some(then) = tables.iter().position(|(other, ..)| *other == then) else {
                def.report("machine", format!("`{name}` leads to `{then}`, and there is no such state"));
                return None;
            };
            machine.states.push(State { name, until, then });
            machine.plans.push(plan);
        }
        Some(machine)
    }
}

impl Brain for Machine {
    /// The number of the state that the NPC is in.
    type State = usize;

    fn plans(&self) -> &[Plan] {
        &self.plans
    }

    fn tick(&self, current: &mut usize, npc: &mut BrainContext) -> Status {
        let state = &self.states[*current];
        let mut scope = npc.scope();
        let is_over = !state.until.is_empty() && state.until.iter().all(|condition| npc.test(condition, &mut scope));
        if is_over && npc.is_child_interruptible(0) {
            *current = state.then;
            npc.start_child_in(0, *current, scope);
        } else if npc.running_child(0).is_none() {
            npc.start_child(0, *current);
        }
        if npc.tick_child(0) != Status::Running {
            *current = self.states[*current].then;
        }
        Status::Running
    }

    fn accepts(&self, current: &usize) -> bool {
        *current < self.states.len()
    }

    fn describe(&self, current: &usize, view: &mut BrainView) {
        for (number, state) in self.states.iter().enumerate() {
            if number == *current {
                view.row(0, &*state.name, NodeStatus::Running);
                view.child(1, 0);
            } else {
                view.row(0, &*state.name, NodeStatus::Idle);
            }
        }
    }
}
