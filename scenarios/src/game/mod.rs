//! The game's part in a scenario that has scripted players.
//!
//! A [`ScriptedGame`] owns the players, and makes each `change` when its time comes. Each player follows a list of `step`s, and `talk` is its side of a
//! conversation. Saves and recordings of the program hold all of these types, so their serde forms must not change.

mod change;
mod player;
mod scripted_game;
mod step;
mod talk;
mod walk;

pub(crate) use change::{Change, ChangeKind};
pub(crate) use player::ScriptedPlayer;
pub(crate) use scripted_game::GameSettings;
pub use scripted_game::ScriptedGame;
pub(crate) use step::{RUN_SPEED, Step, StepKind, WALK_SPEED};
