//! The checks that `.ci/platforms` runs on each platform, whose answers must be the same on all of them.
//!
//! `main.rs` runs them as a program, and `examples/wasm_checks.rs` from JavaScript. The tests of the C library and of the C# package do the same in
//! their own languages.

mod benchmark;
mod checks;
mod game;

pub use benchmark::{time_frames, write_crowd};
pub use checks::{bake, go_on, replay, scenario_hashes};
pub use game::record;
