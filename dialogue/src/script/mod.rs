//! `.talk` sources together with their translations, and what tools make of them: snapshots, sheets and lasting ids.

mod compile;
mod origins;
mod tag;

pub(crate) use compile::CompiledLocale;
pub(crate) use origins::Origins;

use crate::error::Result;
use crate::files::Files;
use crate::sheet::{self, Translations};
use crate::source::Sources;
use std::fmt;
use std::path::Path;

/// `.talk` sources and their translations, checked. This is for tools, and a game has no need of it.
pub struct Script {
    files: Files,
    sources: Sources,
    translations: Translations,
}

impl Script {
    /// Reads the `.talk` and `.csv` files among `files`.
    ///
    /// # Errors
    /// Lists each mistake with its file and line.
    pub fn new(files: &Files) -> Result<Self> {
        let sources = Sources::read(files)?;
        let translations = sheet::import(files, &sources)?;
        Ok(Self { files: files.clone(), sources, translations })
    }

    /// Makes the sheet for a locale, with a row for each form that the locale needs of each text.
    ///
    /// If the files have such a sheet, the result is that sheet brought up to date, with all its translations, columns
    /// and rows. Otherwise it is a new `LOCALE.csv` in `folder`. The locale is found as
    /// [`Manifest::find_locale`](crate::Manifest::find_locale) finds it.
    ///
    /// The result is UTF-8. Before it replaces a sheet with a [guessed encoding](Self::guessed_encoding), keep a copy.
    ///
    /// # Errors
    /// When the locale isn't declared, is the primary one, or is spread over several sheets.
    pub fn sheet(&self, locale: &str, folder: impl AsRef<Path>) -> Result<Files> {
        sheet::export(&self.files, &self.sources, locale, folder.as_ref())
    }

    /// Returns the name of the code page that the sheet named `file` was read in, or `None` if it is Unicode. The code
    /// page is detected, and so may be the wrong one.
    pub fn guessed_encoding(&self, file: &str) -> Option<&'static str> {
        self.translations.guessed_encodings.get(file).copied()
    }

    /// Counts the conversations, lines, choices and actions that have no `#id:`, and so would get another id if they
    /// were reworded.
    pub fn untagged(&self) -> usize {
        tag::untagged(&self.sources).count()
    }

    /// Returns the sources that have [untagged](Self::untagged) lines, with each such line's present id written at its
    /// end. No id changes by that.
    pub fn tagged(&self) -> Files {
        tag::write_ids(&self.files, &self.sources)
    }

    /// Writes one snapshot for each locale, with the primary locale's first.
    pub(crate) fn compile(&self) -> Vec<CompiledLocale> {
        compile::compile(&self.sources, &self.translations)
    }

    pub(crate) fn origins(&self) -> Origins {
        Origins::new(&self.sources, &self.translations)
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.sources.files.iter().map(|(name, _)| name).collect();
        f.debug_struct("Script").field("sources", &names).finish_non_exhaustive()
    }
}
