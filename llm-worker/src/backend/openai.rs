//! OpenAI's chat completions, as llama.cpp, LM Studio and vLLM serve them.

use super::http::{Advice, Lines, Server};
use super::reasoning::{Answer, Reasoning};
use super::{Backend, Failure, FailureKind, Request, Sink, Usage, address};
use greenroom_agents::{Error, Result};
use parking_lot::Mutex;
use reqwest::StatusCode;
use serde_json::{Value, json};
use std::{collections::BTreeSet, sync::Arc};

/// llama-server's.
const PORT: u16 = 8080;
const ROUTE: &str = "chat/completions";
/// The keys that some servers refuse. The first two aren't known to all, and so are blamed for a refusal that names no key.
const OPTIONAL: [&str; 5] = ["chat_template_kwargs", "reasoning_effort", "max_tokens", "temperature", "seed"];

/// A model on an OpenAI-compatible server.
#[derive(Clone, Debug)]
#[must_use]
pub struct OpenAi {
    server: Server,
    model: String,
    /// The keys that the server has refused.
    refused: Arc<Mutex<BTreeSet<&'static str>>>,
    reasoning: Reasoning,
}

impl OpenAi {
    /// A model at an address: `host`, `host:port`, `:port` or a URL. The port is 8080 and the path `/v1` unless it says.
    ///
    /// # Errors
    /// When it is none of those. The server isn't contacted here.
    pub fn new(address: &str, model: impl Into<String>) -> Result<Self> {
        let mut url = address::without(address::parse(address, PORT).map_err(Error::Invalid)?, &[ROUTE]);
        if url.path() == "/" {
            url.set_path("/v1/");
        }
        Ok(Self {
            server: Server::new(url),
            model: model.into(),
            refused: Arc::default(),
            reasoning: Reasoning::default(),
        })
    }

    /// Sends a bearer token. It is never logged or traced.
    pub fn api_key(self, key: &str) -> Self {
        Self { server: self.server.with_key(key), ..self }
    }

    fn body(&self, request: &Request, answer: &Answer, refused: &BTreeSet<&str>) -> Value {
        let messages: Vec<_> =
            request.messages.iter().map(|it| json!({ "role": it.role.name(), "content": it.text })).collect();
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
        body[if refused.contains("max_tokens") { "max_completion_tokens" } else { "max_tokens" }] =
            answer.max_tokens(request).into();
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

    /// Asks again without each key that the server refuses, and remembers what has worked.
    async fn ask(&self, request: &Request, answer: &Answer<'_>) -> Result<Lines<'_>, Failure> {
        let advice = Advice {
            model: &self.model,
            start: "Start one, such as `llama-server -m MODEL.gguf`, or give its address",
            get_model: "Load it, or name one that the server lists under /v1/models",
            wrong_kind: "The address of an OpenAI-compatible server usually ends in /v1",
        };
        let mut refused = self.refused.lock().clone();
        loop {
            let body = self.body(request, answer, &refused);
            match self.server.post(ROUTE, &body, &advice).await {
                Ok(lines) => {
                    *self.refused.lock() = refused;
                    return Ok(lines);
                }
                Err((Some(StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY), failure)) => {
                    let is_sent = |key: &&str| body.get(key).is_some();
                    let named = OPTIONAL.into_iter().filter(is_sent).find(|key| failure.message.contains(key));
                    refused.insert(named.or(OPTIONAL.into_iter().take(2).find(is_sent)).ok_or(failure)?);
                }
                Err((_, failure)) => return Err(failure),
            }
        }
    }

    /// `None` if it has shown that the model needs more tokens.
    async fn try_once(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Option<Usage>, Failure> {
        let mut answer = self.reasoning.begin();
        let mut lines = self.ask(request, &answer).await?;
        let usage = loop {
            let line = lines.next().await?;
            let line =
                line.ok_or_else(|| self.server.failure(FailureKind::Broken, "stopped in the middle of its answer"))?;
            let data = line.strip_prefix("data:").map_or(&*line, str::trim_start);
            if data == "[DONE]" {
                break Usage::default();
            } else if [":", "event:", "id:", "retry:"].iter().any(|field| line.starts_with(field)) {
                continue;
            }
            let piece = lines.json(data)?;
            let choice = &piece["choices"][0];
            // A server that doesn't stream sends the whole message.
            let text = |key: &str| choice["delta"][key].as_str().or(choice["message"][key].as_str());
            let reasoning = text("reasoning_content").or(text("reasoning")).unwrap_or_default();
            lines.speak(answer.add(reasoning, text("content").unwrap_or_default()), false, sink)?;
            if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
                let tokens = piece["usage"]["completion_tokens"].as_u64().and_then(|count| u32::try_from(count).ok());
                if reason == "content_filter" {
                    return Ok(Some(Usage { tokens, is_cut_off: true }));
                }
                break Usage { tokens, is_cut_off: reason == "length" };
            }
        };
        let rest = answer.finish(usage).map_err(|what| self.server.failure(FailureKind::Broken, &what))?;
        rest.map(|rest| lines.speak(rest, true, sink).map(|()| usage)).transpose()
    }
}

impl Backend for OpenAi {
    fn model(&self) -> &str {
        &self.model
    }

    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
        loop {
            // The second try has the tokens, and so is the last.
            if let Some(usage) = self.try_once(request, sink).await? {
                return Ok(usage);
            }
        }
    }
}
