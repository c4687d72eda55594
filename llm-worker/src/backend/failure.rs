//! The ways in which a request to a model can fail.

use greenroom_world::internal::text::printable;
use std::{fmt, time::Duration};

/// Why a request brought no answer. Its text is for the game's programmer, and is never spoken.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The sort of failure, which decides what the worker does next.
    pub kind: FailureKind,
    /// What happened, and what to do.
    pub message: String,
    /// How long the server asked to be left alone.
    pub retry_after: Option<Duration>,
}

/// The sort of a [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FailureKind {
    /// Nothing answers at the address.
    NoServer,
    /// The server doesn't have the model.
    NoModel,
    /// The server is overloaded, or still loading.
    Busy,
    /// The answer took too long.
    TimedOut,
    /// The server won't take the key or the request.
    Refused,
    /// The answer broke off, or made no sense.
    Broken,
}

impl Failure {
    /// Makes a failure with no `retry_after`. Control characters in `message` are spelled out.
    pub fn new(kind: FailureKind, message: impl AsRef<str>) -> Self {
        Self { kind, message: printable(message.as_ref()), retry_after: None }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}
