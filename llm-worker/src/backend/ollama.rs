//! Ollama's own API.
//!
//! ollama-rs builds the requests, but its client isn't used: that holds an answer of any size, loses the HTTP status
//! and why an answer ended, and drops a chunk that ends inside a character.

use super::http::{Advice, Server};
use super::{Backend, Failure, FailureKind, Request, Role, Sink, Usage, address};
use greenroom_agents::{Error, Result};
use ollama_rs::generation::chat::{ChatMessage, request::ChatMessageRequest};
use ollama_rs::generation::parameters::{KeepAlive, TimeUnit};
use ollama_rs::models::ModelOptions;
use serde_json::{Value, json};

const PORT: u16 = 11434;
const HOST_VARIABLE: &str = "OLLAMA_HOST";
/// Ollama's own five minutes would unload the model in any quiet stretch of a game.
const KEEP_ALIVE: KeepAlive = KeepAlive::Until { time: 30, unit: TimeUnit::Minutes };

/// A model on an Ollama server.
#[derive(Clone, Debug)]
#[must_use]
pub struct Ollama {
    server: Server,
    /// What is wrong with `OLLAMA_HOST`, unless another address is given.
    mistake: Option<String>,
    model: String,
    threads: u32,
}

impl Ollama {
    /// A model, such as `llama3.2`, at the address in `OLLAMA_HOST`, or else on this machine.
    pub fn new(model: impl Into<String>) -> Self {
        let host = std::env::var(HOST_VARIABLE).ok().filter(|host| !host.trim().is_empty());
        let given = host.map(|host| address::parse(&host, PORT)).transpose();
        let mistake = given.as_ref().err().map(|mistake| format!("in {HOST_VARIABLE}, {mistake}"));
        let url = given.ok().flatten().unwrap_or_else(|| address::this_machine(PORT));
        Self { server: Server::new(url), mistake, model: model.into(), threads: 1 }
    }

    /// Uses the server at another address: `host`, `host:port`, `:port` or a URL.
    ///
    /// # Errors
    /// When it is none of those. The server isn't contacted here.
    pub fn at(self, address: &str) -> Result<Self> {
        let url = address::parse(address, PORT).map_err(Error::Invalid)?;
        Ok(Self {
            server: self.server.with_url(address::without(url, &["api/chat", "api/generate", "api", "v1"])),
            mistake: None,
            ..self
        })
    }

    /// Sends a bearer token, for a server behind a proxy. It is never logged or traced.
    pub fn api_key(self, key: &str) -> Self {
        Self { server: self.server.with_key(key), ..self }
    }

    /// How many CPU threads the model may use. 1 by default: while a game keeps the cores busy, more mostly wait for
    /// each other.
    pub fn threads(self, threads: u32) -> Self {
        Self { threads: threads.max(1), ..self }
    }

    fn body(&self, request: &Request) -> Value {
        let messages = request.messages.iter().map(|message| match message.role {
            Role::System => ChatMessage::system(message.text.clone()),
            Role::User => ChatMessage::user(message.text.clone()),
            Role::Assistant => ChatMessage::assistant(message.text.clone()),
        });
        let options = ModelOptions::default().temperature(request.temperature).seed(request.seed);
        let options = options.num_predict(request.max_tokens.into()).num_thread(self.threads);
        let options = options.repeat_penalty(if request.avoids_repeats { 1.1 } else { 1.0 });
        // Thinking models think unless told not to, and every model takes being told.
        let chat = ChatMessageRequest::new(self.model.clone(), messages.collect()).options(options).think(false);
        let mut body = json!(chat.keep_alive(KEEP_ALIVE));
        body["stream"] = true.into();
        request.schema().into_iter().for_each(|schema| body["format"] = schema);
        body
    }
}

impl Backend for Ollama {
    fn model(&self) -> &str {
        &self.model
    }

    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
        if let Some(mistake) = &self.mistake {
            return Err(Failure::new(FailureKind::NoServer, mistake));
        }
        let advice = Advice {
            model: &self.model,
            start: "Start one with `ollama serve`, or give its address",
            get_model: &format!("Get it with `ollama pull {}`", self.model),
            wrong_kind: "If it isn't Ollama, ask it as an OpenAI-compatible server",
        };
        let mut lines =
            self.server.post("api/chat", &self.body(request), &advice).await.map_err(|(_, failure)| failure)?;
        while let Some(line) = lines.next().await? {
            let piece = self.server.json(&line)?;
            sink.push(piece["message"]["content"].as_str().unwrap_or_default())?;
            if piece["done"] == true {
                let tokens = piece["eval_count"].as_u64().and_then(|count| u32::try_from(count).ok());
                // An old server gives no reason.
                let is_cut_off = piece["done_reason"]
                    .as_str()
                    .map_or(tokens >= Some(request.max_tokens.into()), |it| it == "length");
                return Ok(Usage { tokens, is_cut_off });
            }
        }
        Err(self.server.failure(FailureKind::Broken, "stopped in the middle of its answer"))
    }
}
