//! Parsing a source, and finding places in it again. TOML and JSON both become TOML's values.

use super::{Problem, places::Step, source::Source};
use std::collections::BTreeMap;
use toml::{Table, Value};

impl Source {
    pub fn parse(&self) -> Result<Table, Problem> {
        let mut root = if self.is_json() {
            serde_json::from_str(&self.text).map_err(|error| {
                let (text, place) = (error.to_string(), Some((error.line().max(1), error.column().max(1))));
                let message = text.rsplit_once(" at line ").map_or(&*text, |(message, _)| message);
                let message = if message.contains("type: null") {
                    "null has no meaning here: leave the key out"
                } else {
                    message
                };
                self.blame_lookalike(Problem { place, ..self.problem(None, message.to_owned(), None) })
            })?
        } else {
            let syntax = |error: toml::de::Error| {
                self.problem(error.span().map(|it| it.start), error.message().to_owned(), None)
            };
            Value::Table(toml::from_str(&self.text).map_err(|error| self.blame_lookalike(syntax(error)))?)
        };
        normalise(&mut root);
        if let Value::Table(table) = root {
            Ok(table)
        } else {
            Err(self.problem(Some(0), "content must be an object".to_owned(), None))
        }
    }

    pub fn problem(&self, offset: Option<usize>, message: String, help: Option<String>) -> Problem {
        let place = offset.and_then(|offset| self.places.line_and_column(&self.text, self.is_json(), offset));
        Problem { file: self.name.full().to_owned(), place, message, help }
    }

    /// Where the value at `path` starts. For one that was left to its default, where its table does.
    pub fn offset_of(&self, path: &[Step]) -> Option<usize> {
        self.places.offset_of(&self.text, self.is_json(), path)
    }

    /// Text that is pasted from a page or a document brings characters that look like plain ones. A parser stumbles
    /// somewhere near such a one, and says nothing of it.
    fn blame_lookalike(&self, problem: Problem) -> Problem {
        let Some((number, _)) = problem.place else { return problem };
        let (mut quote, mut is_escaped) = (None, false);
        for (c, column) in self.text.lines().nth(number - 1).unwrap_or_default().chars().zip(1..) {
            match (quote, c) {
                _ if std::mem::take(&mut is_escaped) => {}
                (Some('"'), '\\') => is_escaped = true,
                (Some(opening), _) => quote = quote.filter(|_| c != opening),
                (None, '"' | '\'') => quote = Some(c),
                (None, '#') => break,
                (None, _) => {
                    if let Some((name, help)) = lookalike(c) {
                        let message = format!("there is {name} (U+{:04X}) here", u32::from(c));
                        return Problem {
                            place: Some((number, column)),
                            message,
                            help: Some(help.to_owned()),
                            ..problem
                        };
                    }
                }
            }
        }
        problem
    }

    /// No TOML document starts with a brace.
    fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{') || self.name.full().to_lowercase().ends_with(".json")
    }
}

/// What a character is, and what to do about it.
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
        Value::Array(items) => items.iter_mut().for_each(normalise),
        Value::Table(table) => {
            let mut sorted = BTreeMap::from_iter(std::mem::take(table));
            sorted.values_mut().for_each(normalise);
            table.extend(sorted);
        }
        _ => {}
    }
}
