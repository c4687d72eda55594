//! Hierarchical state machines: states that run nodes and hold other states, with transitions on conditions, events and time.

mod load;
mod machine;
mod run;
mod why_not;

pub(crate) use machine::StateMachine;
