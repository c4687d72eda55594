//! The error of encoding and decoding.

use std::fmt;

/// What went wrong, in words. It is one pointer wide, because every generated function returns one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
#[expect(clippy::box_collection, reason = "a thin pointer keeps each `Result` small")]
pub(crate) struct CodecError(Box<String>);

impl CodecError {
    #[cold]
    pub fn new(message: &dyn fmt::Display) -> Self {
        Self(Box::new(message.to_string()))
    }
}

impl serde::ser::Error for CodecError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(&message)
    }
}

impl serde::de::Error for CodecError {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(&message)
    }
}
