//! Why a zone can't start, or can't go on.

/// The result of a zone's method.
pub type Result<T, E = ZoneError> = std::result::Result<T, E>;

/// Why a zone can't start, or can't go on. No message holds a credential.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ZoneError {
    /// The stage has refused something.
    #[error(transparent)]
    Stage(#[from] greenroom_agents::Error),
    /// A setting is wrong.
    #[error("{0}")]
    Invalid(String),
    /// The server can't be reached, or refuses something.
    #[error("the NATS server at {address} {cause}")]
    Server {
        /// Its host and port.
        address: String,
        /// What is wrong.
        cause: String,
    },
    /// A running neighbour doesn't play the same game.
    #[error("zone {zone} {difference}")]
    Mismatch {
        /// The neighbour.
        zone: u32,
        /// What it has that this zone hasn't.
        difference: String,
    },
    /// What the server has stored for this zone can't be used.
    #[error("the log of zone {zone} can't be used: {cause}")]
    BadLog {
        /// This zone.
        zone: u32,
        /// What is wrong.
        cause: String,
    },
    /// Another process has taken this zone over, so this one must stop.
    #[error("another process has taken over zone {0}")]
    Replaced(u32),
}
