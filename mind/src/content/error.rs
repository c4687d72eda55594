use greenroom_world::text::printable;
use std::fmt;

/// Everything that is wrong with some content.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContentError {
    /// At least one, in order of file and line.
    pub problems: Vec<Problem>,
}

/// One mistake in a content file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Problem {
    /// The file.
    pub file: String,
    /// The line and the column, from 1, when the mistake lies at one place.
    pub place: Option<(usize, usize)>,
    /// What is wrong.
    pub message: String,
    /// What may mend it.
    pub help: Option<String>,
}

impl Problem {
    /// A mistake that lies at no one place in its file.
    #[doc(hidden)]
    pub fn in_file(file: impl ToString, message: String) -> Self {
        Self { file: file.to_string(), place: None, message, help: None }
    }
}

impl From<Problem> for ContentError {
    fn from(problem: Problem) -> Self {
        Self { problems: vec![problem] }
    }
}

impl From<Vec<Problem>> for ContentError {
    fn from(problems: Vec<Problem>) -> Self {
        Self { problems }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  --> {}", printable(&self.message), printable(&self.file))?;
        if let Some((line, column)) = self.place {
            write!(f, ":{line}:{column}")?;
        }
        self.help.iter().try_for_each(|help| write!(f, "\n  help: {}", printable(help)))
    }
}

impl fmt::Display for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for ContentError {}
