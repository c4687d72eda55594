use crate::NodeId;
use std::fmt;

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// An error in the game's own code.
pub type Failure = Box<dyn std::error::Error + Send + Sync>;

/// Why a call was refused, or a conversation can't go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Files can't be read or written, or have mistakes. There is at least one.
    #[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
    Files(Vec<Problem>),
    /// Nothing has a name or an id.
    #[error("unknown {what} `{}`: {}", printable(name), printable(help))]
    #[non_exhaustive]
    Unknown {
        /// What was looked for, such as `locale`.
        what: &'static str,
        /// As it was given.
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
        /// Its name.
        conversation: String,
        /// The nodes of the cycle, in order. Of a long one, the last 64.
        cycle: Vec<NodeId>,
        /// Those nodes, as a writer would know them.
        described: String,
    },
    /// A listener or an action failed, or panicked.
    #[error("{0}")]
    Game(Failure),
}

/// One mistake in a file, or one doubt about it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Problem {
    /// The file.
    pub file: String,
    /// The line and the column, from 1, when it lies at one place in a text file.
    pub place: Option<(usize, usize)>,
    /// What is wrong.
    pub message: String,
    /// What may mend it.
    pub help: Option<String>,
}

impl Error {
    pub(crate) fn unknown<S: AsRef<str>>(what: &'static str, name: &str, known: impl IntoIterator<Item = S>) -> Self {
        Self::Unknown { what, name: name.to_owned(), help: suggest(name, known) }
    }

    /// `value`, unless there are `problems`.
    pub(crate) fn unless<T>(mut problems: Vec<Problem>, value: T) -> Result<T> {
        problems.sort();
        problems.dedup();
        if problems.is_empty() { Ok(value) } else { Err(Self::Files(problems)) }
    }
}

impl Problem {
    pub(crate) fn new(file: impl ToString, message: impl Into<String>) -> Self {
        Self { file: file.to_string(), place: None, message: message.into(), help: None }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self::Files(vec![problem])
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  --> {}", printable(&self.message), printable(&self.file))?;
        self.place.iter().try_for_each(|(line, column)| write!(f, ":{line}:{column}"))?;
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {}", printable(help)))
    }
}

/// The nearest of the `known` names as a question, or else the first few.
pub(crate) fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> String {
    let (known, wanted): (Vec<S>, _) = (known.into_iter().collect(), name.to_lowercase());
    let ranked = known.iter().map(|it| (strsim::osa_distance(&wanted, &it.as_ref().to_lowercase()), it.as_ref()));
    match ranked.min() {
        Some((edits, nearest)) if edits <= (name.chars().count() / 3).max(1) => format!("did you mean `{nearest}`?"),
        Some(_) => {
            let first: Vec<&str> = known.iter().take(12).map(S::as_ref).collect();
            format!("there is `{}`{}", first.join("`, `"), if known.len() > first.len() { ", ..." } else { "" })
        }
        None => "there is none".to_owned(),
    }
}

/// The start of a text, short enough to quote.
pub(crate) fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| text.to_owned(), |(end, _)| format!("{}...", &text[..end]))
}

/// With control characters spelled out, so that it can't steer a terminal.
fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}
