//! The options that name a language model, which `demo`, `run` and the `llm` commands share.

use anyhow::Result;
use greenroom_llm::{LlmWorker, Ollama, OpenAi};
use std::time::Duration;

/// The environment variable that holds the API key. A key on the command line would show in the shell's history and the
/// list of processes.
const KEY_VARIABLE: &str = "GREENROOM_API_KEY";

#[derive(clap::Args)]
pub struct Model {
    /// The server's address. For `llm` commands it is OLLAMA_HOST, or else this machine's Ollama, by default
    #[arg(long = "llm", value_name = "URL")]
    pub address: Option<String>,
    /// The model to ask [default: llama3.2]
    #[arg(long = "model", value_name = "NAME")]
    name: Option<String>,
    /// The kind of server [default: openai if the address has /v1, or else ollama]. A key is read from GREENROOM_API_KEY
    #[arg(long, value_name = "KIND")]
    api: Option<Api>,
    /// How many CPU threads Ollama may use [default: 1, unless another client shares the model]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    llm_threads: Option<u32>,
    /// How long one request may take [default: 90]
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u64).range(1..=86_400))]
    llm_timeout: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Api {
    Ollama,
    Openai,
}

impl Model {
    /// The options that mean nothing without an address.
    pub const DETAILS: [&str; 4] = ["name", "api", "llm_threads", "llm_timeout"];

    pub fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("llama3.2")
    }

    /// Makes a worker that asks this model.
    pub fn worker(&self) -> Result<LlmWorker> {
        let address = self.address.as_deref();
        let key = std::env::var(KEY_VARIABLE).unwrap_or_default();
        let usual_api = if address.is_some_and(|it| it.contains("/v1")) { Api::Openai } else { Api::Ollama };
        let worker = match self.api.unwrap_or(usual_api) {
            Api::Openai => LlmWorker::new(OpenAi::new(address.unwrap_or("127.0.0.1"), self.name())?.api_key(&key)),
            Api::Ollama => {
                let mut ollama = Ollama::new(self.name()).api_key(&key);
                if let Some(threads) = self.llm_threads {
                    ollama = ollama.threads(threads);
                }
                if let Some(address) = address {
                    ollama = ollama.at(address)?;
                }
                LlmWorker::new(ollama)
            }
        };
        Ok(match self.llm_timeout {
            Some(seconds) => worker.timeout(Duration::from_secs(seconds)),
            None => worker,
        })
    }
}
