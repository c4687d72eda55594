//! Parsing a server's address, in any of the ways in which people type one.

use greenroom_world::internal::text::excerpt;
use std::net::{Ipv4Addr, Ipv6Addr};
use url::{Host, Url};

/// Parses `host`, `host:port`, `:port`, a bare port or a URL. The result's path ends in a slash.
///
/// `default_port` is used for an address that has neither a port nor a scheme.
pub(super) fn parse(typed: &str, default_port: u16) -> Result<Url, String> {
    // What comes before an `@` or after a `?` may be a secret, so an error doesn't show it.
    let shown = typed.rsplit('@').next().and_then(|rest| rest.split('?').next()).unwrap_or_default();
    let refuse = |cause: &str| format!("`{}` is not a server's address: {cause}", excerpt(shown));

    let typed = typed.trim().trim_matches(['"', '\'']);
    let has_scheme = typed.contains("://");
    let full = if has_scheme { typed.to_owned() } else { with_scheme(typed) };
    let mut url = Url::parse(&full).map_err(|error| refuse(&error.to_string()))?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(refuse("it must start with http:// or https://"));
    }
    // A parsed URL forgets a port that is its scheme's default, so port 80 is looked for in the text.
    let has_port = url.port().is_some() || full.split('/').nth(2).is_some_and(|host| host.ends_with(":80"));
    // The setters fail only on a URL with no host, which an http one always has.
    if !has_scheme && !has_port {
        let _ = url.set_port(Some(default_port));
    }
    // A server listens on "any address", but Windows can't connect to that.
    if matches!(url.host(), Some(Host::Ipv4(Ipv4Addr::UNSPECIFIED) | Host::Ipv6(Ipv6Addr::UNSPECIFIED))) {
        let _ = url.set_ip_host(Ipv4Addr::LOCALHOST.into());
    }
    if !url.path().ends_with('/') {
        url.set_path(&format!("{}/", url.path()));
    }
    Ok(url)
}

fn with_scheme(address: &str) -> String {
    let port = address.trim_start_matches(':');
    if address.parse::<Ipv6Addr>().is_ok() {
        format!("http://[{address}]")
    } else if port.parse::<u32>().is_ok() {
        // A bare number is taken for a port. As an address, it would be some other machine's.
        format!("http://127.0.0.1:{port}")
    } else {
        format!("http://{address}")
    }
}

pub(super) fn this_machine(port: u16) -> Url {
    parse("127.0.0.1", port).expect("that is an address")
}

/// Takes off the first of `routes` that the path ends in, since people often paste a route in with the address.
pub(super) fn strip_route(mut url: Url, routes: &[&str]) -> Url {
    let path = url.path().to_owned();
    if let Some(base) = routes.iter().find_map(|route| path.strip_suffix(&format!("/{route}/"))) {
        url.set_path(&format!("{base}/"));
    }
    url
}

pub(super) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::{parse, strip_route};

    #[test]
    fn addresses_are_read_as_people_type_them() {
        for (typed, meant) in [
            ("localhost:11434", "http://localhost:11434/"),
            (" \"localhost\" ", "http://localhost:7/"),
            ("localhost:80/x", "http://localhost/x/"),
            ("0.0.0.0", "http://127.0.0.1:7/"),
            (":8080", "http://127.0.0.1:8080/"),
            ("8080", "http://127.0.0.1:8080/"),
            ("::1", "http://[::1]:7/"),
            ("[::1]:8080", "http://[::1]:8080/"),
            ("HTTPS://localhost/ollama/api/chat", "https://localhost/ollama/"),
        ] {
            assert_eq!(strip_route(parse(typed, 7).unwrap(), &["api/chat"]).as_str(), meant);
        }
        for typed in ["", "ftp://localhost", "me:secret@localhost:port", "two words", "99999"] {
            let error = parse(typed, 7).unwrap_err();
            assert!(error.contains("is not a server's address") && !error.contains("secret"), "{error}");
        }
    }
}
