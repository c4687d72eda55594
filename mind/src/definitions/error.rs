//! The error that loading content fails with.

use greenroom_diagnostics::Problem;
use std::fmt;

/// Everything that is wrong with some content.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ContentError {
    /// The mistakes, in order of file and line. There is at least one.
    pub problems: Vec<Problem>,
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

impl fmt::Display for ContentError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for ContentError {}
