use super::places::Step;
use super::source::Source;
use super::{Behaviour, Problem};
use crate::score::{Condition, Reading};
use crate::{Reference, Registry};
use greenroom_world::{FactKey, Name, UnknownName};
use serde::de::DeserializeOwned;
use serde_path_to_error::Segment;
use std::{cell::RefCell, fmt::Display};
use toml::Value;

/// A suggestion can take a search of all known names, so past this many mistakes checking stops.
pub(super) const MAX_PROBLEMS: usize = 500;

/// A place in a content file that is being checked. Mistakes reported here get its line and column.
#[derive(Clone)]
pub(crate) struct Site<'a> {
    /// The part of the content that is resolved so far.
    pub known: &'a Behaviour,
    pub(super) problems: &'a RefCell<Vec<Problem>>,
    pub(super) source: &'a Source,
    pub(super) path: Vec<Step>,
}

impl<'a> Site<'a> {
    pub fn key(&self, key: &str) -> Self {
        self.step(Step::Key(key.to_owned()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.step(Step::Index(index))
    }

    /// Another definition, in any file.
    pub fn elsewhere(&self, file: usize, section: &str, name: &str) -> Self {
        Self { source: self.known.file(file), path: Vec::new(), ..*self }.key(section).key(name)
    }

    /// The way here, as text.
    pub fn address(&self) -> String {
        let spell = |step: &Step| match step {
            Step::Key(key) => format!(".{key}"),
            Step::Index(index) => format!("[{index}]"),
        };
        self.path.iter().map(spell).collect()
    }

    pub fn registry(&self) -> &'a Registry {
        self.known.registry()
    }

    pub fn report(&self, message: impl Into<String>) {
        self.push(message.into(), None);
    }

    /// Reports a mistake, and gives up.
    pub fn refuse<T>(&self, message: impl Into<String>) -> Option<T> {
        self.report(message);
        None
    }

    /// Unwraps a look-up, or reports the name that it didn't find.
    pub fn known<T>(&self, found: Result<T, UnknownName>) -> Option<T> {
        found
            .map_err(|unknown| self.push(format!("unknown {} `{}`", unknown.what, unknown.name), Some(unknown.help)))
            .ok()
    }

    /// Unwraps what was checked at no place, or reports its mistake here.
    pub fn relay<T>(&self, checked: Result<T, Problem>) -> Option<T> {
        checked.map_err(|problem| self.push(problem.message, problem.help)).ok()
    }

    /// Reads a value as a type. A key at fault is reported and dropped, so that the others are still checked.
    pub fn parse<T: DeserializeOwned>(&self, value: &Value) -> Option<T> {
        let (mut value, mut is_whole) = (value.clone(), true);
        loop {
            let error = match serde_path_to_error::deserialize(value.clone()) {
                Ok(parsed) => return Some(parsed),
                Err(error) => error,
            };
            let steps = error.path().iter().filter_map(|segment| match segment {
                Segment::Seq { index } => Some(Step::Index(*index)),
                Segment::Map { key } | Segment::Enum { variant: key } => Some(Step::Key(key.clone())),
                Segment::Unknown => None,
            });
            let (steps, message): (Vec<Step>, _) = (steps.collect(), error.inner().message());
            // What is missing now may be what was dropped.
            if is_whole || !(message.starts_with("missing field") || message.contains("exactly 1 element")) {
                steps.iter().fold(self.clone(), |site, step| site.step(step.clone())).report_serde(message);
            }
            is_whole = false;
            if self.problem_count() >= MAX_PROBLEMS {
                return None;
            }
            remove_last_key(&mut value, &steps)?;
        }
    }

    /// Reads each item of a list, or a lone value as a list of one.
    pub fn each<T>(&self, value: &Value, mut read: impl FnMut(&Value, &Site) -> Option<T>) -> Vec<T> {
        match value {
            Value::Array(items) => {
                let items = items.iter().enumerate().take_while(|_| self.problem_count() < MAX_PROBLEMS);
                items.filter_map(|(at, item)| read(item, &self.index(at))).collect()
            }
            one => read(one, self).into_iter().collect(),
        }
    }

    pub fn conditions(&self, value: &Value) -> Vec<Condition> {
        self.each(value, |test, site| Condition::parse(&site.parse::<String>(test)?, site))
    }

    pub fn check_range<T: PartialOrd + Display>(&self, key: &str, value: T, low: T, high: T) {
        if !(&low..=&high).contains(&&value) {
            self.key(key).report(format!("`{key}` is {value}, and must be from {low} to {high}"));
        }
    }

    /// Checks a pair that runs from 0 or more up to `most`.
    pub fn check_span(&self, key: &str, [low, high]: [f32; 2], most: f32) {
        [low, high].into_iter().for_each(|end| self.check_range(key, end, 0.0, most));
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

    /// Conditions for a selector or the director.
    pub fn public_conditions(&self, value: Option<&Value>) -> Vec<Condition> {
        let read = |test: &Value, site: &Site| {
            let text = site.parse::<String>(test)?;
            Condition::parse(&text, site).inspect(|condition| site.check_public(&text, condition.is_private(site)))
        };
        value.map_or(Vec::new(), |value| self.each(value, read))
    }

    pub fn public_reading(&self, text: &str) -> Option<Reading> {
        Reading::parse(text, self).inspect(|reading| self.check_public(text, reading.is_private(self)))
    }

    pub fn check_public(&self, text: &str, is_private: bool) {
        if is_private {
            let help =
                "only bodies and facts can be read here. Have the NPC set a fact, or test this in a behaviour's `do`";
            self.push(format!("`{text}` needs a look into the NPC's mind"), Some(help.to_owned()));
        }
    }

    pub fn check_tag(&self, tag: Option<&Name>) {
        tag.and_then(|tag| self.known(self.known.check_tag(tag)));
    }

    pub fn check_reference(&self, reference: &Reference) {
        self.known.check_reference(reference).unwrap_or_else(|complaint| self.report(complaint));
    }

    pub fn check_list(&self, name: &str) {
        self.known.check_kind(name, &["a list"]).unwrap_or_else(|complaint| self.report(complaint));
    }

    /// The name of something that holds an entity or a position.
    pub fn reference(&self, name: &str) -> Option<Reference> {
        self.known.check_reference(&name.into()).map_err(|complaint| self.report(complaint)).ok().map(|()| name.into())
    }

    /// The name of something that holds an entity.
    pub fn entity(&self, name: &str) -> Option<Reference> {
        self.known.check_entity(&name.into()).map_err(|complaint| self.report(complaint)).ok().map(|()| name.into())
    }

    pub fn problem_count(&self) -> usize {
        self.problems.borrow().len()
    }

    /// The key of a fact that is a number or a flag.
    pub fn number_fact(&self, name: &str) -> Option<FactKey> {
        let default = self.known(self.known.fact_default(name))?;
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

    fn step(&self, step: Step) -> Self {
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

/// Dropping a list's item would move the later ones, so it is the innermost key on the path that goes.
fn remove_last_key(value: &mut Value, steps: &[Step]) -> Option<Value> {
    let (step, rest) = steps.split_first()?;
    match step {
        Step::Index(index) => remove_last_key(value.get_mut(*index)?, rest),
        Step::Key(key) => remove_last_key(value.get_mut(key)?, rest).or_else(|| value.as_table_mut()?.remove(key)),
    }
}
