//! Behaviour trees.
//!
//! A tree is compiled once into a flat array, with its subtrees inlined, and all NPCs share that. An NPC
//! keeps only a few words for the branch that is running, and a place for each action that can run at once.

mod arguments;
mod builder;
mod call;
mod claims;
mod compile;
mod fingerprint;
mod flat;
mod outline;
mod run;
mod source;
mod transition;
mod traversal;
mod why_not;

pub use builder::{Node, Order};
pub(crate) use compile::{TreeCompiler, is_reserved_key};
pub(crate) use source::TreeSource;
#[cfg(feature = "schema")]
pub(crate) use {arguments::MAX_PARALLEL, compile::BODIES, compile::MODIFIERS};
