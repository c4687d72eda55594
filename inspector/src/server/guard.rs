//! Keeps other web pages out, by checking each request's host, origin and token.

use axum::http::uri::Authority;
use axum::http::{HeaderMap, Uri, header};
use std::net::IpAddr;
use subtle::ConstantTimeEq;

const TOKEN_HEADER: &str = "x-greenroom-token";

pub(crate) struct Guard {
    pub token: String,
    /// Whether the server listens on loopback.
    pub is_local: bool,
}

impl Guard {
    /// Returns the reason to refuse a request, if there is one.
    pub fn check(&self, uri: &Uri, headers: &HeaderMap) -> Result<(), &'static str> {
        let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST.as_str()).unwrap_or_default();
        // A page whose own host name has been pointed at this machine passes the test of origin, but sends that name as
        // the host.
        if self.is_local && !is_loopback(host) {
            return Err("The inspector answers only to localhost.");
        }
        if text(header::ORIGIN.as_str()).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
            return Err("The inspector answers only to its own page.");
        }
        let token = match uri.path() {
            "/" => uri.query().and_then(|query| query.split('&').find_map(|pair| pair.strip_prefix("token="))),
            path if path.starts_with("/api/") => text(TOKEN_HEADER),
            // Scripts and styles are the same for everyone.
            _ => return Ok(()),
        };
        match token {
            Some(token) if token.as_bytes().ct_eq(self.token.as_bytes()).into() => Ok(()),
            _ => Err("The token is missing or out of date. Open the whole address that the program has printed."),
        }
    }
}

fn is_loopback(host: &str) -> bool {
    host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost") || name.parse().is_ok_and(|it: IpAddr| it.is_loopback())
    })
}
