//! The built-in scenes. The program, the tests and the benchmarks all play the same ones.

mod crowd;
mod doorway;
mod scatter;
mod script;
mod standoff;
mod yard;

pub use crowd::Crowd;
pub use doorway::rooms;
pub use scatter::scatter;
pub use script::Script;
pub use standoff::{Aimed, Side, Standoff};
pub use yard::yard;

/// The length of a scenario's frame. Seconds.
pub const DT: f32 = 1.0 / 60.0;
