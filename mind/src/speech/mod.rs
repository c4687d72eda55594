//! Personas, and the barks that an NPC calls out in one.

mod persona;
mod state;

pub use persona::{FreeTalk, Persona, TalkOutcome};
pub(crate) use persona::{NamedPersona, check_lines};
pub(crate) use state::Speech;
