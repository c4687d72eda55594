//! Posting to a server and reading its answer line by line.
//!
//! Whatever the server sends, the memory that is held has a bound, and the API key reaches no message and no NPC's line.

use super::address::is_loopback;
use super::failure::{Failure, FailureKind};
use super::sink::Sink;
use reqwest::{Client, Response, StatusCode, header, redirect};
use serde_json::Value;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};
use std::{error::Error, fmt, mem};
use url::Url;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// The longest body of a successful response. Bytes.
const MAX_ANSWER: usize = 1 << 20;
/// The body of an error response is read only until it has this many bytes.
const MAX_ERROR: usize = 4096;
/// How much of a server's error message is quoted. Characters.
const MAX_QUOTED: usize = 200;
/// This is shown in place of a secret.
const REDACTED: &str = "[key]";

#[derive(Clone)]
pub(super) struct Server {
    url: Url,
    key: Option<String>,
    /// Making a client takes a while, so that is left to the first request, which runs on the plug-ins' thread.
    client: Arc<OnceLock<Result<Client, String>>>,
}

/// The parts of error messages that differ between kinds of server.
pub(super) struct Advice<'a> {
    pub model: &'a str,
    /// What to do when no server answers.
    pub no_server: &'a str,
    /// What to do when the server lacks the model.
    pub no_model: &'a str,
    /// What to do when the server lacks the route, and so is probably of another kind.
    pub no_route: &'static str,
}

/// Why a request brought no answer to read.
pub(super) struct PostError {
    /// The response's status, if the server gave one.
    pub status: Option<StatusCode>,
    pub failure: Failure,
}

/// The body of a successful response, which is read one line at a time.
pub(super) struct ResponseLines<'a> {
    server: &'a Server,
    response: Response,
    no_route_advice: &'static str,
    /// The end of the answer so far, which is held back while it could be the start of a secret.
    held_back: String,
    /// All of the body that has arrived.
    buffer: Vec<u8>,
    /// Where in the buffer the next line begins.
    line_start: usize,
    /// How far the buffer has been searched for the end of that line.
    searched: usize,
}

impl PostError {
    /// Whether the server refused the request's contents, so that a request with other fields might work.
    pub fn is_bad_request(&self) -> bool {
        matches!(self.status, Some(StatusCode::BAD_REQUEST | StatusCode::UNPROCESSABLE_ENTITY))
    }
}

impl From<Failure> for PostError {
    fn from(failure: Failure) -> Self {
        Self { status: None, failure }
    }
}

impl Server {
    pub fn new(url: Url) -> Self {
        Self { url, key: None, client: Arc::default() }
    }

    pub fn with_url(self, url: Url) -> Self {
        Self { key: self.key, ..Self::new(url) }
    }

    /// Sets the bearer token. A blank one counts as none.
    pub fn with_key(self, key: &str) -> Self {
        Self { key: Some(key.trim().to_owned()).filter(|key| !key.is_empty()), ..self }
    }

    /// Posts `body` to a `route` under the server's address, and returns once the response has begun.
    pub async fn post(&self, route: &str, body: &Value, advice: &Advice<'_>) -> Result<ResponseLines<'_>, PostError> {
        let client = self.client.get_or_init(|| self.build_client()).as_ref();
        let client = client.map_err(|error| self.broken(&format!("can't be asked: {error}")))?;
        let mut url = self.url.clone();
        url.set_path(&format!("{}{route}", self.url.path()));
        let mut request = client.post(url).json(body);
        if let Some(key) = &self.key {
            request = request.bearer_auth(key);
        }
        let response = request.send().await.map_err(|error| self.send_failure(error, advice))?;
        let status = response.status();
        if !status.is_success() {
            return Err(PostError { status: Some(status), failure: self.status_failure(response, advice).await });
        }
        Ok(ResponseLines {
            server: self,
            response,
            no_route_advice: advice.no_route,
            held_back: String::new(),
            buffer: Vec::new(),
            line_start: 0,
            searched: 0,
        })
    }

    /// Makes a [`failure`](Self::failure) of the kind `Broken`.
    pub fn broken(&self, what: &str) -> Failure {
        self.failure(FailureKind::Broken, what)
    }

    /// Makes the failure "the server at ADDRESS `what`". A server may well echo the key, so whatever quotes it must pass
    /// through here.
    fn failure(&self, kind: FailureKind, what: &str) -> Failure {
        Failure::new(kind, format!("the server at {} {}", self.origin(), self.redact(what)))
    }

    /// Returns the error that some JSON from the server reports, if it reports one.
    fn error_message(&self, body: &Value) -> Option<String> {
        let error = body.get("error").filter(|error| !error.is_null())?;
        match error.get("message").unwrap_or(error).as_str() {
            Some(message) => Some(self.quote(message)),
            None => Some(self.quote(&error.to_string())),
        }
    }

    fn build_client(&self) -> Result<Client, String> {
        let mut builder = Client::builder()
            .connect_timeout(CONNECT_TIMEOUT)
            // A redirect could carry the prompt and the key elsewhere.
            .redirect(redirect::Policy::none())
            // An idle connection could outlive the runtime that made it.
            .pool_max_idle_per_host(0);
        if is_loopback(&self.url) {
            // HTTP_PROXY would otherwise capture requests to this very machine.
            builder = builder.no_proxy();
        }
        builder.build().map_err(|error| error.to_string())
    }

    /// Explains a request that got no response.
    fn send_failure(&self, error: reqwest::Error, advice: &Advice) -> Failure {
        if error.is_builder() {
            self.failure(FailureKind::Refused, "can't be sent the API key: it holds a character that a header can't")
        } else if error.is_connect() || error.is_timeout() {
            let message =
                format!("no server answers at {} ({}). {}", self.origin(), root_cause(error), advice.no_server);
            Failure::new(FailureKind::NoServer, message)
        } else {
            self.hung_up(error)
        }
    }

    fn hung_up(&self, error: reqwest::Error) -> Failure {
        self.broken(&format!("hung up: {}", root_cause(error)))
    }

    /// Explains a response whose status isn't a success.
    async fn status_failure(&self, response: Response, advice: &Advice<'_>) -> Failure {
        let status = response.status();
        let retry_after = retry_after(response.headers());
        let message = self.read_error(response).await;
        let (kind, what) = match status.as_u16() {
            400 | 404 if says_model_is_missing(&message) => {
                (FailureKind::NoModel, format!("has no model `{}`. {}", advice.model, advice.no_model))
            }
            404 | 405 => (FailureKind::Refused, format!("has no such route ({status}). {}", advice.no_route)),
            401 | 403 if self.key.is_some() => (FailureKind::Refused, format!("wants another API key ({status})")),
            401 | 403 => (FailureKind::Refused, format!("wants an API key ({status})")),
            408 | 429 | 503 => (FailureKind::Busy, format!("is busy ({status}): {message}")),
            300..400 => (FailureKind::Refused, format!("redirects ({status}). Give the address that it leads to")),
            400..500 => (FailureKind::Refused, format!("refuses the request ({status}): {message}")),
            _ => (FailureKind::Broken, format!("has failed ({status}): {message}")),
        };
        Failure { retry_after, ..self.failure(kind, &what) }
    }

    /// Reads the start of an error response, and returns its message, ready to quote.
    async fn read_error(&self, mut response: Response) -> String {
        let mut body = Vec::new();
        while body.len() < MAX_ERROR
            && let Ok(Some(chunk)) = response.chunk().await
        {
            body.extend(chunk.iter().take(MAX_ERROR));
        }
        let from_json = serde_json::from_slice(&body).ok().and_then(|json| self.error_message(&json));
        from_json.unwrap_or_else(|| self.quote(&String::from_utf8_lossy(&body)))
    }

    /// The server's address with no user, password, path or query, any of which may be a secret.
    fn origin(&self) -> String {
        self.url.origin().ascii_serialization()
    }

    fn quote(&self, text: &str) -> String {
        self.redact(text.trim()).chars().take(MAX_QUOTED).collect()
    }

    fn redact(&self, text: &str) -> String {
        self.secrets().fold(text.to_owned(), |text, secret| text.replace(secret, REDACTED))
    }

    fn secrets(&self) -> impl Iterator<Item = &str> {
        self.key.as_deref().into_iter().chain(self.url.password())
    }
}

impl ResponseLines<'_> {
    /// Returns the next line that isn't blank, or `None` at the end of the body.
    ///
    /// A chunk may end anywhere, even inside a character, so only whole lines are decoded.
    pub async fn next(&mut self) -> Result<Option<String>, Failure> {
        loop {
            let Some(offset) = self.buffer[self.searched..].iter().position(|&byte| byte == b'\n') else {
                self.searched = self.buffer.len();
                match self.response.chunk().await.map_err(|error| self.server.hung_up(error))? {
                    Some(chunk) if self.buffer.len() + chunk.len() > MAX_ANSWER => {
                        return Err(self.server.broken("never stops sending"));
                    }
                    Some(chunk) => self.buffer.extend_from_slice(&chunk),
                    None if self.line_start == self.buffer.len() => return Ok(None),
                    // The last line has no line end of its own.
                    None => self.buffer.push(b'\n'),
                }
                continue;
            };
            let line_end = self.searched + offset + 1;
            let line = String::from_utf8_lossy(&self.buffer[self.line_start..line_end]);
            self.line_start = line_end;
            self.searched = line_end;
            if !line.trim().is_empty() {
                return Ok(Some(line.trim().to_owned()));
            }
        }
    }

    /// Parses one line as JSON. It fails if the line is anything else, or reports an error.
    pub fn parse_json(&self, line: &str) -> Result<Value, Failure> {
        let server = self.server;
        let Ok(json) = serde_json::from_str(line) else {
            return Err(server.broken(&format!("sent what isn't JSON: {}", server.quote(line))));
        };
        match server.error_message(&json) {
            // LM Studio reports an unknown route in this way, and not with a 404.
            Some(message) if message.to_lowercase().contains("unexpected endpoint") => {
                let what = format!("has no such route ({message}). {}", self.no_route_advice);
                Err(server.failure(FailureKind::Refused, &what))
            }
            Some(message) => Err(server.broken(&format!("reports: {message}"))),
            None => Ok(json),
        }
    }

    /// Pushes a piece of the answer into `sink`, with any secret taken out. A server may echo a secret in several pieces,
    /// so an ending that could be the start of one is held back, unless this piece `is_last`.
    pub fn forward(&mut self, piece: &str, is_last: bool, sink: &mut Sink<'_>) -> Result<(), Failure> {
        /// Local servers are given keys such as `x` or `none`, which are no secrets and may be in any line.
        const SHORTEST_SECRET: usize = 5;
        let secrets = || self.server.secrets().filter(|secret| secret.len() >= SHORTEST_SECRET);

        let mut text = mem::take(&mut self.held_back) + piece;
        for secret in secrets() {
            text = text.replace(secret, REDACTED);
        }
        let mut offsets = text.char_indices().map(|(offset, _)| offset);
        if !is_last
            && let Some(start) = offsets.find(|&start| secrets().any(|secret| secret.starts_with(&text[start..])))
        {
            self.held_back = text.split_off(start);
        }
        sink.push(&text)
    }
}

fn says_model_is_missing(message: &str) -> bool {
    const PHRASES: [&str; 4] = ["not found", "not exist", "invalid model", "no models"];
    let message = message.to_lowercase();
    message.contains("model") && PHRASES.iter().any(|phrase| message.contains(phrase))
}

/// Reads the `Retry-After` header, which is a number of seconds, or a date by the server's own clock.
fn retry_after(headers: &header::HeaderMap) -> Option<Duration> {
    let date = |name| httpdate::parse_http_date(headers.get(name)?.to_str().ok()?).ok();
    if let Ok(seconds) = headers.get(header::RETRY_AFTER)?.to_str().ok()?.trim().parse::<f64>() {
        return Duration::try_from_secs_f64(seconds.min(1e9)).ok();
    }
    let now = date(header::DATE).unwrap_or_else(SystemTime::now);
    date(header::RETRY_AFTER)?.duration_since(now).ok()
}

/// Returns the innermost error's message, which says most and holds no address.
fn root_cause(error: reqwest::Error) -> String {
    let error = error.without_url();
    let mut cause: &dyn Error = &error;
    while let Some(source) = cause.source() {
        cause = source;
    }
    cause.to_string()
}

impl fmt::Debug for Server {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.origin())
    }
}
