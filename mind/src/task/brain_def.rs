//! Reads a brain's node from content.

use super::plan::Plan;
use crate::base::panic_message;
use crate::definitions::{Behaviour, SourceCursor};
use crate::eval::Condition;
use greenroom_diagnostics::nearest;
use greenroom_world::UnknownName;
use serde::de::DeserializeOwned;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use toml::{Table, Value};

/// Compiles the node at a place in a content file.
pub(crate) type NodeCompiler<'a> = dyn FnMut(&Value, &SourceCursor) -> Plan + 'a;

/// A brain's node in a content file, for the function that was given to [`Registry::brain`](crate::Registry::brain).
///
/// Each method takes one key out of the node. It returns `None` when the key is missing, or when its value has a mistake,
/// which is then reported with its file and line. A key that is left over at the end is reported as unknown.
pub struct BrainDef<'a> {
    pub(crate) keys: &'a mut Table,
    pub(crate) cursor: &'a SourceCursor<'a>,
    compile: &'a mut NodeCompiler<'a>,
    /// The keys that were asked for, which are suggested in place of an unknown one.
    asked: Vec<String>,
}

impl<'a> BrainDef<'a> {
    /// Has `read` take the keys that it knows out of a table, and reports the rest. If it gives up with no mistake
    /// reported, the keys that it missed are to blame.
    pub(crate) fn read<T>(
        keys: &mut Table,
        cursor: &SourceCursor,
        compile: &mut NodeCompiler,
        other_keys: &[&str],
        read: impl FnOnce(&mut BrainDef) -> Option<T>,
    ) -> Option<T> {
        let problems = cursor.problem_count();
        let given: Vec<String> = keys.keys().cloned().collect();
        let mut compile = |node: &Value, cursor: &SourceCursor| compile(node, cursor);
        let mut def = BrainDef { keys, cursor, compile: &mut compile, asked: Vec::new() };
        let found = catch_unwind(AssertUnwindSafe(|| read(&mut def))).unwrap_or_else(|panic| {
            cursor.refuse(format!("the code that reads this brain panicked: {}", panic_message(&*panic)))
        });
        let asked = def.asked;
        let missing: Vec<&str> = asked.iter().filter(|key| !given.contains(key)).map(String::as_str).collect();
        if found.is_none() && cursor.problem_count() == problems {
            cursor.report(match missing[..] {
                [] => "this brain can't be read".to_owned(),
                [key] => format!("this needs `{key}`"),
                _ => format!("this needs at least one of `{}`", missing.join("`, `")),
            });
        }
        // A reader that has given up may not have come to a key, which is then wrong only if it looks like a missing one.
        let is_unknown = |key: &&String| found.is_some() || nearest(key, &missing).is_some();
        for key in std::mem::take(keys).keys().filter(is_unknown) {
            let known = asked.iter().map(String::as_str).chain(other_keys.iter().copied());
            cursor.key(key).or_report::<()>(Err(UnknownName::new("key", key, known)));
        }
        found
    }

    /// The content as far as it has been loaded, to check names against.
    pub fn content(&self) -> &Behaviour {
        self.cursor.content
    }

    /// Reads a key's value as any serde type.
    pub fn value<T: DeserializeOwned>(&mut self, key: &str) -> Option<T> {
        let value = self.take(key)?;
        self.cursor.key(key).parse(&value)
    }

    /// Reads a key's value as a node: an action, a tree or another brain.
    pub fn node(&mut self, key: &str) -> Option<Plan> {
        let node = self.take(key)?;
        Some((self.compile)(&node, &self.cursor.key(key)))
    }

    /// Reads a key's value as a list of one or more nodes.
    pub fn nodes(&mut self, key: &str) -> Option<Vec<Plan>> {
        let nodes = self.take_list(key)?;
        Some(self.cursor.key(key).each(&nodes, |node, cursor| Some((self.compile)(node, cursor))))
    }

    /// Reads a key's value as one condition, or a list of them.
    pub fn conditions(&mut self, key: &str) -> Option<Vec<Condition>> {
        let conditions = self.take(key)?;
        Some(self.cursor.key(key).conditions(&conditions))
    }

    /// Reads a key's value as a list of one or more tables, each with `read`.
    pub fn tables<T>(&mut self, key: &str, mut read: impl FnMut(&mut BrainDef) -> Option<T>) -> Option<Vec<T>> {
        let tables = self.take_list(key)?;
        let read_table = |table: &Value, cursor: &SourceCursor| {
            BrainDef::read(&mut cursor.parse(table)?, cursor, self.compile, &[], &mut read)
        };
        Some(self.cursor.key(key).each(&tables, read_table))
    }

    /// Reports a mistake in a key's value. The content then doesn't load.
    pub fn report(&self, key: &str, message: impl Into<String>) {
        self.cursor.key(key).report(message);
    }

    pub(crate) fn take(&mut self, key: &str) -> Option<Value> {
        self.asked.push(key.to_owned());
        self.keys.remove(key)
    }

    fn take_list(&mut self, key: &str) -> Option<Value> {
        let value = self.take(key)?;
        if value.as_array().is_some_and(Vec::is_empty) {
            return self.cursor.key(key).refuse(format!("`{key}` can't be an empty list"));
        }
        Some(value)
    }
}

impl fmt::Debug for BrainDef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BrainDef").field("keys", &self.keys).finish_non_exhaustive()
    }
}
