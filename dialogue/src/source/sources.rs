//! A set of `.talk` files after every pass has run on it.

use super::declarations::{self, Declarations};
use super::entry::Entry;
use super::flow::Flow;
use super::place::SourceFiles;
use super::report::Report;
use super::texts::{self, TextDef};
use super::{ids, parse};
use crate::error::{Error, Problem, Result, fail_on};
use crate::files::{FileKind, Files};
use crate::locale::Locale;
use std::sync::Arc;

/// Parsed `.talk` files that have no mistake. Their parts refer to an entry by its index in `entries`.
pub(crate) struct Sources {
    pub files: Arc<SourceFiles>,
    /// The statements and declarations of all files in order, and then those that are only implied.
    pub entries: Vec<Entry>,
    pub declarations: Declarations,
    pub flow: Flow,
    /// The primary locale comes first.
    pub locales: Vec<Locale>,
    pub texts: Vec<TextDef>,
    /// What is allowed but probably not meant. `Database::check` reports these, and loading doesn't.
    pub lints: Vec<Problem>,
}

impl Sources {
    /// Parses and checks the `.talk` files among `files`.
    pub fn read(files: &Files) -> Result<Self> {
        if files.of_kind(FileKind::Source).next().is_none() {
            return Err(Error::Invalid("there is no .talk file, and this works only on sources".to_owned()));
        }
        let files = Arc::new(SourceFiles::decode(files)?);

        let mut mistakes = Report::new(&files);
        let mut entries = Vec::new();
        for (file, (_, text)) in files.iter().enumerate() {
            parse::parse(file, text, &mut entries, &mut mistakes);
        }
        let declarations = Declarations::gather(&mut entries, &mut mistakes);
        let flow = Flow::link(&mut entries, &mut mistakes);
        ids::assign(&mut entries, &flow, &mut mistakes);
        let locales = declarations::locales(&entries, &mut mistakes);
        let texts = texts::gather(&entries, &declarations, &mut mistakes);
        fail_on(mistakes.problems)?;

        let mut lints = Report::new(&files);
        flow.lint(&entries, &mut lints);
        texts::lint(&entries, &texts, &locales[0].name, &mut lints);
        let lints = lints.problems;
        Ok(Self { files, entries, declarations, flow, locales, texts, lints })
    }

    /// The locale that the sources are written in.
    pub fn primary_locale(&self) -> &Locale {
        &self.locales[0]
    }

    /// The locales that sheets may translate into.
    pub fn translated_locales(&self) -> &[Locale] {
        &self.locales[1..]
    }

    /// The name of the conversation that an entry is in.
    pub fn conversation_name(&self, entry: usize) -> &str {
        &self.entries[self.flow.conversation(entry)].name
    }
}
