//! Decides who controls an NPC, and runs that holder's task.
//!
//! One task runs at a time. From the strongest down, control goes to an order, the escape from a danger, a tactic, a conversation, an assignment,
//! a purpose's behaviour, and the archetype's brain.

mod holder;
mod save;
mod state;
mod why_not;

pub(crate) use state::Arbiter;
