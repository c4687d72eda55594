//! One mistake in a file, and how it is printed.

use crate::quote::printable;
use crate::source_line::SourceLine;
use std::fmt;

/// One mistake in a file, or one warning about it.
///
/// It prints as its message, its place, and the source line with the help beside it. The caller puts `error: ` or
/// `warning: ` in front. Control characters are spelled out, so a file can't steer the terminal that shows it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Problem {
    /// The name of the file.
    pub file: String,
    /// The line and the column, when the mistake lies at one place in a text file. Both count from 1, and the column
    /// counts characters.
    pub place: Option<(usize, usize)>,
    /// What is wrong.
    pub message: String,
    /// What may mend it.
    pub help: Option<String>,
    /// This is boxed to keep a `Result` with a problem in it small.
    source_line: Option<Box<SourceLine>>,
}

impl Problem {
    /// Reports a mistake in `file` as a whole.
    pub fn in_file(file: impl ToString, message: String) -> Self {
        Self { file: file.to_string(), place: None, message, help: None, source_line: None }
    }

    /// Says where in the file the mistake is. Any source line that was kept for another place is dropped.
    #[must_use]
    pub fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), source_line: None, ..self }
    }

    /// Says what may mend the mistake.
    #[must_use]
    pub fn with_help(self, help: Option<String>) -> Self {
        Self { help, ..self }
    }

    /// Keeps the line that the place is on, given the file's whole `text`. Without a place this does nothing.
    ///
    /// This scans the text up to that line. A caller that may have many problems in one file should index the lines
    /// once, and call [`with_line`](Self::with_line).
    #[must_use]
    pub fn with_source(self, text: &str) -> Self {
        let line_text = self.place.and_then(|(line, _)| text.lines().nth(line.checked_sub(1)?));
        match line_text {
            Some(line_text) => self.with_line(line_text),
            None => self,
        }
    }

    /// Keeps `line_text` as the line that the place is on. Without a place this does nothing.
    ///
    /// Of a long line, only the part around the place is kept.
    #[must_use]
    pub fn with_line(self, line_text: &str) -> Self {
        let source_line = self.place.and_then(|(_, column)| SourceLine::new(line_text, column));
        Self { source_line: source_line.map(Box::new), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n  --> {}", printable(&self.message), printable(&self.file))?;
        let help = self.help.as_deref().map(printable);
        if let Some((line, column)) = self.place {
            write!(f, ":{line}:{column}")?;
            if let Some(source_line) = &self.source_line {
                return write!(f, "\n{}", source_line.draw(line, help.as_deref()));
            }
        }
        match help {
            Some(help) => write!(f, "\n  help: {help}"),
            None => Ok(()),
        }
    }
}
