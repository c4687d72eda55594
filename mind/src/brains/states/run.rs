//! A state machine as a [`Brain`].

use super::machine::{ActiveState, Destination, StateMachine, Transition, Trigger};
use crate::base::{TIME_EPSILON, TraceId};
use crate::eval::Evidence;
use crate::protocol::trace::Detail;
use crate::protocol::{MemoryKind, NodeStatus, Outcome, Status};
use crate::state::Scope;
use crate::task::{Brain, BrainContext, BrainView, Inquiry, Plan};
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

/// Where one NPC is in a machine.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MachineState {
    /// The active states, from the outermost in.
    active: Vec<ActiveState>,
    /// The stimuli up to this time on the stage's clock have been looked at.
    sensed_until: f64,
}

impl Brain for StateMachine {
    type State = MachineState;

    fn plans(&self) -> &[Plan] {
        &self.plans
    }

    fn slots(&self) -> usize {
        self.states.iter().map(|state| state.depth + 1).max().unwrap_or(1)
    }

    fn tick(&self, machine: &mut MachineState, npc: &mut BrainContext) -> Status {
        if machine.active.is_empty() {
            machine.sensed_until = npc.world().time() - 2.0 * TIME_EPSILON;
            self.enter(machine, npc, 0, None, npc.scope().cause);
        } else if npc.was_interruptible() {
            let taken = self.open_transition(machine, npc);
            machine.sensed_until = npc.world().time();
            match taken.map(|(transition, cause)| (transition.destination, transition, cause)) {
                Some((Destination::State(next), transition, cause)) => {
                    self.enter(machine, npc, next, Some(transition), cause)
                }
                Some((Destination::End(status), ..)) => return status,
                None => {}
            }
        }
        let mut wake_at = npc.next_look();
        for (slot, active) in machine.active.iter_mut().enumerate() {
            if npc.running_child(slot).is_some()
                && let Some(outcome) = npc.tick_child(slot).outcome()
            {
                active.has_succeeded = Some(outcome == Outcome::Succeeded);
                wake_at = npc.time();
            }
            let delays =
                self.states[active.state].transitions.iter().filter_map(|transition| transition.after.as_ref());
            let times = delays.map(|after| active.entered_at + f64::from(after.get(&npc.situation())));
            wake_at = times.filter(|time| *time > npc.time() + TIME_EPSILON).fold(wake_at, f64::min);
        }
        npc.sleep_until(wake_at);
        Status::Running
    }

    fn accepts(&self, machine: &MachineState) -> bool {
        let mut parent = None;
        machine.active.iter().all(|active| {
            self.states.get(active.state).is_some_and(|state| state.parent == parent.replace(active.state))
        })
    }

    fn caption(&self) -> Option<Name> {
        Some(Name::literal("state machine"))
    }

    /// Shows every state, with the nodes and the transitions of those that are active.
    fn describe(&self, machine: &MachineState, view: &mut BrainView) {
        for (number, state) in self.states.iter().enumerate() {
            let depth = state.depth as u16;
            if machine.active.get(state.depth).is_none_or(|active| active.state != number) {
                view.row(depth, state.name.clone(), NodeStatus::Idle);
                continue;
            }
            view.row(depth, state.name.clone(), NodeStatus::Running);
            view.child(depth + 1, state.depth);
            for transition in &state.transitions {
                let whither = match transition.destination {
                    Destination::State(next) => &*self.states[next].name,
                    Destination::End(_) => "the end",
                };
                view.row(depth + 1, format!("to {whither}, {}", transition.text), NodeStatus::False);
            }
        }
    }

    fn explain(&self, machine: Option<&MachineState>, inquiry: &mut Inquiry) {
        self.explain_states(machine.map_or(&[], |machine| &machine.active), inquiry);
    }
}

impl StateMachine {
    /// The first transition that can be taken, with the trace record of what opened it. Outer states' come first.
    fn open_transition(&self, machine: &MachineState, npc: &BrainContext) -> Option<(&Transition, Option<TraceId>)> {
        let is_active = |state: usize| machine.active.iter().any(|active| active.state == state);
        for active in &machine.active {
            for transition in &self.states[active.state].transitions {
                let mut cause = npc.scope().cause;
                let has_happened = match &transition.event {
                    Some(Trigger::Ended(wanted)) => {
                        let last_end = npc.turn.me.notes.as_ref().and_then(|notes| notes.last_end);
                        cause = last_end.filter(|_| active.has_succeeded == Some(false)).or(cause);
                        active.has_succeeded.is_some_and(|result| wanted.is_none_or(|wanted| wanted == result.into()))
                    }
                    Some(Trigger::Stimulus(kind)) => {
                        let mut new = npc.memories().iter().filter(|memory| memory.time > machine.sensed_until);
                        let sensed = new.find(|memory| matches!(&memory.kind, MemoryKind::Sensed(own) if own == kind));
                        cause = sensed.and_then(|memory| memory.cause).or(cause);
                        sensed.is_some()
                    }
                    // A condition that goes on holding would otherwise enter its state again in every frame.
                    None => match transition.destination {
                        Destination::State(next) if is_active(next) => {
                            next == active.state && transition.after.is_some()
                        }
                        _ => true,
                    },
                };
                let elapsed = npc.time() - active.entered_at + TIME_EPSILON;
                if has_happened
                    && transition.after.as_ref().is_none_or(|after| elapsed >= after.get(&npc.situation()).into())
                    && transition.conditions.iter().all(|condition| condition.holds(&npc.situation()))
                    && !self.has_been_taken(transition, active, machine)
                {
                    return Some((transition, cause));
                }
            }
        }
        None
    }

    /// Whether a transition from a state to one inside it has been taken for a node's end, which goes on holding.
    fn has_been_taken(&self, transition: &Transition, from: &ActiveState, machine: &MachineState) -> bool {
        let Destination::State(next) = transition.destination else { return false };
        matches!(transition.event, Some(Trigger::Ended(_)))
            && self.states[next].depth > self.states[from.state].depth
            && machine.active.iter().any(|active| active.state == next)
    }

    /// Leaves the states that `next` isn't inside, and enters it and each first state inside it.
    fn enter(
        &self,
        machine: &mut MachineState,
        npc: &mut BrainContext,
        next: usize,
        transition: Option<&Transition>,
        cause: Option<TraceId>,
    ) {
        let innermost = self.innermost(next);
        let is_kept = |active: &&ActiveState| self.lineage(next).skip(1).any(|outer| outer == active.state);
        let kept = machine.active.iter().take_while(is_kept).count();
        let mut evidence = Evidence::default();
        let mut reasons = Vec::new();
        for condition in transition.filter(|_| npc.turn.out.tracing).iter().flat_map(|it| &it.conditions) {
            evidence.add(&condition.expression, &npc.situation());
            reasons.push(condition.describe(&npc.situation()));
        }
        let name = |state: usize| self.states[state].name.clone();
        let has_event = transition.is_some_and(|it| matches!(it.event, Some(Trigger::Stimulus(_))));
        let cause =
            npc.turn.trace(evidence.of_change().filter(|_| !has_event).or(cause), None, |names| Detail::StateEntered {
                npc: names.me(),
                state: name(innermost),
                from: machine.active.last().map(|active| name(active.state)),
                reason: transition.map_or(Name::literal("at the start"), |it| it.text.clone()),
                outer: self
                    .lineage(innermost)
                    .skip(1)
                    .filter(|state| self.states[*state].depth >= kept)
                    .map(name)
                    .collect(),
                reasons,
            });
        for slot in (kept..machine.active.len()).rev() {
            npc.stop_child(slot, Outcome::Cancelled);
        }
        machine.active.truncate(kept);
        let entered = self.lineage(innermost).take_while(|state| self.states[*state].depth >= kept);
        machine.active.extend(entered.map(|state| ActiveState { state, entered_at: npc.time(), has_succeeded: None }));
        machine.active[kept..].reverse();
        for (slot, active) in machine.active.iter().enumerate().skip(kept) {
            if let Some(plan) = self.states[active.state].plan {
                npc.start_child_in(slot, plan, Scope { cause: Some(cause), ..npc.scope() });
            }
        }
    }
}
