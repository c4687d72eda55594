//! `greenroom llm`, and the options that name a model.

mod barks;

use anyhow::{Result, bail};
use greenroom_llm::{LlmWorker, Ollama, OpenAi, Verdict};
use greenroom_world::text::printable;
use std::{io::Write, time::Duration};

/// A key on the command line would show in the shell's history and the list of processes.
const KEY_VARIABLE: &str = "GREENROOM_API_KEY";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Find out whether a model can be reached and is fast enough, and what to do if not
    Doctor(Model),
    /// Have a model write lines for a scenario's personas, as a content file to review and ship
    Barks(barks::Args),
}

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

    pub fn worker(&self) -> Result<LlmWorker> {
        let (address, key) = (self.address.as_deref(), std::env::var(KEY_VARIABLE).unwrap_or_default());
        let worker = match self.api.or(address.filter(|it| it.contains("/v1")).map(|_| Api::Openai)) {
            Some(Api::Openai) => {
                LlmWorker::new(OpenAi::new(address.unwrap_or("127.0.0.1"), self.name())?.api_key(&key))
            }
            _ => {
                let ollama = Ollama::new(self.name()).api_key(&key);
                let ollama = self.llm_threads.into_iter().fold(ollama, Ollama::threads);
                LlmWorker::new(address.into_iter().try_fold(ollama, Ollama::at)?)
            }
        };
        Ok(self.llm_timeout.into_iter().map(Duration::from_secs).fold(worker, LlmWorker::timeout))
    }
}

pub fn llm(command: &Command, out: &mut impl Write) -> Result<()> {
    match command {
        Command::Doctor(model) => doctor(model, out),
        Command::Barks(args) => barks::barks(args, out),
    }
}

fn doctor(model: &Model, out: &mut impl Write) -> Result<()> {
    let worker = model.worker()?;
    crate::setup::note(format!("asking `{}` for two lines. Loading it may take a minute", model.name()))?;
    let found = worker.diagnose();
    let figures = [
        ("first line", found.first_seconds, "s, with loading"),
        ("next line", found.line_seconds, "s"),
        ("speed", found.tokens_per_second, "tokens a second"),
    ];
    for (label, figure, unit) in figures {
        figure.iter().try_for_each(|figure| writeln!(out, "  {label:12}{figure:.1} {unit}"))?;
    }
    for (text, rejected) in &found.samples {
        let verdict = rejected.as_ref().map_or(String::new(), |reason| format!(" (rejected, because {reason})"));
        writeln!(out, "  {:12}\"{}\"{verdict}", "sample", printable(text))?;
    }
    let heading = match found.verdict {
        Verdict::Healthy => return Ok(writeln!(out, "healthy: {}", found.advice)?),
        Verdict::NoServer => "no server",
        Verdict::NoModel => "missing model",
        Verdict::TooSlow => "too slow",
        _ => "trouble",
    };
    bail!("{heading}: {}", found.advice)
}
