//! Collecting the mistakes that the passes find, so that a writer hears of all of them at once.

use super::place::{Place, SourceFiles};
use crate::error::Problem;
use greenroom_diagnostics::suggest;

/// A suggestion takes a search of all known names, so after this many mistakes no more are made.
const MAX_SUGGESTIONS: usize = 500;

pub(super) struct Report<'a> {
    pub files: &'a SourceFiles,
    pub problems: Vec<Problem>,
}

impl<'a> Report<'a> {
    pub fn new(files: &'a SourceFiles) -> Self {
        Self { files, problems: Vec::new() }
    }

    pub fn add(&mut self, place: Place, message: impl Into<String>) {
        self.problems.push(self.files.problem(place, message.into()));
    }

    pub fn add_with_help(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.problems.push(self.files.problem(place, message.into()).with_help(Some(help.into())));
    }

    /// Words the help for an unknown name as a whole sentence, so that more advice can follow it.
    pub fn suggest(&self, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        if self.problems.len() >= MAX_SUGGESTIONS {
            return "there is none of that name.".to_owned();
        }
        let help = suggest(name, known);
        if help.ends_with(['?', '.']) { help } else { help + "." }
    }
}
