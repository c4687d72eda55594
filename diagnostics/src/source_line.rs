//! The line of a file that a problem shows, with one word underlined.

use crate::quote::printable;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// How many characters are kept before the word, of the word, and after it. A line of JSON can be megabytes long, and
/// each problem on it has its own copy.
const MAX_CHARS: usize = 60;
/// This stands for the part of a line that was cut off.
const ELLIPSIS: &str = "...";

/// A line, or the part of it around a place. Its text has no control characters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SourceLine {
    before: String,
    /// The text to underline. It is empty when the place is past the end of the line.
    word: String,
    after: String,
}

impl SourceLine {
    /// Splits `line` around the word at `column`. Returns `None` for an empty line, which would show nothing.
    pub fn new(line: &str, column: usize) -> Option<Self> {
        let line = line.trim_end_matches(['\r', '\n']);
        if line.is_empty() {
            return None;
        }
        let (before, rest) = split_after(line, column.saturating_sub(1));
        let (word, after) = rest.split_at(word_length(split_after(rest, MAX_CHARS).0));

        let before = match before.char_indices().nth_back(MAX_CHARS) {
            Some((start, c)) => ELLIPSIS.to_owned() + &escape(&before[start + c.len_utf8()..]),
            None => escape(before),
        };
        let after = match split_after(after, MAX_CHARS) {
            (whole, "") => escape(whole),
            (kept, _) => escape(kept) + ELLIPSIS,
        };
        Some(Self { before, word: escape(word), after })
    }

    /// Draws the line with its `number` in the margin, and `label` beside the underline.
    pub fn draw(&self, number: usize, label: Option<&str>) -> String {
        // The line is short already, so the renderer is given more columns than it could need and cuts nothing.
        const COLUMNS: usize = 10_000;
        let text = format!("{}{}{}", self.before, self.word, self.after);
        let start = self.before.len();
        let underline = AnnotationKind::Primary.span(start..start + self.word.len()).label(label);
        let snippet = Snippet::source(text).line_start(number).annotation(underline);
        Renderer::plain().term_width(COLUMNS).render(&[Group::with_level(Level::ERROR).element(snippet)])
    }
}

/// Splits `text` after `count` characters, or at its end if it has fewer.
fn split_after(text: &str, count: usize) -> (&str, &str) {
    let mut rest = text.chars();
    if count > 0 {
        rest.nth(count - 1);
    }
    text.split_at(text.len() - rest.as_str().len())
}

/// Returns the length in bytes of the word that `text` begins with: a quoted string, a name or a number, or else one
/// character.
fn word_length(text: &str) -> usize {
    let Some(first) = text.chars().next() else { return 0 };
    if first == '"' || first == '\'' {
        return quoted_length(text, first);
    }
    let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '.');
    text.find(|c| !is_in_word(c)).unwrap_or(text.len()).max(first.len_utf8())
}

/// Returns the length in bytes of a string with its quotes, or of the whole `text` if the string isn't closed.
fn quoted_length(text: &str, quote: char) -> usize {
    let mut chars = text.char_indices().skip(1);
    while let Some((offset, c)) = chars.next() {
        if c == quote {
            return offset + 1;
        }
        // In TOML a backslash is an escape only between double quotes.
        if c == '\\' && quote == '"' {
            chars.next();
        }
    }
    text.len()
}

/// Makes a piece of a line printable. A tab is shown as spaces, because it is only indentation or a separator.
fn escape(text: &str) -> String {
    printable(&text.replace('\t', "    "))
}
