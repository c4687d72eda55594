//! Running a conversation from a game loop.
//!
//! [`Bindings`] name the game's conditions and actions, and a [`Program`] joins them to a database. A [`Conversation`]
//! is a state machine that goes through the [phases](Phase) of one node after another whenever it is polled.

mod bindings;
mod cancel;
mod choices;
mod conversation;
mod game;
mod loop_guard;
mod phase;
mod program;
mod resolved_text;
mod saved;

pub(crate) use bindings::BoundAction;
pub use bindings::{Bindings, Hook, Settings};
pub use cancel::Cancel;
pub use choices::{ChoiceRef, Choices};
pub use conversation::{Conversation, Cue, Wait};
pub use game::Game;
pub(crate) use phase::Phase;
pub use program::Program;
pub use saved::Saved;
