//! Why a conversation is over.

use greenroom_mind::TalkEnding;
use std::fmt;

/// How a conversation ended. Each step of a conversation returns this as its error, so that `?` ends it.
pub(super) struct TalkEnd {
    pub ending: TalkEnding,
    /// What went wrong, if the conversation failed.
    pub error: Option<String>,
}

impl TalkEnd {
    pub fn failed(error: impl fmt::Display) -> Self {
        Self { ending: TalkEnding::Failed, error: Some(error.to_string()) }
    }
}

impl From<TalkEnding> for TalkEnd {
    fn from(ending: TalkEnding) -> Self {
        Self { ending, error: None }
    }
}
