//! The [`Database`] itself: loading it, changing its locale and reloading it.

use super::locale_data::LocaleData;
use crate::error::{Problem, Result, fail_on};
use crate::locale::Locale;
use crate::manifest::Manifest;
use crate::text::Language;
use crate::wire;
use std::{fmt, sync::Arc};

/// All conversations and texts, in one locale. It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct Database(Arc<DatabaseInner>);

struct DatabaseInner {
    manifest: Manifest,
    own: Arc<LocaleData>,
    /// Texts that aren't translated fall back to this. In the primary locale, it is the same as `own`.
    primary: Arc<LocaleData>,
}

/// Where a text lies in a database's bytes. A conversation holds this in place of a borrow or a copy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextSpan {
    /// An index into [`Database::fallback_chain`].
    locale: usize,
    start: usize,
    length: usize,
}

impl Manifest {
    /// Loads and validates a locale's snapshot, and the primary locale's to fall back to.
    ///
    /// # Errors
    /// When there is no such locale, or a snapshot is missing, damaged or from an older GameScript.
    pub fn database(&self, locale: &str) -> Result<Database> {
        let locale = self.find_locale(locale)?;
        let primary = Arc::new(LocaleData::load(self, self.primary())?);
        Database::new(self, primary, locale)
    }
}

impl Database {
    fn new(manifest: &Manifest, primary: Arc<LocaleData>, locale: &Locale) -> Result<Self> {
        let is_primary = locale.id == primary.locale.id;
        let own = if is_primary { primary.clone() } else { Arc::new(LocaleData::load(manifest, locale)?) };
        Ok(Self(Arc::new(DatabaseInner { manifest: manifest.clone(), own, primary })))
    }

    /// The manifest that the database came from, which lists the other locales.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// The locale that the database's texts are in.
    pub fn locale(&self) -> &Locale {
        &self.0.own.locale
    }

    /// How the database's locale counts and writes numbers.
    pub fn language(&self) -> &Language {
        &self.0.own.language
    }

    /// Loads the same dialogue in another locale.
    ///
    /// # Errors
    /// As [`Manifest::database`].
    pub fn with_locale(&self, name: &str) -> Result<Self> {
        Self::new(self.manifest(), self.0.primary.clone(), self.manifest().find_locale(name)?)
    }

    /// Loads the dialogue as it now is on disk, or returns `None` if no hash has changed. Call this now and then for
    /// hot reload. If the database's locale is gone, the new database is in the primary locale.
    ///
    /// # Errors
    /// When the files have a mistake or are still being written. Keep this database, and try again later.
    pub fn reloaded(&self) -> Result<Option<Self>> {
        let Some(manifest) = self.manifest().reloaded()? else { return Ok(None) };
        let locale = manifest.locale(self.locale().id).unwrap_or(manifest.primary());
        let new = manifest.database(&locale.name)?;
        fail_on(new.fallback_chain().filter_map(LocaleData::hash_mismatch).collect())?;
        Ok(Some(new))
    }

    /// Lists what is doubtful, but didn't stop the database from loading: a locale with no known plural rules, a
    /// snapshot that doesn't have the manifest's hash, or a sheet that was passed over or whose encoding was guessed.
    pub fn warnings(&self) -> Vec<Problem> {
        let mut warnings = Vec::new();
        for data in self.fallback_chain() {
            warnings.extend(data.hash_mismatch());
            warnings.extend(data.missing_plural_rules());
        }
        if let Some(origins) = self.manifest().origins() {
            warnings.extend_from_slice(&origins.warnings);
        }
        warnings
    }

    /// Whether the two are clones of one database.
    pub(crate) fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Finds where `text` lies in the database's bytes. Returns `None` for a text that isn't borrowed from them.
    pub(crate) fn span_of(&self, text: &str) -> Option<TextSpan> {
        let (locale, data) =
            self.fallback_chain().enumerate().find(|(_, data)| data.bytes.as_ptr_range().contains(&text.as_ptr()))?;
        Some(TextSpan { locale, start: text.as_ptr().addr() - data.bytes.as_ptr().addr(), length: text.len() })
    }

    pub(crate) fn text_at(&self, TextSpan { locale, start, length }: TextSpan) -> Option<&str> {
        str::from_utf8(self.fallback_chain().nth(locale)?.bytes.get(start..start + length)?).ok()
    }

    /// The file that a problem names when it has no place in a source.
    pub(crate) fn file(&self) -> &str {
        &self.0.own.file
    }

    pub(super) fn own_data(&self) -> &LocaleData {
        &self.0.own
    }

    pub(super) fn primary_data(&self) -> &LocaleData {
        &self.0.primary
    }

    pub(super) fn root(&self) -> wire::SnapshotRef<'_> {
        self.0.own.root()
    }

    /// Lists the locales that a text is looked for in: the database's own, and then the primary one if that is another.
    pub(super) fn fallback_chain(&self) -> impl Iterator<Item = &LocaleData> {
        let is_primary = Arc::ptr_eq(&self.0.own, &self.0.primary);
        let fallback = if is_primary { None } else { Some(self.primary_data()) };
        std::iter::once(self.own_data()).chain(fallback)
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("file", &self.file()).field("locale", &self.locale().name).finish()
    }
}
