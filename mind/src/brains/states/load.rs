//! Reads a node's `states`, and checks that each can be reached.

use super::machine::{Destination, State, StateMachine, Transition, Trigger};
use crate::definitions::{PathStep, SourceCursor};
use crate::eval::Amount;
use crate::protocol::Status;
use crate::task::{BrainDef, Plan};
use greenroom_world::{Name, UnknownName};

const MAX_DEPTH: usize = 8;
const MAX_STATES: usize = 1024;
const ENDINGS: [(&str, Option<Status>); 3] =
    [("succeeded", Some(Status::Succeeded)), ("failed", Some(Status::Failed)), ("ended", None)];

#[derive(Default)]
struct Loader {
    states: Vec<State>,
    plans: Vec<Plan>,
    /// Where each state stands in the file.
    places: Vec<Vec<PathStep>>,
    links: Vec<Link>,
}

/// A transition's `to`, which is looked up once all states have been read.
struct Link {
    state: usize,
    transition: usize,
    to: Name,
    place: Vec<PathStep>,
}

impl StateMachine {
    pub fn load(def: &mut BrainDef) -> Option<Self> {
        let problems = def.cursor.problem_count();
        let mut loader = Loader::default();
        def.tables("states", |state| loader.read_state(state, None))?;
        let Loader { states, plans, places, links } = loader;
        let mut machine = Self { states, plans };
        let at = |path: &[PathStep]| SourceCursor { path: path.to_vec(), ..def.cursor.clone() };
        for Link { state, transition, to, place } in links {
            let found = machine.states.iter().position(|state| state.name == to);
            let unknown = || UnknownName::new("state", &to, machine.states.iter().map(|state| &state.name));
            if let Some(found) = at(&place).or_report(found.ok_or_else(unknown)) {
                machine.states[state].transitions[transition].destination = Destination::State(found);
            }
        }
        // After another mistake, such as a misspelt `to`, a state may only seem to be out of reach.
        if def.cursor.problem_count() > problems {
            return None;
        }
        let is_reached = machine.reachable();
        for (number, state) in machine.states.iter().enumerate() {
            if !is_reached[number] && state.parent.is_none_or(|parent| is_reached[parent]) {
                let message =
                    format!("the state `{}` can't be reached: no transition that can be taken leads to it", state.name);
                at(&places[number]).key("name").report(message);
            }
        }
        Some(machine)
    }

    /// Whether each state can ever be active.
    fn reachable(&self) -> Vec<bool> {
        let mut is_reached = vec![false; self.states.len()];
        let mut entered = vec![0];
        while let Some(state) = entered.pop() {
            for active in self.lineage(self.innermost(state)) {
                if !std::mem::replace(&mut is_reached[active], true) {
                    entered.extend(self.states[active].transitions.iter().filter_map(|it| match it.destination {
                        Destination::State(next) => Some(next),
                        Destination::End(_) => None,
                    }));
                }
            }
        }
        is_reached
    }
}

impl Loader {
    fn read_state(&mut self, def: &mut BrainDef, parent: Option<usize>) -> Option<()> {
        let name: Name = def.value("name")?;
        let number = self.states.len();
        let depth = parent.map_or(0, |parent| self.states[parent].depth + 1);
        if depth >= MAX_DEPTH || number >= MAX_STATES {
            return def.cursor.refuse(format!("a state machine has at most {MAX_STATES} states, {MAX_DEPTH} deep"));
        }
        if self.states.iter().any(|other| other.name == name) {
            def.report("name", format!("the machine already has a state `{name}`"));
        }
        let plan = def.node("do").map(|plan| {
            self.plans.push(plan);
            self.plans.len() - 1
        });
        self.states.push(State { name, parent, depth, plan, transitions: Vec::new() });
        self.places.push(def.cursor.path.clone());
        def.tables("transitions", |transition| self.read_transition(transition, number));
        def.tables("states", |inner| self.read_state(inner, Some(number)));
        Some(())
    }

    fn read_transition(&mut self, def: &mut BrainDef, state: usize) -> Option<()> {
        let event_name: Option<Name> = def.value("on");
        let event = event_name.as_ref().and_then(|name| read_trigger(name, &def.cursor.key("on")));
        if matches!(event, Some(Trigger::Ended(_))) && self.states[state].plan.is_none() {
            def.report("on", format!("`{}` has no `do` that could end", self.states[state].name));
        }
        let conditions = def.conditions("if").unwrap_or_default();
        let after: Option<Amount> = def.value("after");
        if let Some(Err(message)) = after.as_ref().map(|after| after.check(def.content(), "after", [0.0, f32::MAX])) {
            def.report("after", message);
        }
        let reasons = event_name.iter().map(|name| format!("on {name}"));
        let reasons = reasons.chain(conditions.iter().map(|condition| format!("if {}", condition.text)));
        let reasons: Vec<String> = reasons.chain(after.as_ref().map(|_| "after its time".to_owned())).collect();

        let transition = self.states[state].transitions.len();
        let destination = match (def.value::<Name>("to"), def.value::<Name>("end").as_deref()) {
            (Some(to), None) => {
                self.links.push(Link { state, transition, to, place: def.cursor.key("to").path });
                Destination::State(state)
            }
            (None, Some("success")) => Destination::End(Status::Succeeded),
            (None, Some("failure")) => Destination::End(Status::Failed),
            _ => {
                return def
                    .cursor
                    .refuse("a transition needs either `to`, or an `end` that is \"success\" or \"failure\"");
            }
        };
        let text = if reasons.is_empty() { "at once".into() } else { reasons.join(", ").into() };
        self.states[state].transitions.push(Transition { conditions, event, after, destination, text });
        Some(())
    }
}

fn read_trigger(name: &Name, cursor: &SourceCursor) -> Option<Trigger> {
    let stimuli = &cursor.content.values().stimuli;
    match ENDINGS.into_iter().find(|(word, _)| name == word) {
        Some((_, status)) => Some(Trigger::Ended(status)),
        None if stimuli.contains(name) => Some(Trigger::Stimulus(name.clone())),
        None => {
            let known = ENDINGS.into_iter().map(|(word, _)| word).chain(stimuli.iter().map(Name::as_str));
            cursor.or_report(Err(UnknownName::new("event", name, known)))
        }
    }
}
