//! The back end for Ollama's own API.
//!
//! ollama-rs builds the requests, but its client isn't used: that holds an answer of any size, loses the HTTP status
//! and why an answer ended, and drops a chunk that ends inside a character.

use super::address;
use super::failure::{Failure, FailureKind};
use super::http::{Advice, PostError, ResponseLines, Server};
use super::interface::Backend;
use super::loading::Loader;
use super::reasoning::{Answer, ReasoningDetector};
use super::request::{Request, Role, Usage};
use super::sink::Sink;
use greenroom_agents::{Error, Result};
use ollama_rs::generation::chat::{ChatMessage, request::ChatMessageRequest};
use ollama_rs::generation::parameters::{KeepAlive, TimeUnit};
use ollama_rs::models::ModelOptions;
use reqwest::StatusCode;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

const DEFAULT_PORT: u16 = 11434;
const HOST_VARIABLE: &str = "OLLAMA_HOST";
/// How long the server keeps the model loaded. Ollama's own five minutes would unload it in any quiet stretch of a game.
const KEEP_ALIVE: KeepAlive = KeepAlive::Until { time: 30, unit: TimeUnit::Minutes };

/// A model on an Ollama server.
#[derive(Clone, Debug)]
#[must_use]
pub struct Ollama {
    server: Server,
    /// What is wrong with `OLLAMA_HOST`, unless another address is given.
    host_error: Option<String>,
    model: String,
    /// The number of threads that the game asked for, if it did.
    threads: Option<u32>,
    loader: Loader,
    reasoning: ReasoningDetector,
    /// How many of the values that `ask` tries for `think` the server has refused, so that they aren't sent again.
    refused_think_values: Arc<AtomicUsize>,
}

impl Ollama {
    /// Uses a model, such as `llama3.2`, at the address in `OLLAMA_HOST`, or else on this machine.
    pub fn new(model: impl Into<String>) -> Self {
        let host = std::env::var(HOST_VARIABLE).ok().filter(|host| !host.trim().is_empty());
        let (url, host_error) = match host.map(|host| address::parse(&host, DEFAULT_PORT)) {
            Some(Ok(url)) => (url, None),
            Some(Err(message)) => (address::this_machine(DEFAULT_PORT), Some(format!("in {HOST_VARIABLE}, {message}"))),
            None => (address::this_machine(DEFAULT_PORT), None),
        };
        Self {
            server: Server::new(url),
            host_error,
            model: model.into(),
            threads: None,
            loader: Loader::default(),
            reasoning: ReasoningDetector::default(),
            refused_think_values: Arc::default(),
        }
    }

    /// Uses the server at another address: `host`, `host:port`, `:port` or a URL.
    ///
    /// # Errors
    /// When the address is none of those. The server isn't contacted here.
    pub fn at(self, address: &str) -> Result<Self> {
        let url = address::parse(address, DEFAULT_PORT).map_err(Error::Invalid)?;
        Ok(Self {
            server: self.server.with_url(address::strip_route(url, &["api/chat", "api/generate", "api", "v1"])),
            host_error: None,
            loader: Loader::default(),
            ..self
        })
    }

    /// Sends a bearer token, for a server behind a proxy. The token is never logged or traced.
    pub fn api_key(self, key: &str) -> Self {
        Self { server: self.server.with_key(key), ..self }
    }

    /// Sets how many CPU threads the model may use. The default is 1: while a game keeps the cores busy, more threads
    /// mostly wait for each other. Ollama loads a model again whenever this number changes, so the default gives way to
    /// the server's own once another client is seen to use the model.
    pub fn threads(self, threads: u32) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Returns the options that make Ollama load the model again if they change.
    fn load_options(&self) -> ModelOptions {
        match self.threads {
            Some(threads) => ModelOptions::default().num_thread(threads),
            None if self.loader.is_shared() => ModelOptions::default(),
            None => ModelOptions::default().num_thread(1),
        }
    }

    async fn post(&self, body: &Value) -> Result<ResponseLines<'_>, PostError> {
        let advice = Advice {
            model: &self.model,
            no_server: "Start one with `ollama serve`, or give its address",
            no_model: &format!("Get it with `ollama pull {}`", self.model),
            no_route: "If it isn't Ollama, ask it as an OpenAI-compatible server, at an address that ends in /v1",
        };
        self.server.post("api/chat", body, &advice).await
    }

    /// Has the server load the model, which is all that a chat with no messages does.
    async fn load(self) -> Result<(), Failure> {
        let chat = ChatMessageRequest::new(self.model.clone(), Vec::new()).options(self.load_options());
        match self.post(&json!(chat.keep_alive(KEEP_ALIVE))).await {
            Ok(_) => Ok(()),
            // A server that only imitates Ollama may refuse a chat with no messages.
            Err(error) if error.is_bad_request() => Ok(()),
            Err(error) => Err(error.failure),
        }
    }

    /// Posts the request with the `think` value that suits the model.
    ///
    /// A model that reasons anyway is asked to think, because the server then keeps the reasoning apart. gpt-oss takes
    /// only a level, which older servers refuse for other models, so a level is tried first and then `true`.
    async fn ask(&self, request: &Request, answer: &Answer<'_>) -> Result<ResponseLines<'_>, Failure> {
        let mut body = self.body(request, answer.max_tokens(request));
        if answer.will_reason() {
            for think in [json!("low"), json!(true)].into_iter().skip(self.refused_think_values.load(Relaxed)) {
                body["think"] = think;
                match self.post(&body).await {
                    Ok(lines) => return Ok(lines),
                    Err(error) if error.status != Some(StatusCode::BAD_REQUEST) => return Err(error.failure),
                    Err(_) => self.refused_think_values.fetch_add(1, Relaxed),
                };
            }
        }
        // Thinking models think unless they are told not to, and every model accepts being told.
        body["think"] = false.into();
        self.post(&body).await.map_err(|error| error.failure)
    }

    /// Makes one request. Returns `None` if that has shown that the model needs more tokens, for reasoning.
    async fn try_once(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Option<Usage>, Failure> {
        self.loader.wait_until_loaded(|| self.clone().load()).await?;
        let mut answer = self.reasoning.begin_answer();
        let mut lines = self.ask(request, &answer).await?;
        self.loader.note_loaded();
        while let Some(line) = lines.next().await? {
            let piece = lines.parse_json(&line)?;
            let thinking = piece["message"]["thinking"].as_str().unwrap_or_default();
            let content = piece["message"]["content"].as_str().unwrap_or_default();
            lines.forward(answer.add(thinking, content), false, sink)?;
            if piece["done"] == true {
                self.loader.note_load_time(Duration::from_nanos(piece["load_duration"].as_u64().unwrap_or(0)));
                let tokens = piece["eval_count"].as_u64().and_then(|count| u32::try_from(count).ok());
                let is_cut_off = match piece["done_reason"].as_str() {
                    Some(reason) => reason == "length",
                    // An old server gives no reason.
                    None => tokens >= Some(answer.max_tokens(request)),
                };
                let usage = Usage { tokens, is_cut_off };
                let Some(rest) = answer.finish(usage).map_err(|what| self.server.broken(&what))? else {
                    return Ok(None);
                };
                lines.forward(rest, true, sink)?;
                return Ok(Some(usage));
            }
        }
        Err(self.server.broken("stopped in the middle of its answer"))
    }

    fn body(&self, request: &Request, max_tokens: u32) -> Value {
        let messages = request.messages.iter().map(|message| match message.role {
            Role::System => ChatMessage::system(message.text.clone()),
            Role::User => ChatMessage::user(message.text.clone()),
            Role::Assistant => ChatMessage::assistant(message.text.clone()),
        });
        let options = self
            .load_options()
            .temperature(request.temperature)
            .seed(request.seed)
            .num_predict(max_tokens.cast_signed())
            .repeat_penalty(if request.avoids_repeats { 1.1 } else { 1.0 });
        let chat = ChatMessageRequest::new(self.model.clone(), messages.collect()).options(options);
        let mut body = json!(chat.keep_alive(KEEP_ALIVE));
        body["stream"] = true.into();
        if let Some(schema) = request.schema() {
            body["format"] = schema;
        }
        body
    }
}

impl Backend for Ollama {
    fn model(&self) -> &str {
        &self.model
    }

    fn warm_up(&self) {
        if self.host_error.is_none() {
            drop(self.loader.start(|| self.clone().load()));
        }
    }

    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
        if let Some(message) = &self.host_error {
            return Err(Failure::new(FailureKind::NoServer, message));
        }
        loop {
            // The second try has the extra tokens, and so is the last.
            if let Some(usage) = self.try_once(request, sink).await? {
                return Ok(usage);
            }
        }
    }
}
