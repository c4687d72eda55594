//! The back end for OpenAI's chat completions, as llama.cpp, LM Studio and vLLM serve them.

use super::address;
use super::failure::Failure;
use super::http::{Advice, ResponseLines, Server};
use super::interface::Backend;
use super::reasoning::{Answer, ReasoningDetector};
use super::request::{Request, Usage};
use super::sink::Sink;
use greenroom_agents::{Error, Result};
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::{collections::BTreeSet, sync::Arc};

/// The port that llama-server listens on by default.
const DEFAULT_PORT: u16 = 8080;
const ROUTE: &str = "chat/completions";
/// The keys of a request that some servers refuse. The first two aren't known to all servers, and so are blamed for a
/// refusal that names no key.
const OPTIONAL_KEYS: [&str; 5] = ["chat_template_kwargs", "reasoning_effort", "max_tokens", "temperature", "seed"];

/// A model on an OpenAI-compatible server.
#[derive(Clone, Debug)]
#[must_use]
pub struct OpenAi {
    server: Server,
    model: String,
    /// The keys of a request that the server has refused, which aren't sent again.
    refused_keys: Arc<Mutex<BTreeSet<&'static str>>>,
    reasoning: ReasoningDetector,
}

impl OpenAi {
    /// Uses a model at an address: `host`, `host:port`, `:port` or a URL. The port is 8080 and the path is `/v1`, unless
    /// the address gives others.
    ///
    /// # Errors
    /// When the address is none of those. The server isn't contacted here.
    pub fn new(address: &str, model: impl Into<String>) -> Result<Self> {
        let mut url = address::strip_route(address::parse(address, DEFAULT_PORT).map_err(Error::Invalid)?, &[ROUTE]);
        if url.path() == "/" {
            url.set_path("/v1/");
        }
        Ok(Self {
            server: Server::new(url),
            model: model.into(),
            refused_keys: Arc::default(),
            reasoning: ReasoningDetector::default(),
        })
    }

    /// Sends a bearer token. The token is never logged or traced.
    pub fn api_key(self, key: &str) -> Self {
        Self { server: self.server.with_key(key), ..self }
    }

    fn body(&self, request: &Request, answer: &Answer, refused: &BTreeSet<&str>) -> Value {
        let messages: Vec<_> = request
            .messages
            .iter()
            .map(|message| json!({ "role": message.role.name(), "content": message.text }))
            .collect();
        let mut body = json!({
            "model": self.model,
            "messages": messages,
            "temperature": request.temperature,
            "seed": request.seed,
            "stream": true,
        });
        if let Some(schema) = request.schema() {
            body["response_format"] =
                json!({ "type": "json_schema", "json_schema": { "name": "choice", "strict": true, "schema": schema } });
        }
        // OpenAI's reasoning models know the limit by another name.
        let limit_key = if refused.contains("max_tokens") { "max_completion_tokens" } else { "max_tokens" };
        body[limit_key] = answer.max_tokens(request).into();
        if answer.will_reason() {
            body["reasoning_effort"] = "low".into();
        } else {
            body["chat_template_kwargs"] = json!({ "enable_thinking": false });
        }
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|key, _| !refused.contains(key.as_str()));
        }
        body
    }

    /// Posts the request. When the server refuses a key, this asks again without it, and remembers what has worked.
    async fn ask(&self, request: &Request, answer: &Answer<'_>) -> Result<ResponseLines<'_>, Failure> {
        let advice = Advice {
            model: &self.model,
            no_server: "Start one, such as `llama-server -m MODEL.gguf`, or give its address",
            no_model: "Load it, or name one that the server lists under /v1/models",
            no_route: "The address of an OpenAI-compatible server usually ends in /v1",
        };
        let mut refused = self.refused_keys.lock().clone();
        loop {
            let body = self.body(request, answer, &refused);
            match self.server.post(ROUTE, &body, &advice).await {
                Ok(lines) => {
                    *self.refused_keys.lock() = refused;
                    return Ok(lines);
                }
                Err(error) if error.is_bad_request() => {
                    let is_sent = |key: &&str| body.get(key).is_some();
                    let named =
                        OPTIONAL_KEYS.into_iter().filter(is_sent).find(|key| error.failure.message.contains(key));
                    let suspected = OPTIONAL_KEYS.into_iter().take(2).find(is_sent);
                    let Some(key) = named.or(suspected) else { return Err(error.failure) };
                    refused.insert(key);
                }
                Err(error) => return Err(error.failure),
            }
        }
    }

    /// Makes one request. Returns `None` if that has shown that the model needs more tokens, for reasoning.
    async fn try_once(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Option<Usage>, Failure> {
        let mut answer = self.reasoning.begin_answer();
        let mut lines = self.ask(request, &answer).await?;
        let usage = loop {
            let Some(line) = lines.next().await? else {
                return Err(self.server.broken("stopped in the middle of its answer"));
            };
            let data = line.strip_prefix("data:").map_or(&*line, str::trim_start);
            if data == "[DONE]" {
                break Usage::default();
            }
            // A stream of server-sent events may have comments and other fields between its data.
            if [":", "event:", "id:", "retry:"].iter().any(|field| line.starts_with(field)) {
                continue;
            }
            let piece = lines.parse_json(data)?;
            let choice = &piece["choices"][0];
            // A server that doesn't stream sends the whole message.
            let text = |key: &str| choice["delta"][key].as_str().or(choice["message"][key].as_str());
            let reasoning = text("reasoning_content").or(text("reasoning")).unwrap_or_default();
            lines.forward(answer.add(reasoning, text("content").unwrap_or_default()), false, sink)?;
            if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
                let tokens = piece["usage"]["completion_tokens"].as_u64().and_then(|count| u32::try_from(count).ok());
                if reason == "content_filter" {
                    return Ok(Some(Usage { tokens, is_cut_off: true }));
                }
                break Usage { tokens, is_cut_off: reason == "length" };
            }
        };
        let Some(rest) = answer.finish(usage).map_err(|what| self.server.broken(&what))? else { return Ok(None) };
        lines.forward(rest, true, sink)?;
        Ok(Some(usage))
    }
}

impl Backend for OpenAi {
    fn model(&self) -> &str {
        &self.model
    }

    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
        loop {
            // The second try has the extra tokens, and so is the last.
            if let Some(usage) = self.try_once(request, sink).await? {
                return Ok(usage);
            }
        }
    }
}
