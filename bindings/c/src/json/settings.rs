//! The settings that Rust gives to a builder, as JSON. One that is left out keeps the builder's default.

use crate::failure::{Failure, Result, Status};
use greenroom::llm::{Ollama, OpenAi};
use greenroom::{Budget, LlmWorker, StageBuilder};
use serde::{Deserialize, Serialize};
use std::time::Duration;

#[derive(Serialize, Deserialize)]
pub(crate) struct StageSettings {
    seed: Option<u64>,
    threads: Option<usize>,
    budget: Option<Budget>,
    aim_range: Option<f32>,
    path_budget: Option<u32>,
}

impl StageSettings {
    pub fn apply(self, mut builder: StageBuilder) -> StageBuilder {
        builder = with(builder, self.seed, StageBuilder::seed);
        builder = with(builder, self.threads, StageBuilder::threads);
        builder = with(builder, self.budget, StageBuilder::budget);
        builder = with(builder, self.aim_range, StageBuilder::aim_range);
        with(builder, self.path_budget, StageBuilder::path_budget)
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LlmSettings {
    model: String,
    #[serde(default)]
    backend: Backend,
    address: Option<String>,
    api_key: Option<String>,
    cache: Option<String>,
    #[serde(default)]
    block: Vec<String>,
    #[serde(default)]
    nudges: bool,
    /// Seconds.
    timeout: Option<f32>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Backend {
    #[default]
    Ollama,
    OpenAi,
}

impl LlmSettings {
    pub fn into_worker(self) -> Result<LlmWorker> {
        let key = self.api_key.as_deref();
        let mut worker = match (self.backend, self.address) {
            (Backend::Ollama, None) => LlmWorker::new(with(Ollama::new(self.model), key, Ollama::api_key)),
            (Backend::Ollama, Some(address)) => {
                LlmWorker::new(with(Ollama::new(self.model).at(&address)?, key, Ollama::api_key))
            }
            (Backend::OpenAi, Some(address)) => {
                LlmWorker::new(with(OpenAi::new(&address, self.model)?, key, OpenAi::api_key))
            }
            (Backend::OpenAi, None) => {
                return Err(Failure::new(Status::Invalid, "the `openai` back end needs an `address`"));
            }
        };
        if let Some(seconds) = self.timeout {
            let invalid =
                |_| Failure::new(Status::Invalid, format!("`timeout` is {seconds}, which is no number of seconds"));
            worker = worker.timeout(Duration::try_from_secs_f32(seconds).map_err(invalid)?);
        }
        if self.nudges {
            worker = worker.nudges();
        }
        Ok(with(worker, self.cache, LlmWorker::cache).block(self.block))
    }
}

/// Calls a builder's method if there is a value for it.
fn with<B, T>(builder: B, value: Option<T>, set: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}
