//! A plug-in that has a local language model write NPCs' lines, ahead of need and off the frame.
//!
//! The game never waits for it. With the model absent, slow or dead, NPCs say their canned lines
//! and the simulation is the same.

mod address;
mod filter;
mod ollama;
mod prompt;
mod worker;

pub use worker::LlmWorker;
