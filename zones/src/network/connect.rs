//! Connects to the server, and keeps the credentials in its URL out of every message.

use crate::error::{Result, ZoneError};
use async_nats::{Client, ConnectOptions, ServerAddr};
use percent_encoding::percent_decode_str;

/// A connection, and the address that errors name.
#[derive(Clone)]
pub(super) struct Server {
    pub client: Client,
    pub address: String,
}

impl Server {
    /// `urls` are separated by commas.
    pub async fn connect(urls: &str, mut options: ConnectOptions) -> Result<Self> {
        let invalid = || {
            ZoneError::Invalid(
                "the NATS server's URL must be like nats://host:4222. In a password, write `/`, `#`, `?` and `,` with a percent sign"
                    .to_owned(),
            )
        };
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let mut servers = Vec::new();
        for url in urls.split(',') {
            let server: ServerAddr = url.trim().parse().map_err(|_| invalid())?;
            // async-nats takes no credentials from a URL.
            options = match (server.username(), server.password()) {
                (Some(user), Some(password)) => options.user_and_password(decode(user), decode(password)),
                (Some(token), None) => options.token(decode(token)),
                (None, _) => options,
            };
            let mut url = server.into_inner();
            // An unescaped character has a part of a password read as the host, and the rest as a path.
            if url.path().len() > 1 || url.query().or(url.fragment()).is_some() {
                return Err(invalid());
            }
            url.set_username("").and(url.set_password(None)).map_err(|()| invalid())?;
            servers.push(ServerAddr::from_url(url).map_err(|_| invalid())?);
        }
        let address =
            servers.iter().map(|server| format!("{}:{}", server.host(), server.port())).collect::<Vec<_>>().join(", ");
        match options.max_reconnects(None).connect(servers).await {
            Ok(client) => Ok(Self { client, address }),
            Err(error) => Err(ZoneError::Server { address, cause: format!("can't be connected to: {error}") }),
        }
    }

    /// The error for something that the server has failed to do.
    pub fn failed(&self, task: &str, error: impl std::fmt::Display) -> ZoneError {
        ZoneError::Server { address: self.address.clone(), cause: format!("has failed to {task}: {error}") }
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == async_nats::connection::State::Connected
    }
}
