//! The errors of this crate.

use crate::ids::NodeId;
use greenroom_diagnostics::{printable, suggest};

pub use greenroom_diagnostics::Problem;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error in the game's own code.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Why a call was refused, or a conversation can't go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Files can't be read or written, or have mistakes. There is at least one problem.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Files(Vec<Problem>),
    /// Nothing has the name or the id that was asked for.
    #[error("unknown {what} `{}`: {}", printable(name), printable(help))]
    #[non_exhaustive]
    Unknown {
        /// What was looked for, such as `locale`.
        what: &'static str,
        /// The name or the id, as it was given.
        name: String,
        /// What may have been meant.
        help: String,
    },
    /// An argument, or an answer from the game, is out of range.
    #[error("{}", printable(.0))]
    Invalid(String),
    /// A conversation went round and round with no menu.
    #[error("`{}` goes round for ever: {}", printable(conversation), printable(described))]
    #[non_exhaustive]
    StepLimit {
        /// The conversation's name.
        conversation: String,
        /// The nodes of the cycle, in order. Of a long cycle, these are the last 64.
        cycle: Vec<NodeId>,
        /// Those nodes, as a writer would know them.
        described: String,
    },
    /// A listener or an action failed, or panicked.
    #[error("{0}")]
    Game(Failure),
}

impl Error {
    /// Reports that `name` is none of the `known` ones.
    pub(crate) fn unknown<S: AsRef<str>>(what: &'static str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        Self::Unknown { what, name: name.to_owned(), help: suggest(name, known) }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Files(vec![problem])
    }
}

/// Fails if there are any `problems`. The error lists each of them once, in order of file and line.
pub(crate) fn fail_on(mut problems: Vec<Problem>) -> Result<()> {
    if problems.is_empty() {
        return Ok(());
    }
    problems.sort();
    problems.dedup();
    Err(Error::Files(problems))
}
