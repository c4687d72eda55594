//! The slower half of an NPC under threat: it weighs four ways to cope, a few times a second.

mod choose;
mod cover;
mod set;

pub(crate) use choose::{facing_threat, update_tactics, weigh_tactics};
pub(crate) use set::TacticSet;
