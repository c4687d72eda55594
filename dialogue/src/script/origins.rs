//! Where in the sources each compiled thing was written, so that a problem that is found later can point there.

use crate::error::Problem;
use crate::sheet::Translations;
use crate::source::{Place, SourceFiles, Sources};
use std::collections::HashMap;
use std::sync::Arc;

/// What is kept of a script once it has been compiled.
pub(crate) struct Origins {
    /// What the sources and the sheets show to be probably not meant. `Database::check` reports these.
    pub lints: Vec<Problem>,
    /// The sheets that were skipped, or whose encoding was guessed. `Database::warnings` reports these.
    pub warnings: Vec<Problem>,
    files: Arc<SourceFiles>,
    /// The place of each entry, by its id.
    entries: HashMap<i32, Place>,
    /// The place of each condition and action, by its node's id and its name.
    code: HashMap<(i32, String), Place>,
    /// The place of each `value` declaration, by what the game reads for it.
    values: HashMap<String, Place>,
}

impl Origins {
    pub(super) fn new(sources: &Sources, translations: &Translations) -> Self {
        let mut code = HashMap::new();
        for entry in &sources.entries {
            for name in entry.code() {
                code.insert((entry.id, name.value.clone()), name.place);
            }
        }
        let declared_values = sources.declarations.values.values();
        Self {
            lints: sources.lints.iter().chain(&translations.lints).cloned().collect(),
            warnings: translations.warnings.clone(),
            files: sources.files.clone(),
            entries: sources.entries.iter().map(|entry| (entry.id, entry.place)).collect(),
            code,
            values: declared_values.map(|declared| (declared.value.from.clone(), declared.place)).collect(),
        }
    }

    /// Returns the number of the line that has the entry with this id.
    pub fn line(&self, id: i32) -> Option<usize> {
        self.entries.get(&id).map(|place| place.line)
    }

    /// Reports a problem at the entry with this id, or at its `part`: a condition, an action, or what a placeholder
    /// reads. Returns `None` if the sources have neither.
    pub fn problem(&self, id: i32, part: Option<&str>, message: &str) -> Option<Problem> {
        let place_of_part = part.and_then(|part| {
            let line_start = self.code.get(&(id, part.to_owned())).or(self.values.get(part))?;
            Some(self.files.place_of_name(*line_start, part))
        });
        let place = place_of_part.or(self.entries.get(&id).copied())?;
        Some(self.files.problem(place, message.to_owned()))
    }
}
