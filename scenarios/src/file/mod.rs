//! Scenarios written as content: a `[scenario]` table says who stands where, and what the players do.

mod cast;
mod chat;
mod check;
mod format;
mod level;
mod load;
mod outline;
mod play;
mod player;
mod roster;
mod spot;
mod step;

pub use load::{Loaded, Overrides, Scenario, registry};
pub use outline::Outline;
pub use play::Play;
pub(crate) use {format::Rules, player::Player, step::Deed, step::Step};
