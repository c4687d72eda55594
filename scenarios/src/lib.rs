//! Scenario files and the built-in scenes. The program, the tests and the benchmarks all play the same ones.
//!
//! A scenario puts entities on a stage and returns a [`Script`], which then plays the game's part around each frame.
//!
//! - `crowd`, `doorway`, `standoff`, `horde`, `colony` and `town` are the scenarios that are written in Rust.
//! - `file` loads a scenario that is written as content, and `built_in` holds those that ship with the program. `open` puts any of them on a stage.
//! - `expectations` judges a run by what a scenario file says must and must not happen.
//! - `game` runs the scripted players of a scenario file and of the town.
//! - `placement`, `time` and `yard` are what all scenarios share.

mod built_in;
mod colony;
mod crowd;
mod doorway;
mod expectations;
mod file;
mod game;
mod horde;
mod open;
mod placement;
mod script;
mod standoff;
mod time;
mod town;
mod yard;

pub use built_in::{BUILT_IN, STARTER, built_in};
pub use colony::Colony;
pub use crowd::Crowd;
pub use doorway::rooms;
pub use expectations::Expectations;
pub use file::{Loaded, Outline, Overrides, Scenario, registry, schema};
pub use game::ScriptedGame;
pub use horde::Horde;
pub use open::open_built_in;
pub use placement::scatter;
pub use script::Script;
pub use standoff::{Aimed, Side, Standoff};
pub use time::DT;
pub use town::Town;
pub use yard::yard;
