//! The HTTP server. The page posts JSON to `/api/NAME`, and every other path is a file that is built in.
//!
//! The server has its own thread and runtime. On the thread that plug-ins share, a large answer would hold up the LLM
//! worker.

mod assets;
mod guard;

pub(crate) use guard::Guard;

use crate::api::{Session, WhyNotRequest};
use axum::body::Bytes;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use greenroom_agents::Stage;
use greenroom_agents::internal::RemoteControl;
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::{io, net::TcpListener, sync::Arc, time::Duration};

/// How often a live stage's batches are taken in.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How long the game may take to get round to a console line.
const CONSOLE_TIMEOUT: Duration = Duration::from_secs(5);

const HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

type SharedSession = Arc<Mutex<Session>>;

/// Serves the page until the stage has closed, or `stopped` has a message.
pub(crate) fn serve(
    listener: TcpListener,
    guard: Guard,
    session: Session,
    stopped: &flume::Receiver<()>,
) -> io::Result<()> {
    let session = Arc::new(Mutex::new(session));
    let routes = axum::Router::new().route("/api/console", post(console)).route("/api/why_not", post(why_not));
    let routes = routes.route("/api/{page}", post(api_request));
    let routes =
        routes.fallback(get(assets::serve)).layer(middleware::from_fn_with_state(Arc::new(guard), check_request));
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let listener = axum::serve::ListenerExt::tap_io(listener, |connection| _ = connection.set_nodelay(true));
        tokio::spawn(axum::serve(listener, routes.with_state(session.clone())).into_future());
        while stopped.is_empty() && session.lock().catch_up() {
            tokio::time::sleep(POLL_INTERVAL).await;
        }
        Ok(())
    })
}

async fn check_request(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let mut response = match guard.check(request.uri(), request.headers()) {
        Ok(()) => next.run(request).await,
        Err(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn api_request(State(session): State<SharedSession>, Path(page): Path<String>, body: Bytes) -> Response {
    respond(session.lock().answer(&page, &body))
}

async fn console(State(session): State<SharedSession>, line: String) -> Response {
    let remote = session.lock().remote().cloned();
    let Some(remote) = remote else { return respond(Err("only a live stage has a console".to_owned())) };
    // The stage keeps no records of its own unless it is told to, and the inspector has them all.
    let explanation =
        line.trim().strip_prefix("why ").and_then(|npc| session.lock().explain(npc.trim().trim_matches('"')));
    if let Some(text) = explanation {
        return respond_with_text(Ok(text));
    }
    ask_stage(&remote, line.clone(), move |stage| stage.console(&line)).await
}

async fn why_not(State(session): State<SharedSession>, body: Bytes) -> Response {
    let request: WhyNotRequest = match serde_json::from_slice(&body) {
        Ok(request) => request,
        Err(error) => return respond(Err(error.to_string())),
    };
    let remote = session.lock().remote().cloned().filter(|_| request.at.is_none());
    let Some(remote) = remote else { return respond_with_text(session.lock().why_not(&request)) };
    let WhyNotRequest { name, question, .. } = request;
    let label = format!("why_not {name} {question}");
    ask_stage(&remote, label, move |stage| Ok(stage.why_not(stage.find(&name)?, &question)?.to_string())).await
}

/// Has the game's thread answer between two frames.
async fn ask_stage(
    remote: &RemoteControl,
    label: String,
    ask: impl FnOnce(&Stage) -> greenroom_agents::Result<String> + Send + 'static,
) -> Response {
    let (sender, answer) = tokio::sync::oneshot::channel();
    remote.run(label.clone(), |stage| _ = sender.send(ask(stage)));
    if let Ok(Ok(answer)) = tokio::time::timeout(CONSOLE_TIMEOUT, answer).await {
        return respond_with_text(answer);
    }
    remote.withdraw(&label);
    respond(Ok(json!({ "text": "the game isn't stepping its stage, so nothing was done", "failed": true })))
}

fn respond_with_text(answer: greenroom_agents::Result<String>) -> Response {
    let failed = answer.is_err();
    respond(Ok(json!({ "text": answer.unwrap_or_else(|error| error.to_string()), "failed": failed })))
}

fn respond(answer: Result<Value, String>) -> Response {
    match answer {
        Ok(value) => ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response(),
        Err(mistake) => (StatusCode::BAD_REQUEST, mistake).into_response(),
    }
}
