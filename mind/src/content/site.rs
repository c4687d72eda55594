use super::source::{Source, Step};
use super::{Behaviour, Problem};
use crate::Registry;
use greenroom_world::{FactKey, Name, UnknownName};
use std::{cell::RefCell, fmt::Display};

/// A place in a content file that is being checked. Mistakes reported here get its line and column.
#[derive(Clone)]
pub(crate) struct Site<'a> {
    /// The part of the content that is resolved so far.
    pub(super) known: &'a Behaviour,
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

    pub fn registry(&self) -> &'a Registry {
        self.known.registry()
    }

    pub fn report(&self, message: impl Into<String>) {
        self.push(message.into(), None);
    }

    /// Unwraps a look-up, or reports the name that it didn't find.
    pub fn known<T>(&self, found: Result<T, UnknownName>) -> Option<T> {
        found
            .map_err(|unknown| self.push(format!("unknown {} `{}`", unknown.what, unknown.name), Some(unknown.help)))
            .ok()
    }

    pub fn check_range<T: PartialOrd + Display>(&self, key: &str, value: T, low: T, high: T) {
        if !(&low..=&high).contains(&&value) {
            self.key(key).report(format!("`{key}` is {value}, and must be from {low} to {high}"));
        }
    }

    pub fn check_tag(&self, tag: Option<&Name>) {
        tag.and_then(|tag| self.known(self.known.check_tag(tag)));
    }

    /// The key of a fact that is a number or a flag.
    pub fn number_fact(&self, name: &str) -> Option<FactKey> {
        let default = self.known(self.known.fact_default(name))?;
        if default.number().is_none() {
            self.report(format!("`{name}` is {}, and only a number or a flag fits here", default.kind()));
        }
        Some(FactKey::new(name))
    }

    fn step(&self, step: Step) -> Self {
        let mut inner = self.clone();
        inner.path.push(step);
        inner
    }

    fn push(&self, message: String, help: Option<String>) {
        self.problems.borrow_mut().push(self.source.problem(self.source.offset_of(&self.path), message, help));
    }
}
