//! The director: it watches how the players are doing, sets the pace, and asks the game for enemies.

mod actor;
mod config;
mod metrics;
mod pacing;
mod save;
mod spawning;

pub use actor::{Director, DirectorView};
#[cfg(feature = "schema")]
pub(crate) use config::DirectorDef;
pub(crate) use config::DirectorSettings;
