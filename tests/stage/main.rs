//! The stage as a game uses it.

mod actions;
mod allocations;
mod determinism;
mod errors;
mod faults;
mod game_actions;
mod hosting;
mod library;
mod manual;
mod messages;
mod navigation;
mod objects;
mod perception;
mod pitfalls;
mod plugins;
mod queries;
mod random_trees;
mod reflexes;
mod reload;
mod scene;
mod tactics;
mod trace;
mod trees;
mod utility;
