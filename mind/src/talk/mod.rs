//! A mind's part in a conversation, and what a conversation may ask of the world. The lines themselves aren't here.
//!
//! Whoever runs conversations holds an NPC with a [`Prompt`], hears from it through a [`Reply`], and reads and changes
//! facts through a [`Parley`].

mod effect;
mod engagement;
mod parley;
mod shown;

pub use effect::Effect;
pub(crate) use engagement::Engagement;
pub use engagement::{Prompt, Reply};
pub use parley::{Parley, Probe, Test};
pub use shown::{Choice, Cue, Line, Menu, TalkEnding};
