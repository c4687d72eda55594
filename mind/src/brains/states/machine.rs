//! A state machine as it has been loaded, with its states in one list.

use crate::eval::{Amount, Condition};
use crate::protocol::Status;
use crate::task::Plan;
use greenroom_world::Name;
use serde::{Deserialize, Serialize};

pub(crate) struct StateMachine {
    /// Every state, with each before those inside it. The first is where the machine begins.
    pub(super) states: Vec<State>,
    pub(super) plans: Vec<Plan>,
}

pub(super) struct State {
    pub name: Name,
    pub parent: Option<usize>,
    /// How many states it is inside. That is also the slot in which its node runs.
    pub depth: usize,
    /// The number of the plan that runs while the state is active.
    pub plan: Option<usize>,
    pub transitions: Vec<Transition>,
}

/// A way out of a state. It is taken when all that it names holds.
pub(super) struct Transition {
    pub conditions: Vec<Condition>,
    pub event: Option<Trigger>,
    /// How long the state must have been active. Seconds.
    pub after: Option<Amount>,
    pub destination: Destination,
    /// When it is taken, in words for the trace.
    pub text: Name,
}

pub(super) enum Trigger {
    /// The state's node has ended: in this way, or with `None` in either.
    Ended(Option<Status>),
    /// The NPC has sensed a stimulus of this kind.
    Stimulus(Name),
}

#[derive(Clone, Copy)]
pub(super) enum Destination {
    State(usize),
    End(Status),
}

/// A state that an NPC is in.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct ActiveState {
    pub state: usize,
    pub entered_at: f64,
    /// Whether its node succeeded, once that has ended.
    pub has_succeeded: Option<bool>,
}

impl StateMachine {
    pub fn state_names(&self) -> impl Iterator<Item = &Name> {
        self.states.iter().map(|state| &state.name)
    }

    /// A state and those that it is inside, from the innermost out.
    pub(super) fn lineage(&self, state: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(state), |state| self.states[*state].parent)
    }

    /// The state in which entering `state` ends, by way of each first state inside it.
    pub(super) fn innermost(&self, mut state: usize) -> usize {
        while self.states.get(state + 1).is_some_and(|next| next.parent == Some(state)) {
            state += 1;
        }
        state
    }
}
