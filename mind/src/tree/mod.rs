//! Behaviour trees.
//!
//! A tree is compiled once into a flat array, with its subtrees inlined, and all NPCs share that. An NPC
//! keeps only a few words for the branch that is running, and a place for each action that can run at once.

mod arguments;
mod builder;
mod call;
mod compile;
mod fingerprint;
mod outline;
mod pass;
mod run;
mod source;
mod template;

pub use builder::{Node, Order};
pub(crate) use compile::Compiler;
pub(crate) use run::TreeRun;
pub(crate) use source::TreeSource;
pub(crate) use template::Tree;
