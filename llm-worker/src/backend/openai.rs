//! OpenAI's chat completions, as llama.cpp, LM Studio and vLLM serve them.

use super::http::{Advice, Server};
use super::{Backend, Failure, FailureKind, Request, Sink, Usage, address};
use greenroom_agents::{Error, Result};
use reqwest::StatusCode;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// llama-server's.
const PORT: u16 = 8080;
const ROUTE: &str = "chat/completions";

/// A model on an OpenAI-compatible server.
#[derive(Clone, Debug)]
#[must_use]
pub struct OpenAi {
    server: Server,
    model: String,
    /// The server has refused a key that isn't OpenAI's own.
    is_strict: Arc<AtomicBool>,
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
        Ok(Self { server: Server::new(url), model: model.into(), is_strict: Arc::default() })
    }

    /// Sends a bearer token. It is never logged or traced.
    pub fn api_key(self, key: &str) -> Self {
        Self { server: self.server.with_key(key), ..self }
    }

    fn body(&self, request: &Request, is_strict: bool) -> Value {
        let messages: Vec<_> =
            request.messages.iter().map(|it| json!({ "role": it.role.name(), "content": it.text })).collect();
        let mut body = json!({
            "model": self.model,
            "messages": messages,
            "max_tokens": request.max_tokens,
            "temperature": request.temperature,
            "seed": request.seed,
            "stream": true,
        });
        if let Some(schema) = request.schema() {
            body["response_format"] =
                json!({ "type": "json_schema", "json_schema": { "name": "choice", "strict": true, "schema": schema } });
        }
        if !is_strict {
            body["chat_template_kwargs"] = json!({ "enable_thinking": false });
        }
        body
    }
}

impl Backend for OpenAi {
    fn model(&self) -> &str {
        &self.model
    }

    async fn complete(&self, request: &Request, sink: &mut Sink<'_>) -> Result<Usage, Failure> {
        let advice = Advice {
            model: &self.model,
            start: "Start one, such as `llama-server -m MODEL.gguf`, or give its address",
            get_model: "Load it, or name one that the server lists under /v1/models",
            wrong_kind: "The address of an OpenAI-compatible server usually ends in /v1",
        };
        let is_strict = self.is_strict.load(Relaxed);
        let mut posted = self.server.post(ROUTE, &self.body(request, is_strict), &advice).await;
        if !is_strict && matches!(posted, Err((Some(StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY), _))) {
            posted = self.server.post(ROUTE, &self.body(request, true), &advice).await;
            self.is_strict.store(posted.is_ok(), Relaxed);
        }
        let mut lines = posted.map_err(|(_, failure)| failure)?;
        while let Some(line) = lines.next().await? {
            let data = line.strip_prefix("data:").map_or(&*line, str::trim_start);
            if data == "[DONE]" {
                return Ok(Usage::default());
            } else if [":", "event:", "id:", "retry:"].iter().any(|field| line.starts_with(field)) {
                continue;
            }
            let piece = self.server.json(data)?;
            let choice = &piece["choices"][0];
            // A server that doesn't stream sends the whole message.
            sink.push(
                choice["delta"]["content"].as_str().or(choice["message"]["content"].as_str()).unwrap_or_default(),
            )?;
            if let Some(reason) = choice["finish_reason"].as_str().filter(|reason| !reason.is_empty()) {
                let tokens = piece["usage"]["completion_tokens"].as_u64().and_then(|count| u32::try_from(count).ok());
                return Ok(Usage { tokens, is_cut_off: matches!(reason, "length" | "content_filter") });
            }
        }
        Err(self.server.failure(FailureKind::Broken, "stopped in the middle of its answer"))
    }
}
