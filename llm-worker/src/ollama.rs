use crate::address::is_loopback;
use greenroom_world::text::printable;
use ollama_rs::generation::chat::{ChatMessage, request::ChatMessageRequest};
use ollama_rs::{Ollama, models::ModelOptions};
use std::time::Duration;
use url::Url;

/// Long enough for a server to load a model from disk.
const TIMEOUT: Duration = Duration::from_secs(90);
const MAX_TOKENS: u16 = 32;

/// One model on one Ollama server.
#[derive(Clone, Debug)]
pub(crate) struct Server {
    pub url: Url,
    pub model: String,
    pub threads: u32,
    client: Option<Ollama>,
}

impl Server {
    pub fn new(url: Url, model: String) -> Self {
        Self { url, model, threads: 1, client: None }
    }

    /// The model's reply, or `None` if it was cut off. An error is a sentence for the game's programmer.
    pub async fn chat(&mut self, messages: Vec<ChatMessage>, seed: i32) -> Result<Option<String>, String> {
        let options = ModelOptions::default().temperature(0.9).seed(seed);
        let options = options.num_predict(MAX_TOKENS.into()).num_thread(self.threads);
        let request = ChatMessageRequest::new(self.model.clone(), messages).options(options).think(false);
        let (origin, model) = (self.url.origin().ascii_serialization(), self.model.clone());
        match tokio::time::timeout(TIMEOUT, self.client()?.send_chat_messages(request)).await {
            Ok(Ok(reply)) => {
                // ollama-rs hides why a reply ended, so a full count of tokens has to stand for "cut off".
                let whole = reply.final_data.is_some_and(|totals| totals.eval_count < MAX_TOKENS.into());
                Ok(whole.then_some(reply.message.content))
            }
            Ok(Err(ollama_rs::error::OllamaError::ReqwestError(_))) => {
                Err(format!("no Ollama server answers at {origin}. Start one with `ollama serve`"))
            }
            Ok(Err(error)) if error.to_string().contains("not found") && error.to_string().contains(&model) => {
                Err(format!("the server at {origin} has no model `{model}`. Get it with `ollama pull {model}`"))
            }
            Ok(Err(error)) => {
                let answer: String = error.to_string().chars().take(200).collect();
                Err(format!("the server at {origin} gave no usable answer: {}", printable(&answer)))
            }
            Err(_) => Err(format!("`{model}` at {origin} took over {} s for one line", TIMEOUT.as_secs())),
        }
    }

    fn client(&mut self) -> Result<&Ollama, String> {
        if self.client.is_none() {
            let http = reqwest::Client::builder();
            // HTTP_PROXY would otherwise capture requests to this very machine.
            let http = if is_loopback(&self.url) { http.no_proxy() } else { http };
            let http = http.build().map_err(|error| format!("no HTTP client can be made: {error}"))?;
            self.client = Some(Ollama::builder().url(self.url.clone()).reqwest_client(http).build());
        }
        Ok(self.client.as_ref().expect("it was made above"))
    }
}
