//! Talking to a language model: the [`Backend`] trait, and the back ends for Ollama and OpenAI-compatible servers.

mod address;
mod failure;
mod http;
mod interface;
mod loading;
mod ollama;
mod openai;
mod reasoning;
mod request;
mod sink;

pub use failure::{Failure, FailureKind};
pub use interface::Backend;
pub(crate) use interface::DynBackend;
pub use ollama::Ollama;
pub use openai::OpenAi;
pub use request::{ChatMessage, Request, Role, Usage};
pub(crate) use sink::Reader;
pub use sink::Sink;
