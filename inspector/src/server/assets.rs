//! The page's files, which are built into the program.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};

macro_rules! built_in {
    ($($file:literal),* $(,)?) => { &[$(($file, include_str!(concat!("../../web/", $file)))),*] };
}

const FILES: &[(&str, &str)] = built_in![
    "index.html",
    "icon.svg",
    "style/frame.css",
    "style/map.css",
    "style/panels.css",
    "style/play.css",
    "main.js",
    "api.js",
    "dom.js",
    "state.js",
    "notices.js",
    "search.js",
    "timeline.js",
    "map/actors.js",
    "map/camera.js",
    "map/light.js",
    "map/map.js",
    "map/thoughts.js",
    "map/marks.js",
    "map/overlay.js",
    "map/palette.js",
    "map/scenery.js",
    "map/tags.js",
    "panels/causes.js",
    "panels/searching.js",
    "panels/change.js",
    "panels/console.js",
    "panels/content.js",
    "panels/director.js",
    "panels/llm.js",
    "panels/messages.js",
    "panels/npc.js",
    "panels/scores.js",
    "panels/tabs.js",
    "panels/why_not.js",
    "play/controls.js",
    "play/hints.js",
    "play/talk.js",
];

/// Serves a file by its path. `index.html` is served only as `/`, which is the path that needs the token.
pub(super) async fn serve(uri: Uri) -> Response {
    let wanted = Some(uri.path().trim_start_matches('/')).filter(|_| uri.path() != "/");
    let found = FILES.iter().find(|(name, _)| wanted.is_none_or(|wanted| wanted == *name && wanted != "index.html"));
    let Some((name, text)) = found else { return StatusCode::NOT_FOUND.into_response() };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], *text).into_response()
}
