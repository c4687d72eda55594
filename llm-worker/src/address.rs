use greenroom_world::text::excerpt;
use std::net::{Ipv4Addr, Ipv6Addr};
use url::{Host, Url};

const OLLAMA_PORT: u16 = 11434;

/// Reads a server's address as people type it. ollama-rs would panic on some of these.
pub(crate) fn parse(typed: &str) -> Result<Url, String> {
    let refuse = |cause: &str| format!("`{}` is not a server's address: {cause}", excerpt(typed));
    let typed = typed.trim();
    let has_scheme = typed.contains("://");
    let full = if has_scheme { typed.to_owned() } else { format!("http://{typed}") };
    let mut url = Url::parse(&full).map_err(|error| refuse(&error.to_string()))?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(refuse("it must start with http:// or https://"));
    }
    // The setters fail only on a URL with no host, which an http one always has.
    if !has_scheme && url.port().is_none() && !typed.trim_end_matches('/').ends_with(":80") {
        let _ = url.set_port(Some(OLLAMA_PORT));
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

pub(crate) fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(ip)) => ip.is_loopback(),
        Some(Host::Ipv6(ip)) => ip.is_loopback(),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn addresses_are_read_as_people_type_them() {
        for (typed, meant) in [
            ("localhost:11434", "http://localhost:11434/"),
            (" localhost ", "http://localhost:11434/"),
            ("localhost:80", "http://localhost/"),
            ("0.0.0.0", "http://127.0.0.1:11434/"),
            ("[::1]:8080", "http://[::1]:8080/"),
            ("https://localhost/ollama", "https://localhost/ollama/"),
        ] {
            assert_eq!(parse(typed).unwrap().as_str(), meant);
        }
        for typed in ["", "ftp://localhost", "localhost:port", "two words"] {
            assert!(parse(typed).unwrap_err().contains("is not a server's address"));
        }
    }
}
