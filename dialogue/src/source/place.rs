//! Places in `.talk` files, and the problems that point at them.

use crate::error::{Problem, Result, fail_on};
use crate::files::{self, FileKind, Files};
use crate::lines::IndexedText;

/// Where something was written. The line and the column count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Place {
    /// An index into the [`SourceFiles`].
    pub file: usize,
    pub line: usize,
    pub column: usize,
}

/// Something that was written, and where.
#[derive(Debug)]
pub(crate) struct Located<T = String> {
    pub value: T,
    pub place: Place,
}

/// The decoded `.talk` files, which are kept so that a problem can show its line.
pub(crate) struct SourceFiles(Vec<SourceFile>);

struct SourceFile {
    name: String,
    text: IndexedText,
}

impl<T> Located<T> {
    pub fn new(value: T, place: Place) -> Self {
        Self { value, place }
    }
}

impl SourceFiles {
    /// Decodes the `.talk` files among `files`, and reports each that isn't text.
    pub fn decode(files: &Files) -> Result<Self> {
        let mut decoded = Vec::new();
        let mut problems = Vec::new();
        for (name, bytes) in files.of_kind(FileKind::Source) {
            match files::decode(name, bytes) {
                Ok(text) => decoded.push(SourceFile { name: name.to_owned(), text: IndexedText::new(text) }),
                Err(problem) => problems.push(problem),
            }
        }
        fail_on(problems)?;
        Ok(Self(decoded))
    }

    /// Lists each file's name and text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|file| (file.name.as_str(), file.text.as_str()))
    }

    pub fn problem(&self, place: Place, message: String) -> Problem {
        let file = &self.0[place.file];
        file.text.problem(&file.name, place.line, place.column, message)
    }

    /// Moves a place to where `name` stands on its line, so that a problem underlines the name that it is about.
    ///
    /// A placeholder is found by its braces. Any other name follows its keyword, and so is searched for from the end.
    pub fn place_of_name(&self, place: Place, name: &str) -> Place {
        /// A longer line isn't searched, because it could have very many problems, and each would search it again.
        const MAX_LINE_BYTES: usize = 4096;
        let line = self.0[place.file].text.line(place.line);
        if line.len() > MAX_LINE_BYTES || name.is_empty() {
            return place;
        }
        let in_braces = line.find(&format!("{{{name}}}")).map(|brace| brace + 1);
        match in_braces.or_else(|| line.rfind(name)) {
            Some(offset) => Place { column: line[..offset].chars().count() + 1, ..place },
            None => place,
        }
    }

    /// Formats a place as `FILE:LINE`, for a message that refers to a second place.
    pub fn file_and_line(&self, place: Place) -> String {
        format!("{}:{}", self.0[place.file].name, place.line)
    }
}
