//! The stage as a game uses it.

mod actions;
mod allocations;
mod determinism;
mod errors;
mod faults;
mod hosting;
mod messages;
mod navigation;
mod perception;
mod plugins;
mod reflexes;
mod scene;
mod tactics;
mod trace;
