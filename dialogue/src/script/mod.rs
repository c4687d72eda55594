//! `.talk` files: conversations as a writer types them. `docs/writing-dialogue.md` is the manual.
//!
//! Each line becomes an [`Entry`]. Entries are then [linked](flow), given [ids] and checked against the
//! [declarations](names), and the [compiler](compile) writes one snapshot for each locale.

mod compile;
mod entry;
mod flow;
mod ids;
mod names;
mod origins;
mod parse;
mod tag;
mod wording;

pub(crate) use compile::Compiled;
pub(crate) use entry::{Entry, Form, Head, Place};
pub(crate) use origins::Origins;
pub(crate) use wording::Wording;

use crate::files::{self, Kind};
use crate::{Error, Files, Locale, Problem, Result, sheet};
use flow::Flow;
use names::Names;
use std::collections::BTreeMap;
use std::fmt;

/// `.talk` sources and their translations, checked. A game has no need of it: this is for tools.
pub struct Script {
    pub(crate) files: Files,
    /// The names of the `.talk` files, which places refer to by number.
    pub(crate) sources: Vec<String>,
    pub(crate) entries: Vec<Entry>,
    /// The first is the primary one.
    pub(crate) locales: Vec<Locale>,
    pub(crate) wordings: Vec<Wording>,
    /// By locale and wording, both as positions.
    pub(crate) translations: BTreeMap<(usize, usize), BTreeMap<Form, String>>,
    /// What `check` reports, and loading lets pass.
    pub(crate) doubts: Vec<Problem>,
    /// What loading reports, and `check` lets pass.
    pub(crate) warnings: Vec<Problem>,
    flow: Flow,
    names: Names,
}

/// Collects mistakes.
pub(crate) struct Report<'a> {
    sources: &'a [String],
    pub problems: Vec<Problem>,
}

impl Script {
    /// Reads the `.talk` and `.csv` files among `files`.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn new(files: &Files) -> Result<Self> {
        let sources: Vec<String> = files.of(Kind::Script).map(|(name, _)| name.to_owned()).collect();
        if sources.is_empty() {
            return Err(Error::Invalid("there is no .talk file, and this works only on sources".to_owned()));
        }
        let (report, mut entries) = (&mut Report { sources: &sources, problems: Vec::new() }, Vec::new());
        let texts: Vec<_> = files.of(Kind::Script).map(|(name, bytes)| files::decode(name, bytes)).collect();
        Error::unless(texts.iter().filter_map(|text| text.as_ref().err()).cloned().collect(), ())?;
        for (file, text) in texts.iter().flatten().enumerate() {
            parse::parse(file, text, &mut entries, report);
        }
        let names = Names::gather(&mut entries, report);
        let flow = Flow::link(&mut entries, report);
        ids::assign(&mut entries, |entry| flow.conversation(entry), report);
        let (locales, wordings) = (names.locales(&entries, report), wording::gather(&entries, &names, report));
        Error::unless(std::mem::take(&mut report.problems), ())?;
        flow.doubt(&entries, report);
        wording::doubt(&entries, &wordings, &locales[0].name, report);
        let (doubts, translations) = (std::mem::take(&mut report.problems), BTreeMap::new());
        let mut script = Self {
            files: files.clone(),
            sources,
            entries,
            locales,
            wordings,
            translations,
            doubts,
            warnings: Vec::new(),
            flow,
            names,
        };
        sheet::import(&mut script)?;
        Ok(script)
    }

    /// The name of the conversation that an entry is in.
    pub(crate) fn conversation_of(&self, entry: usize) -> &str {
        &self.entries[self.flow.conversation(entry)].name
    }
}

impl Report<'_> {
    pub fn add(&mut self, place: Place, message: impl Into<String>) {
        self.problems.push(place.problem(self.sources, message));
    }

    pub fn advise(&mut self, place: Place, message: impl Into<String>, help: impl Into<String>) {
        self.problems.push(place.problem(self.sources, message).help(help));
    }

    /// A suggestion takes a search of all known names, so after very many mistakes there is none.
    pub fn suggest<S: AsRef<str>>(&self, name: &str, known: impl IntoIterator<Item = S>) -> String {
        const MOST: usize = 500;
        if self.problems.len() < MOST {
            crate::error::suggest(name, known)
        } else {
            "there is none of that name".to_owned()
        }
    }

    /// As one message quotes another place.
    pub fn spell(&self, place: Place) -> String {
        format!("{}:{}", self.sources[place.file], place.line)
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").field("sources", &self.sources).finish_non_exhaustive()
    }
}
