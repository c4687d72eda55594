//! Posting to a server and reading its answer line by line, with a bound on all that is held.

use super::address::is_loopback;
use super::{Failure, FailureKind, Sink};
use reqwest::{Client, Response, StatusCode, header, redirect};
use serde_json::Value;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};
use std::{error::Error, fmt};
use url::Url;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Bytes.
const MAX_ANSWER: usize = 1 << 20;
const MAX_ERROR: usize = 4096;
/// How much of a server's complaint is quoted. Characters.
const QUOTED: usize = 200;

#[derive(Clone)]
pub(super) struct Server {
    url: Url,
    key: Option<String>,
    /// Making one takes a while, so that waits for the plug-ins' thread.
    client: Arc<OnceLock<Result<Client, String>>>,
}

/// What differs between kinds of server, in what a programmer is told.
pub(super) struct Advice<'a> {
    pub model: &'a str,
    pub start: &'a str,
    pub get_model: &'a str,
    pub wrong_kind: &'static str,
}

/// Why there is no answer to read, with the status if that is the reason.
pub(super) type Refusal = (Option<StatusCode>, Failure);

pub(super) struct Lines<'a> {
    server: &'a Server,
    response: Response,
    wrong_kind: &'static str,
    /// The end of the answer so far, if that could be the start of a secret.
    held: String,
    buffer: Vec<u8>,
    /// Where the next line begins, and how far it is known to have no end.
    start: usize,
    searched: usize,
}

impl Server {
    pub fn new(url: Url) -> Self {
        Self { url, key: None, client: Arc::default() }
    }

    pub fn with_url(self, url: Url) -> Self {
        Self { key: self.key, ..Self::new(url) }
    }

    pub fn with_key(self, key: &str) -> Self {
        Self { key: Some(key.trim().to_owned()).filter(|key| !key.is_empty()), ..self }
    }

    pub async fn post(&self, path: &str, body: &Value, advice: &Advice<'_>) -> Result<Lines<'_>, Refusal> {
        let client = self.client.get_or_init(|| self.connect()).as_ref();
        let client =
            client.map_err(|error| (None, self.failure(FailureKind::Broken, &format!("can't be asked: {error}"))))?;
        let mut url = self.url.clone();
        url.set_path(&format!("{}{path}", self.url.path()));
        let request = self.key.iter().fold(client.post(url).json(body), |request, key| request.bearer_auth(key));
        let response = request.send().await.map_err(|error| (None, self.unreached(error, advice)))?;
        let status = response.status();
        if status.is_success() {
            return Ok(Lines {
                server: self,
                response,
                wrong_kind: advice.wrong_kind,
                held: String::new(),
                buffer: Vec::new(),
                start: 0,
                searched: 0,
            });
        }
        Err((Some(status), self.refusal(response, advice).await))
    }

    /// `what` follows "the server at ADDRESS". A server may well echo the key, so every message passes through here.
    pub fn failure(&self, kind: FailureKind, what: &str) -> Failure {
        Failure::new(kind, format!("the server at {} {}", self.origin(), self.redact(what)))
    }

    /// What a server says is wrong, if a line of its answer says that anything is.
    pub fn complaint(&self, body: &Value) -> Option<String> {
        let error = body.get("error").filter(|error| !error.is_null())?;
        Some(
            self.quote(
                &error.get("message").unwrap_or(error).as_str().map_or_else(|| error.to_string(), str::to_owned),
            ),
        )
    }

    fn connect(&self) -> Result<Client, String> {
        // A redirect could carry the prompt and the key elsewhere. An idle connection can outlive the runtime that made it.
        let builder = Client::builder()
            .connect_timeout(CONNECT_TIMEOUT)
            .redirect(redirect::Policy::none())
            .pool_max_idle_per_host(0);
        // HTTP_PROXY would otherwise capture requests to this very machine.
        (if is_loopback(&self.url) { builder.no_proxy() } else { builder }).build().map_err(|error| error.to_string())
    }

    fn unreached(&self, error: reqwest::Error, advice: &Advice) -> Failure {
        match error {
            _ if error.is_builder() => self
                .failure(FailureKind::Refused, "can't be sent the API key: it holds a character that a header can't"),
            _ if error.is_connect() || error.is_timeout() => Failure::new(
                FailureKind::NoServer,
                format!("no server answers at {} ({}). {}", self.origin(), cause(error), advice.start),
            ),
            _ => self.failure(FailureKind::Broken, &format!("hung up: {}", cause(error))),
        }
    }

    async fn refusal(&self, mut response: Response, advice: &Advice<'_>) -> Failure {
        let (status, mut body) = (response.status(), Vec::new());
        let retry_after = retry_after(response.headers());
        while body.len() < MAX_ERROR
            && let Ok(Some(chunk)) = response.chunk().await
        {
            body.extend(chunk.iter().take(MAX_ERROR));
        }
        let complaint = serde_json::from_slice(&body).ok().and_then(|body| self.complaint(&body));
        let said = complaint.unwrap_or_else(|| self.quote(&String::from_utf8_lossy(&body)));
        let is_about_model =
            ["not found", "not exist", "invalid model", "no models"].iter().any(|it| said.to_lowercase().contains(it))
                && said.to_lowercase().contains("model");
        let (kind, what) = match status.as_u16() {
            400 | 404 if is_about_model => {
                (FailureKind::NoModel, format!("has no model `{}`. {}", advice.model, advice.get_model))
            }
            404 | 405 => (FailureKind::Refused, format!("has no such route ({status}). {}", advice.wrong_kind)),
            401 | 403 => (
                FailureKind::Refused,
                format!("wants {} API key ({status})", if self.key.is_some() { "another" } else { "an" }),
            ),
            408 | 429 | 503 => (FailureKind::Busy, format!("is busy ({status}): {said}")),
            300..400 => (FailureKind::Refused, format!("redirects ({status}). Give the address that it leads to")),
            400..500 => (FailureKind::Refused, format!("refuses the request ({status}): {said}")),
            _ => (FailureKind::Broken, format!("has failed ({status}): {said}")),
        };
        Failure { retry_after, ..self.failure(kind, &what) }
    }

    /// With no user, password, path or query, any of which may be a secret.
    fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    fn quote(&self, text: &str) -> String {
        self.redact(text.trim()).chars().take(QUOTED).collect()
    }

    fn redact(&self, text: &str) -> String {
        self.secrets().fold(text.to_owned(), |text, secret| text.replace(secret, "[key]"))
    }

    fn secrets(&self) -> impl Iterator<Item = &str> {
        self.key.as_deref().into_iter().chain(self.url.password())
    }
}

/// It is a number of seconds, or a date by the server's own clock.
fn retry_after(headers: &header::HeaderMap) -> Option<Duration> {
    let date = |name| httpdate::parse_http_date(headers.get(name)?.to_str().ok()?).ok();
    match headers.get(header::RETRY_AFTER)?.to_str().ok()?.trim().parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds.min(1e9)).ok(),
        Err(_) => date(header::RETRY_AFTER)?.duration_since(date(header::DATE).unwrap_or_else(SystemTime::now)).ok(),
    }
}

impl Lines<'_> {
    /// One line as JSON, unless it is anything else or reports an error.
    pub fn json(&self, line: &str) -> Result<Value, Failure> {
        let server = self.server;
        let body = serde_json::from_str(line).map_err(|_| {
            server.failure(FailureKind::Broken, &format!("sent what isn't JSON: {}", server.quote(line)))
        })?;
        match server.complaint(&body) {
            // LM Studio answers so, and not with a 404.
            Some(said) if said.to_lowercase().contains("unexpected endpoint") => {
                Err(server.failure(FailureKind::Refused, &format!("has no such route ({said}). {}", self.wrong_kind)))
            }
            Some(said) => Err(server.failure(FailureKind::Broken, &format!("reports: {said}"))),
            None => Ok(body),
        }
    }

    /// Passes on a piece of the answer without the key, which a server may echo in several pieces.
    pub fn speak(&mut self, piece: &str, is_last: bool, sink: &mut Sink<'_>) -> Result<(), Failure> {
        /// Local servers are given keys such as `x` or `none`, which are no secrets and may be in any line.
        const SHORTEST: usize = 5;
        let secrets = || self.server.secrets().filter(|secret| secret.len() >= SHORTEST);
        let text = secrets().fold(std::mem::take(&mut self.held) + piece, |text, secret| text.replace(secret, "[key]"));
        let begins_secret = |at: &usize| !is_last && secrets().any(|secret| secret.starts_with(&text[*at..]));
        let (clear, held) =
            text.split_at(text.char_indices().map(|(at, _)| at).find(begins_secret).unwrap_or(text.len()));
        self.held = held.to_owned();
        sink.push(clear)
    }

    /// The next that isn't blank. A chunk may end anywhere, even inside a character.
    pub async fn next(&mut self) -> Result<Option<String>, Failure> {
        let broken = |what: &str| self.server.failure(FailureKind::Broken, what);
        loop {
            let end =
                self.buffer[self.searched..].iter().position(|&byte| byte == b'\n').map(|at| self.searched + at + 1);
            self.searched = end.unwrap_or(self.buffer.len());
            if end.is_none() {
                match self.response.chunk().await.map_err(|error| broken(&format!("hung up: {}", cause(error))))? {
                    Some(chunk) if self.buffer.len() + chunk.len() > MAX_ANSWER => {
                        return Err(broken("never stops sending"));
                    }
                    Some(chunk) => self.buffer.extend_from_slice(&chunk),
                    None if self.start == self.buffer.len() => return Ok(None),
                    None => self.buffer.push(b'\n'),
                }
                continue;
            }
            let line =
                String::from_utf8_lossy(&self.buffer[std::mem::replace(&mut self.start, self.searched)..self.searched]);
            if !line.trim().is_empty() {
                return Ok(Some(line.trim().to_owned()));
            }
        }
    }
}

/// The innermost, which says most and holds no address.
fn cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    std::iter::successors(Some(&error as &dyn Error), |&error| error.source())
        .last()
        .map(ToString::to_string)
        .unwrap_or_default()
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.origin())
    }
}
