//! The dialogue crate, used as a game would use it.

mod cldr;
mod damage;
mod exports;
mod fixture;
mod mistakes;
mod pitfalls;
mod reload;
mod rules;
mod runner;
mod sheets;
mod sources;
mod stagehand;
mod text;
