//! Parsing a source, and finding places in it again. TOML and JSON both become TOML's values.

use super::places::PathStep;
use super::source::Source;
use greenroom_diagnostics::Problem;
use std::collections::BTreeMap;
use toml::{Table, Value};

impl Source {
    /// Parses the file to its top table, or fails with its first mistake of syntax.
    pub fn parse(&self) -> Result<Table, Problem> {
        let parsed = if self.is_json() { self.parse_json() } else { self.parse_toml() };
        let mut root = parsed.map_err(|problem| self.blame_lookalike(problem))?;
        normalise(&mut root);
        if let Value::Table(table) = root {
            Ok(table)
        } else {
            Err(self.problem(Some(0), "content must be an object".to_owned(), None))
        }
    }

    fn parse_json(&self) -> Result<Value, Problem> {
        serde_json::from_str(&self.text).map_err(|error| {
            // The error's text ends with its line and column, which a `Problem` shows by itself.
            let text = error.to_string();
            let mut message = text.rsplit_once(" at line ").map_or(&*text, |(message, _)| message);
            if message.contains("type: null") {
                message = "null has no meaning here: leave the key out";
            }
            self.problem_at((error.line().max(1), error.column().max(1)), message.to_owned(), None)
        })
    }

    fn parse_toml(&self) -> Result<Value, Problem> {
        match toml::from_str(&self.text) {
            Ok(table) => Ok(Value::Table(table)),
            Err(error) => Err(self.problem(error.span().map(|span| span.start), error.message().to_owned(), None)),
        }
    }

    /// Describes a mistake at a byte offset in the text, or with no offset in the file as a whole.
    pub fn problem(&self, offset: Option<usize>, message: String, help: Option<String>) -> Problem {
        match offset.and_then(|offset| self.places.line_and_column(&self.text, self.is_json(), offset)) {
            Some(place) => self.problem_at(place, message, help),
            None => Problem::in_file(self.name.full(), message).with_help(help),
        }
    }

    fn problem_at(&self, (line, column): (usize, usize), message: String, help: Option<String>) -> Problem {
        let line_text = self.places.line(&self.text, self.is_json(), line);
        Problem::in_file(self.name.full(), message).at(line, column).with_help(help).with_line(line_text)
    }

    /// The byte offset of the value at `path`, or that of its table if the value was left to its default.
    pub fn offset_of(&self, path: &[PathStep]) -> Option<usize> {
        self.places.offset_of(&self.text, self.is_json(), path)
    }

    /// Replaces a mistake of syntax with a clearer one if its line has a character that only looks like a plain one.
    /// Text that is pasted from a page or a document brings those, and a parser fails near one without naming it.
    fn blame_lookalike(&self, problem: Problem) -> Problem {
        let Some((line, _)) = problem.place else { return problem };
        // Any character is fine inside a string or a comment, so those are skipped.
        let mut quote = None;
        let mut is_escaped = false;
        for (c, column) in self.text.lines().nth(line - 1).unwrap_or_default().chars().zip(1..) {
            match (quote, c) {
                _ if is_escaped => is_escaped = false,
                (Some('"'), '\\') => is_escaped = true,
                (Some(opening), _) if c == opening => quote = None,
                (Some(_), _) => {}
                (None, '"' | '\'') => quote = Some(c),
                (None, '#') => break,
                (None, _) => {
                    if let Some((name, help)) = lookalike(c) {
                        let message = format!("there is {name} (U+{:04X}) here", u32::from(c));
                        return self.problem_at((line, column), message, Some(help.to_owned()));
                    }
                }
            }
        }
        problem
    }

    /// Whether the file is JSON, by its name or its first character. No TOML document starts with a brace.
    fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{') || self.name.full().to_lowercase().ends_with(".json")
    }
}

/// For a character that looks like a plain one, what it is called and what to do about it.
fn lookalike(c: char) -> Option<(&'static str, &'static str)> {
    match c {
        '\u{a0}' | '\u{202f}' => Some(("a no-break space", "type an ordinary space in its place")),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' => Some(("an invisible character", "delete it")),
        '“' | '”' | '„' | '‘' | '’' => Some(("a curly quotation mark", "type a straight one in its place")),
        '−' | '–' | '—' => Some(("a dash", "type a hyphen in its place")),
        '\u{ff01}'..='\u{ff5e}' => Some(("a full-width character", "type the ordinary one in its place")),
        _ if c.is_whitespace() && !c.is_ascii() => Some(("an unusual space", "type an ordinary space in its place")),
        _ => None,
    }
}

/// Lets `3.0` stand for a count, as a whole number already stands for a measure. It also sorts each table, because the
/// `toml` crate keeps the file's order once any crate in a game's build turns on its `preserve_order` feature.
fn normalise(value: &mut Value) {
    match value {
        Value::Float(number) if (*number as i32) as f64 == *number => *value = Value::Integer(*number as i64),
        Value::Array(items) => {
            for item in items {
                normalise(item);
            }
        }
        Value::Table(table) => {
            let mut sorted = BTreeMap::from_iter(std::mem::take(table));
            for item in sorted.values_mut() {
                normalise(item);
            }
            table.extend(sorted);
        }
        _ => {}
    }
}
