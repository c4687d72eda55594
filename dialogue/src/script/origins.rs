//! Where in the sources each compiled thing was written.

use super::{Place, Script};
use crate::Problem;
use std::collections::HashMap;

pub(crate) struct Origins {
    /// What only the sources show to be doubtful.
    pub doubts: Vec<Problem>,
    pub warnings: Vec<Problem>,
    sources: Vec<String>,
    entries: HashMap<i32, Place>,
    /// A condition or an action, with its node's id.
    code: HashMap<(i32, String), Place>,
    /// By what they read.
    values: HashMap<String, Place>,
}

impl Origins {
    pub(super) fn new(script: &Script) -> Self {
        let mut code = HashMap::new();
        for entry in &script.entries {
            let all = entry.details.conditions.iter().chain(&entry.details.actions);
            code.extend(all.map(|(text, place)| ((entry.id, text.clone()), *place)));
        }
        Self {
            doubts: script.doubts.clone(),
            warnings: script.warnings.clone(),
            sources: script.sources.clone(),
            entries: script.entries.iter().map(|entry| (entry.id, entry.place)).collect(),
            code,
            values: script.names.values.values().map(|(value, place)| (value.from.clone(), *place)).collect(),
        }
    }

    pub fn line(&self, id: i32) -> Option<usize> {
        self.entries.get(&id).map(|place| place.line)
    }

    pub fn problem(&self, id: i32, part: Option<&str>, message: &str) -> Option<Problem> {
        let exact = part.and_then(|part| self.code.get(&(id, part.to_owned())).or(self.values.get(part)));
        Some(exact.or(self.entries.get(&id))?.problem(&self.sources, message))
    }
}
