//! A plug-in that has a language model write NPCs' lines, nudge their tactics and answer players, all off the frame.
//!
//! The game never waits for it. With the model absent, slow, dead or talking nonsense, NPCs say their canned lines.
//!
//! An [`LlmWorker`] asks a [`Backend`] what its [`Prompts`] say, and filters all that comes back.

mod backend;
mod breaker;
mod cache;
mod doctor;
mod filter;
mod language;
mod meter;
mod offline;
mod prompts;
mod queue;
mod sentences;
mod service;
mod word_lists;
mod worker;
mod writer;

pub use backend::{Backend, ChatMessage, Failure, FailureKind, Ollama, OpenAi, Request, Role, Sink, Usage};
pub use doctor::{Diagnosis, Verdict};
pub use offline::Batch;
pub use prompts::{Prompts, StandardPrompts, defuse};
pub use worker::LlmWorker;
