//! Conversations on the stage. They run after the NPCs' turns, so a threat ends one in the frame in which it arrives.

mod active_talk;
mod cast;
#[cfg(feature = "dialogue")]
mod cursor;
mod ending;
mod free_talk;
#[cfg(not(feature = "dialogue"))]
mod no_cursor;
mod open_talks;
mod runner;
#[cfg(feature = "dialogue")]
mod why_not;

#[cfg(feature = "dialogue")]
use cursor::DialogueCursor;
#[cfg(not(feature = "dialogue"))]
use no_cursor::DialogueCursor;
#[cfg(not(feature = "dialogue"))]
pub(crate) use no_cursor::line_alternatives;
pub(crate) use open_talks::{OpenTalks, TalkCommand};
pub(crate) use runner::TalkRunner;
#[cfg(feature = "dialogue")]
pub(crate) use why_not::line_alternatives;
