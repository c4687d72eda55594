//! The cursor that follows the loader through a content file, and reports each mistake with its place.

use super::behaviour::Behaviour;
use super::places::PathStep;
use super::source::Source;
use crate::base::{EntryKind, Reference};
use greenroom_diagnostics::Problem;
use greenroom_world::{FactKey, UnknownName};
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;
use std::cell::RefCell;
use std::fmt::Display;
use toml::Value;

/// Checking stops after this many mistakes, because the suggestion for each can take a search of all known names.
pub(crate) const MAX_PROBLEMS: usize = 500;

/// A place in a content file that is being checked. Mistakes reported here get its line and column.
#[derive(Clone)]
pub(crate) struct SourceCursor<'a> {
    /// The part of the content that is resolved so far.
    pub content: &'a Behaviour,
    /// The mistakes found so far, which all cursors of one load share.
    pub problems: &'a RefCell<Vec<Problem>>,
    pub source: &'a Source,
    /// The way from the file's root to this place.
    pub path: Vec<PathStep>,
}

impl<'a> SourceCursor<'a> {
    /// A cursor at a key of the table that is here.
    pub fn key(&self, key: &str) -> Self {
        self.step(PathStep::Key(key.to_owned()))
    }

    /// A cursor at an item of the list that is here.
    pub fn index(&self, index: usize) -> Self {
        self.step(PathStep::Index(index))
    }

    /// A cursor at the definition `[section.name]` in the file with this number.
    pub fn elsewhere(&self, file: usize, section: &str, name: &str) -> Self {
        Self { source: self.content.file(file), path: Vec::new(), ..*self }.key(section).key(name)
    }

    /// The path to this place as text, such as `.trees.guard[2]`.
    pub fn address(&self) -> String {
        let spell = |step: &PathStep| match step {
            PathStep::Key(key) => format!(".{key}"),
            PathStep::Index(index) => format!("[{index}]"),
        };
        self.path.iter().map(spell).collect()
    }

    /// Reports a mistake at this place.
    pub fn report(&self, message: impl Into<String>) {
        self.push(message.into(), None);
    }

    /// Reports a mistake at this place, and returns `None` for the caller to give up with.
    pub fn refuse<T>(&self, message: impl Into<String>) -> Option<T> {
        self.report(message);
        None
    }

    /// Unwraps a look-up, or reports the name that it didn't find.
    pub fn or_report<T>(&self, found: Result<T, UnknownName>) -> Option<T> {
        match found {
            Ok(value) => Some(value),
            Err(unknown) => {
                self.push(format!("unknown {} `{}`", unknown.what, unknown.name), Some(unknown.help));
                None
            }
        }
    }

    /// Unwraps the result of a check that knew no place, or reports its mistake here.
    pub fn relay<T>(&self, checked: Result<T, Problem>) -> Option<T> {
        match checked {
            Ok(value) => Some(value),
            Err(problem) => {
                self.push(problem.message, problem.help);
                None
            }
        }
    }

    /// Reads a value as a type. A key at fault is reported and dropped, so that the others are still checked.
    pub fn parse<T: DeserializeOwned>(&self, value: &Value) -> Option<T> {
        let mut value = value.clone();
        let mut is_whole = true;
        loop {
            let error = match serde_path_to_error::deserialize(value.clone()) {
                Ok(parsed) => return Some(parsed),
                Err(error) => error,
            };
            let steps = error.path().iter().filter_map(|segment| match segment {
                Segment::Seq { index } => Some(PathStep::Index(*index)),
                Segment::Map { key } | Segment::Enum { variant: key } => Some(PathStep::Key(key.clone())),
                Segment::Unknown => None,
            });
            let steps: Vec<PathStep> = steps.collect();
            let message = error.inner().message();
            // Once a key has been dropped, a complaint that something is missing may be about that key.
            if is_whole || !(message.starts_with("missing field") || message.contains("exactly 1 element")) {
                let mut at_fault = self.clone();
                at_fault.path.extend_from_slice(&steps);
                at_fault.report_serde(message);
            }
            is_whole = false;
            if self.problem_count() >= MAX_PROBLEMS {
                return None;
            }
            remove_last_key(&mut value, &steps)?;
        }
    }

    /// Reads each item of a list, or a lone value as a list of one.
    pub fn each<T>(&self, value: &Value, mut read: impl FnMut(&Value, &SourceCursor) -> Option<T>) -> Vec<T> {
        match value {
            Value::Array(items) => {
                let items = items.iter().enumerate().take_while(|_| self.problem_count() < MAX_PROBLEMS);
                items.filter_map(|(at, item)| read(item, &self.index(at))).collect()
            }
            one => read(one, self).into_iter().collect(),
        }
    }

    /// Checks that the `value` under `key` is from `low` to `high`, both included.
    pub fn check_range<T: PartialOrd + Display>(&self, key: &str, value: T, low: T, high: T) {
        if !(&low..=&high).contains(&&value) {
            self.key(key).report(format!("`{key}` is {value}, and must be from {low} to {high}"));
        }
    }

    /// Checks that the range under `key` has its ends in order, and both from 0 to `most`.
    pub fn check_span(&self, key: &str, [low, high]: [f32; 2], most: f32) {
        self.check_range(key, low, 0.0, most);
        self.check_range(key, high, 0.0, most);
        if low > high {
            self.key(key).report(format!("`{key}` is empty: it runs from {low} to {high}"));
        }
    }

    /// Checks that a name can stand in a condition.
    pub fn check_word(&self, name: &str) {
        if name.is_empty() || name.contains(|c: char| c.is_whitespace() || ".()<>=!&|$".contains(c)) {
            self.report(format!("`{name}` can't be used in a condition: keep to letters, digits and underscores"));
        }
    }

    /// Reports `text` if it `is_private`, which means that it reads an NPC's mind. Selectors and conversations can't.
    pub fn check_public(&self, text: &str, is_private: bool) {
        if is_private {
            let help =
                "only bodies and facts can be read here. Have the NPC set a fact, or test this in a behaviour's `do`";
            self.push(format!("`{text}` needs a look into the NPC's mind"), Some(help.to_owned()));
        }
    }

    /// Checks that an argument is a finite position, or names something that holds an entity or a position.
    pub fn check_reference(&self, reference: &Reference) {
        if let Err(message) = self.content.check_reference(reference) {
            self.report(message);
        }
    }

    /// Checks that `name` is that of a blackboard entry or a fact that holds a list.
    pub fn check_list(&self, name: &str) {
        if let Err(message) = self.content.check_kind(name, &[EntryKind::LIST]) {
            self.report(message);
        }
    }

    /// A reference to `name`, which must hold an entity or a position.
    pub fn reference(&self, name: &str) -> Option<Reference> {
        let reference = Reference::from(name);
        match self.content.check_reference(&reference) {
            Ok(()) => Some(reference),
            Err(message) => self.refuse(message),
        }
    }

    /// A reference to `name`, which must hold an entity.
    pub fn entity(&self, name: &str) -> Option<Reference> {
        let reference = Reference::from(name);
        match self.content.check_entity(&reference) {
            Ok(()) => Some(reference),
            Err(message) => self.refuse(message),
        }
    }

    pub fn problem_count(&self) -> usize {
        self.problems.borrow().len()
    }

    /// The key of a fact that is a number or a flag.
    pub fn number_fact(&self, name: &str) -> Option<FactKey> {
        let default = self.or_report(self.content.fact_default(name))?;
        if default.number().is_none() {
            self.report(format!("`{name}` is {}, and only a number or a flag fits here", default.kind()));
        }
        Some(FactKey::new(name))
    }

    /// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a suggestion.
    fn report_serde(&self, message: &str) {
        let mut quoted = message.split('`').skip(1).step_by(2);
        match (message.split_once(", expected"), quoted.next()) {
            (Some((mistake, _)), Some(name)) if mistake.starts_with("unknown ") => {
                self.push(mistake.to_owned(), Some(UnknownName::new("key", name, quoted).help));
            }
            _ => self.report(message),
        }
    }

    fn step(&self, step: PathStep) -> Self {
        let mut inner = self.clone();
        inner.path.push(step);
        inner
    }

    fn push(&self, message: String, help: Option<String>) {
        let mut problems = self.problems.borrow_mut();
        if problems.len() < MAX_PROBLEMS {
            problems.push(self.source.problem(self.source.offset_of(&self.path), message, help));
        }
    }
}

/// Removes the innermost key on a path, and returns its value. A list's item is never removed, because that would move
/// the later ones, and their mistakes would be reported at the wrong places.
fn remove_last_key(value: &mut Value, steps: &[PathStep]) -> Option<Value> {
    let (step, rest) = steps.split_first()?;
    match step {
        PathStep::Index(index) => remove_last_key(value.get_mut(*index)?, rest),
        PathStep::Key(key) => remove_last_key(value.get_mut(key)?, rest).or_else(|| value.as_table_mut()?.remove(key)),
    }
}
