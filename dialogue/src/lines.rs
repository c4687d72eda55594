//! The lines of a text file, so that a problem can show the one that it is about.

use crate::error::Problem;

/// A file's text with an index of its lines. With the index, reporting many problems doesn't scan the text for each.
#[derive(Default)]
pub(crate) struct IndexedText {
    text: String,
    /// The byte offset at which each line starts.
    line_starts: Vec<usize>,
}

impl IndexedText {
    pub fn new(text: String) -> Self {
        let mut line_starts = Vec::new();
        let mut offset = 0;
        for line in lines(&text) {
            line_starts.push(offset);
            offset += line.len();
        }
        Self { text, line_starts }
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Returns a line with its line end. Lines count from 1, and one that doesn't exist is empty.
    pub fn line(&self, number: usize) -> &str {
        let Some(&start) = self.line_starts.get(number.wrapping_sub(1)) else { return "" };
        let end = self.line_starts.get(number).copied().unwrap_or(self.text.len());
        &self.text[start..end]
    }

    /// Reports a mistake at a place in this text, which is that of `file`.
    pub fn problem(&self, file: &str, line: usize, column: usize, message: String) -> Problem {
        Problem::in_file(file, message).at(line, column).with_line(self.line(line))
    }
}

/// Splits a text into lines, each with its line end. That may be `\n`, `\r\n` or `\r`.
pub(crate) fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let end = match text.find(['\r', '\n']) {
            Some(offset) if text[offset..].starts_with("\r\n") => offset + 2,
            Some(offset) => offset + 1,
            None => text.len(),
        };
        let (line, rest) = text.split_at(end);
        text = rest;
        (!line.is_empty()).then_some(line)
    })
}
