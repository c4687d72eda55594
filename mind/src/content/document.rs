//! Parsing a source, and finding places in it again. TOML and JSON both become TOML's values.

use super::{Problem, source::Source};
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use toml::de::{DeTable, DeValue};
use toml::{Table, Value};

/// One step into a document.
#[derive(Clone, PartialEq)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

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
                Problem { place, ..self.problem(None, message.to_owned(), None) }
            })?
        } else {
            let syntax = |error: toml::de::Error| {
                self.problem(error.span().map(|it| it.start), error.message().to_owned(), None)
            };
            Value::Table(toml::from_str(&self.text).map_err(syntax)?)
        };
        normalise(&mut root);
        if let Value::Table(table) = root {
            Ok(table)
        } else {
            Err(self.problem(Some(0), "content must be an object".to_owned(), None))
        }
    }

    pub fn problem(&self, offset: Option<usize>, message: String, help: Option<String>) -> Problem {
        let place = offset.and_then(|offset| self.text.get(..offset)).map(|before| {
            let line = before.rsplit('\n').next().unwrap_or("");
            (before.matches('\n').count() + 1, line.chars().count() + 1)
        });
        Problem { file: self.name.full().to_owned(), place, message, help }
    }

    /// Where the value at `path` starts. For one that was left to its default, where its table does.
    pub fn offset_of(&self, path: &[Step]) -> Option<usize> {
        if self.is_json() {
            let root: &RawValue = serde_json::from_str(&self.text).ok()?;
            let inner = last_along(root, path, |value, step| match step {
                Step::Key(key) => {
                    serde_json::from_str::<BTreeMap<String, &RawValue>>(value.get()).ok()?.get(key).copied()
                }
                Step::Index(index) => serde_json::from_str::<Vec<&RawValue>>(value.get()).ok()?.get(*index).copied(),
            });
            return Some(inner.get().as_ptr().addr() - self.text.as_ptr().addr());
        }
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let inner = last_along((&root, None), path, |(value, _), step| {
            let inner = match step {
                Step::Key(key) => value.get(key.as_str()),
                Step::Index(index) => value.get(*index),
            };
            inner.map(|inner| (inner.get_ref(), Some(inner.span().start)))
        });
        inner.1
    }

    /// No TOML document starts with a brace.
    fn is_json(&self) -> bool {
        self.text.trim_start().starts_with('{') || self.name.full().to_lowercase().ends_with(".json")
    }
}

/// Goes as far along a path as there are values.
fn last_along<T: Copy>(root: T, path: &[Step], step: impl Fn(T, &Step) -> Option<T>) -> T {
    path.iter().try_fold(root, |value, next| step(value, next).ok_or(value)).unwrap_or_else(|last| last)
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
