//! Running a conversation from a game loop.

mod bindings;
mod choices;
mod conversation;
mod game;
mod program;
mod saved;
mod trail;

pub(crate) use bindings::Act;
pub use bindings::{Bindings, Hook};
pub use choices::{ChoiceRef, Choices};
pub(crate) use conversation::Phase;
pub use conversation::{Conversation, Cue, Wait};
pub use game::Game;
pub use program::{Program, Settings};
pub use saved::Saved;
