//! Scenario files and the built-in scenes. The program, the tests and the benchmarks all play the same ones.

mod built_in;
mod crowd;
mod doorway;
mod file;
mod horde;
mod refit;
mod scatter;
mod script;
mod standoff;
mod town;
mod yard;

pub use built_in::{BUILT_IN, SCHEMA, STARTER, built_in};
pub use crowd::Crowd;
pub use doorway::rooms;
pub use file::{Loaded, Outline, Overrides, Play, Scenario, registry};
pub use horde::Horde;
pub use scatter::scatter;
pub use script::Script;
pub use standoff::{Aimed, Side, Standoff};
pub use town::Town;
pub use yard::yard;

/// The length of a scenario's frame. Seconds.
pub const DT: f32 = 1.0 / 60.0;
