//! The LLM worker: against real servers, against a mock that misbehaves, and with a model whose words a test supplies.

mod barks;
mod deeds;
mod faults;
mod game;
mod mock;
mod models;
mod nudges;
mod puppet;
mod real;
mod talk;
