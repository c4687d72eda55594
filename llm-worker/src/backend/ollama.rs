//! Ollama's own API.
//!
//! ollama-rs builds the requests, but its client isn't used: that holds an answer of any size, loses the HTTP status
//! and why an answer ended, and drops a chunk that ends inside a character.

use super::http::{Advice, Lines, Refusal, Server};
use super::loading::Loader;
use super::reasoning::{Answer, Reasoning};
use super::{Backend, Failure, FailureKind, Request, Role, Sink, Usage, address};
use greenroom_agents::{Error, Result};
use ollama_rs::generation::chat::{ChatMessage, request::ChatMessageRequest};
use ollama_rs::generation::parameters::{KeepAlive, TimeUnit};
use ollama_rs::models::ModelOptions;
use reqwest::StatusCode;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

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
    threads: Option<u32>,
    loader: Loader,
    reasoning: Reasoning,
    /// How many of the ways to ask for little reasoning the server has refused.
    refusals: Arc<AtomicUsize>,
}

impl Ollama {
    /// A model, such as `llama3.2`, at the address in `OLLAMA_HOST`, or else on this machine.
    pub fn new(model: impl Into<String>) -> Self {
        let host = std::env::var(HOST_VARIABLE).ok().filter(|host| !host.trim().is_empty());
        let given = host.map(|host| address::parse(&host, PORT)).transpose();
        let mistake = given.as_ref().err().map(|mistake| format!("in {HOST_VARIABLE}, {mistake}"));
        let url = given.ok().flatten().unwrap_or_else(|| address::this_machine(PORT));
        let (loader, reasoning, refusals) = Default::default();
        Self { server: Server::new(url), mistake, model: model.into(), threads: None, loader, reasoning, refusals }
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
            loader: Loader::default(),
            ..self
        })
    }

    /// Sends a bearer token, for a server behind a proxy. It is never logged or traced.
    pub fn api_key(self, key: &str) -> Self {
        Self { server: self.server.with_key(key), ..self }
    }

    /// How many CPU threads the model may use. 1 by default: while a game keeps the cores busy, more mostly wait for
    /// each other. Ollama loads a model again whenever this changes, so the default gives way to the server's own once
    /// another client is seen to use the model.
    pub fn threads(self, threads: u32) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Those that Ollama loads the model again for, if they change.
    fn load_options(&self) -> ModelOptions {
        let threads = self.threads.or((!self.loader.is_shared()).then_some(1));
        threads.into_iter().fold(ModelOptions::default(), ModelOptions::num_thread)
    }

    async fn post(&self, body: &Value) -> Result<Lines<'_>, Refusal> {
        let advice = Advice {
            model: &self.model,
            start: "Start one with `ollama serve`, or give its address",
            get_model: &format!("Get it with `ollama pull {}`", self.model),
            wrong_kind: "If it isn't Ollama, ask it as an OpenAI-compatible server, at an address that ends in /v1",
        };
        self.server.post("api/chat", body, &advice).await
    }

    /// A chat with no messages only loads the model.
    async fn load(self) -> Result<(), Failure> {
        let chat = ChatMessageRequest::new(self.model.clone(), Vec::new()).options(self.load_options());
        match self.post(&json!(chat.keep_alive(KEEP_ALIVE))).await {
            // A server that only imitates Ollama may not know of that.
            Ok(_) | Err((Some(StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY), _)) => Ok(()),
            Err((_, failure)) => Err(failure),
        }
    }

    /// Asked to think, the server keeps the reasoning apart. gpt-oss takes only a level, which older servers refuse for others.
    async fn ask(&self, request: &Request, answer: &Answer<'_>) -> Result<Lines<'_>, Failure> {
        let (mut body, ways) = (self.body(request, answer.max_tokens(request)), [json!("low"), json!(true)]);
        for way in ways.into_iter().skip(self.refusals.load(Relaxed)).filter(|_| answer.will_reason()) {
            body["think"] = way;
            match self.post(&body).await {
                Err((Some(StatusCode::BAD_REQUEST), _)) => self.refusals.fetch_add(1, Relaxed),
                posted => return posted.map_err(|(_, failure)| failure),
            };
        }
        // Thinking models think unless told not to, and every model takes being told.
        body["think"] = false.into();
        self.post(&body).await.map_err(|(_, failure)| failure)
    }

    /// `None` if it has shown that the model needs more tokens.
    async fn try_once(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Option<Usage>, Failure> {
        self.loader.wait(|| self.clone().load()).await?;
        let mut answer = self.reasoning.begin();
        let mut lines = self.ask(request, &answer).await?;
        self.loader.seen();
        while let Some(line) = lines.next().await? {
            let piece = lines.json(&line)?;
            let [thinking, content] =
                ["thinking", "content"].map(|key| piece["message"][key].as_str().unwrap_or_default());
            lines.speak(answer.add(thinking, content), false, sink)?;
            if piece["done"] == true {
                self.loader.note_load_time(Duration::from_nanos(piece["load_duration"].as_u64().unwrap_or(0)));
                let tokens = piece["eval_count"].as_u64().and_then(|count| u32::try_from(count).ok());
                // An old server gives no reason.
                let is_cut_off = piece["done_reason"]
                    .as_str()
                    .map_or(tokens >= Some(answer.max_tokens(request)), |it| it == "length");
                let usage = Usage { tokens, is_cut_off };
                let rest = answer.finish(usage).map_err(|what| self.server.failure(FailureKind::Broken, &what))?;
                return rest.map(|rest| lines.speak(rest, true, sink).map(|()| usage)).transpose();
            }
        }
        Err(self.server.failure(FailureKind::Broken, "stopped in the middle of its answer"))
    }

    fn body(&self, request: &Request, max_tokens: u32) -> Value {
        let messages = request.messages.iter().map(|message| match message.role {
            Role::System => ChatMessage::system(message.text.clone()),
            Role::User => ChatMessage::user(message.text.clone()),
            Role::Assistant => ChatMessage::assistant(message.text.clone()),
        });
        let options = self.load_options().temperature(request.temperature).seed(request.seed);
        let options = options.num_predict(max_tokens.cast_signed());
        let options = options.repeat_penalty(if request.avoids_repeats { 1.1 } else { 1.0 });
        let chat = ChatMessageRequest::new(self.model.clone(), messages.collect()).options(options);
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

    fn warm_up(&self) {
        if self.mistake.is_none() {
            drop(self.loader.start(|| self.clone().load()));
        }
    }

    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
        if let Some(mistake) = &self.mistake {
            return Err(Failure::new(FailureKind::NoServer, mistake));
        }
        loop {
            // The second try has the tokens, and so is the last.
            if let Some(usage) = self.try_once(request, sink).await? {
                return Ok(usage);
            }
        }
    }
}
