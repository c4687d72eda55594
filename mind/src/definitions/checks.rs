//! Checks that a name in content stands for a value of the right kind.

use super::behaviour::Behaviour;
use super::cursor::SourceCursor;
use super::faction::FactionDef;
use super::source::Source;
use crate::base::{EntryKind, Reference, look_up};
use greenroom_diagnostics::Problem;
use greenroom_world::{Name, UnknownName, Value};
use std::cell::RefCell;

/// Each `check_` method fails when the content has no such thing, and says what may have been meant.
#[expect(clippy::missing_errors_doc, reason = "said once, above")]
impl Behaviour {
    /// The value that a fact has until it is set.
    pub fn fact_default(&self, name: &str) -> Result<&Value, UnknownName> {
        look_up(&self.values().facts, "fact", name)
    }

    /// Every fact that is declared, with the value that it has until it is set.
    pub fn fact_defaults(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.values().facts.iter()
    }

    /// Checks that a faction exists.
    pub fn check_faction(&self, name: &str) -> Result<(), UnknownName> {
        self.find::<FactionDef>(name).map(drop)
    }

    /// Checks that an argument is a finite position, or names something that holds an entity or a position.
    pub fn check_reference(&self, reference: &Reference) -> Result<(), String> {
        match reference {
            Reference::Named(name) => self.check_kind(name, &[EntryKind::ENTITY, EntryKind::POSITION]),
            Reference::Position(position) if !position.is_finite() => Err(format!("{position} must be finite")),
            _ => Ok(()),
        }
    }

    /// Checks that an argument is an entity, or names something that holds one.
    pub fn check_entity(&self, reference: &Reference) -> Result<(), String> {
        match reference {
            Reference::Named(name) => self.check_kind(name, &[EntryKind::ENTITY]),
            Reference::Position(position) => Err(format!("{position} is a position, and an entity is needed")),
            Reference::Entity { .. } => Ok(()),
        }
    }

    /// Checks that a name is that of a blackboard entry or a fact, and that it is of one of these `kinds`.
    pub(crate) fn check_kind(&self, name: &str, kinds: &[EntryKind]) -> Result<(), String> {
        let values = self.values();
        values.check_prefixed(name).map_err(|unknown| unknown.to_string())?;
        match values.kind_of(name) {
            Some(kind) if kinds.contains(&kind) => Ok(()),
            Some(kind) => {
                let wanted: Vec<String> = kinds.iter().map(EntryKind::to_string).collect();
                Err(format!("`{name}` is {kind}, and {} is needed", wanted.join(" or ")))
            }
            None => {
                let fits = |name: &&str| values.kind_of(name).is_some_and(|kind| kinds.contains(&kind));
                Err(UnknownName::new("blackboard entry or fact", name, values.names().filter(fits)).to_string())
            }
        }
    }

    /// The kind of a blackboard entry that can be set.
    pub(crate) fn key_kind(&self, name: &str) -> Result<EntryKind, UnknownName> {
        look_up(&self.values().keys, "settable blackboard entry", name).copied()
    }

    /// Runs `read` on something that is in no file, such as an order, and fails with the first mistake that it reports.
    pub(crate) fn check_without_file<T>(&self, read: impl FnOnce(&SourceCursor) -> Option<T>) -> Result<T, Problem> {
        let (found, problems) = self.read_without_file(read);
        match problems.into_iter().next() {
            Some(problem) => Err(problem),
            None => found.ok_or_else(|| Problem::in_file("", "it can't be read".to_owned())),
        }
    }

    /// Gives `read` a cursor that is in no file, and returns its result with the mistakes that it reported.
    pub(crate) fn read_without_file<T>(&self, read: impl FnOnce(&SourceCursor) -> T) -> (T, Vec<Problem>) {
        let problems = RefCell::default();
        let source = Source::new(String::new().into(), "");
        let found = read(&SourceCursor { content: self, problems: &problems, source: &source, path: Vec::new() });
        (found, problems.into_inner())
    }
}
