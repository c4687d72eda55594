//! A plug-in that has a language model write NPCs' lines, nudge their tactics and answer players, all off the frame.
//!
//! The game never waits for it. With the model absent, slow, dead or talking nonsense, NPCs say their canned lines.
//!
//! An [`LlmWorker`] asks a [`Backend`] what its [`Prompts`] say, and filters all that comes back.

// Each line of this map imports only from the lines above it:
//
//   backend                                  talking to a model
//   language, sentences, word_lists          what is known of words in any language
//   prompts, filter                          what a model is asked, and what it may say
//   generator                                one request, from its prompt to its filtered answer
//   queue, cache, circuit_breaker, status    the parts of the service
//   service                                  the task that answers a stage's requests
//   worker, offline, diagnosis               `LlmWorker` as a plug-in, and its uses with no stage
mod backend;
mod cache;
mod circuit_breaker;
mod diagnosis;
mod filter;
mod generator;
mod language;
mod offline;
mod prompts;
mod queue;
mod sentences;
mod service;
mod stand_ins;
mod status;
mod word_lists;
mod worker;

pub use backend::{Backend, ChatMessage, Failure, FailureKind, Ollama, OpenAi, Request, Role, Sink, Usage};
pub use diagnosis::{Diagnosis, Verdict};
pub use offline::Batch;
pub use prompts::{Prompts, StandardPrompts, defuse};
pub use worker::LlmWorker;
