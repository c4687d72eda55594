use crate::{address, filter, ollama::Server, prompt};
use greenroom_agents::{Error, Handle, LinesWanted, Notice, Plugin, Result, Topic};
use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

const DEFAULT_ADDRESS: &str = "127.0.0.1";
/// Small models often copy an example, so one request gets a few tries.
const TRIES: usize = 3;
/// This many accepted lines are remembered, so as not to accept them again.
const RECENT: usize = 64;
const FIRST_PAUSE: Duration = Duration::from_millis(250);
const LONGEST_PAUSE: Duration = Duration::from_secs(8);

/// Keeps each persona's pools of generated lines filled. Give it to `Stage::plug_in`.
///
/// When the server fails it logs one warning through `tracing`, and tries again after a growing pause.
#[derive(Clone, Debug)]
#[must_use]
pub struct LlmWorker {
    server: Server,
    recent: VecDeque<String>,
    /// The last failure and the pause that followed it, until a request succeeds.
    trouble: Option<(String, Duration)>,
}

impl LlmWorker {
    /// A worker that asks a model, such as `llama3.2`, on this machine's Ollama server.
    pub fn ollama(model: impl Into<String>) -> Self {
        let url = address::parse(DEFAULT_ADDRESS).expect("the default address is valid");
        Self { server: Server::new(url, model.into()), recent: VecDeque::new(), trouble: None }
    }

    /// Uses the server at another address: `host`, `host:port` or a URL.
    ///
    /// # Errors
    /// When it is none of those. The server isn't contacted here.
    pub fn at(mut self, address: &str) -> Result<Self> {
        self.server.url = address::parse(address).map_err(Error::Invalid)?;
        Ok(self)
    }

    /// How many CPU threads the model may use. 1 by default: while a game keeps the cores busy,
    /// more threads mostly wait for each other.
    pub fn threads(mut self, threads: u32) -> Self {
        self.server.threads = threads.max(1);
        self
    }

    async fn write_line(&mut self, wanted: &LinesWanted) -> Result<Option<String>, String> {
        for _ in 0..TRIES {
            // A fixed seed would repeat the line.
            let seed = RandomState::new().hash_one(()) as u32 >> 1;
            let reply = self.server.chat(prompt::conversation(wanted, seed as usize), seed as i32).await?;
            let canned = wanted.profile.barks.values().flatten().map(|line| line.as_str());
            let known = canned.chain(self.recent.iter().map(String::as_str));
            match reply.as_deref().map_or(Err("it was cut off"), |reply| filter::accept(reply, known)) {
                Ok(line) => {
                    self.recent.push_front(line.clone());
                    self.recent.truncate(RECENT);
                    return Ok(Some(line));
                }
                Err(reason) => tracing::debug!(target: "greenroom::llm", "{reply:?} is rejected: {reason}"),
            }
        }
        Ok(None)
    }

    async fn back_off(&mut self, failure: String) {
        let pause = match self.trouble.take() {
            Some((last, pause)) if last == failure => (pause * 2).min(LONGEST_PAUSE),
            _ => {
                tracing::warn!(target: "greenroom::llm", "NPCs keep to their canned lines: {failure}");
                FIRST_PAUSE
            }
        };
        self.trouble = Some((failure, pause));
        tokio::time::sleep(pause).await;
    }
}

impl Plugin for LlmWorker {
    fn name(&self) -> &str {
        "llm"
    }

    fn topics(&self) -> &[Topic] {
        &[Topic::LinesWanted]
    }

    async fn notice(&mut self, notice: Notice, stage: &Handle) {
        let Notice::LinesWanted(wanted) = notice else { return };
        let written = self.write_line(&wanted).await;
        let lines = written.iter().flatten().cloned().collect();
        // This fails only once the stage is closing.
        let _ = stage.offer_lines(wanted.persona, wanted.tag, lines);
        match written {
            Ok(_) => self.trouble = None,
            Err(failure) => self.back_off(failure).await,
        }
    }
}
