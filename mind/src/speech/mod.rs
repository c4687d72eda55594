//! Personas, and the barks that an NPC calls out in one.

mod persona;
mod state;

pub(crate) use persona::{BarkTag, NamedPersona, check_lines};
pub use persona::{FreeTalk, Persona, TalkOutcome};
pub(crate) use state::Speech;
