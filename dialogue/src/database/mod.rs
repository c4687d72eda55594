//! One locale's dialogue, read in place.

mod book;
mod check;
mod graph;
mod property;
mod search;
mod words;

pub(crate) use book::Book;
pub use graph::{ConversationRef, EdgeRef, NodeKind, NodeRef};
pub(crate) use property::reserved;
pub use property::{PropertyRef, PropertyTemplateRef, PropertyType, PropertyValue};
pub use search::{Filter, TagCategory};
pub use words::{ActorRef, LocalizationRef, Variant};

use crate::wire;
use crate::{Error, Language, Locale, Manifest, Problem, Result};
use std::{fmt, sync::Arc};

/// All conversations and texts, in one locale. It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct Database(Arc<Parts>);

struct Parts {
    manifest: Manifest,
    own: Arc<Book>,
    primary: Arc<Book>,
}

/// Where a text lies in a database, for what can't borrow it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    book: usize,
    start: usize,
    length: usize,
}

/// For each kind of thing: its ref, and the ways to list and find it.
macro_rules! kinds {
    ($($what:literal: $name:ident, $id:ident, $all:ident, $one:ident;)*) => {$(
        #[doc = concat!("A view of one ", $what, " in a [`Database`](crate::Database).")]
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            database: &'a crate::Database,
            index: usize,
            wire: crate::wire::$name<'a>,
        }

        impl<'a> $name<'a> {
            /// Its stable key.
            pub fn id(self) -> crate::$id {
                crate::$id(self.wire.id().valid())
            }

            /// The one at a position that the snapshot gave. `None` for -1.
            pub(crate) fn at(database: &'a crate::Database, index: i32) -> Option<Self> {
                let index = usize::try_from(index).ok()?;
                Some(Self { database, index, wire: database.root().$all().valid()?.get(index)?.valid() })
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id() == other.id()
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{} {} (at {} in {})", $what, self.id(), self.index, self.database.locale().name)
            }
        }

        impl crate::Database {
            #[doc = concat!("Every ", $what, ", in the snapshot's order.")]
            pub fn $all(&self) -> impl ExactSizeIterator<Item = $name<'_>> {
                let all = crate::wire::items(self.root().$all()).enumerate();
                all.map(|(index, wire)| $name { database: self, index, wire: wire.valid() })
            }

            #[doc = concat!("The ", $what, " with an id.")]
            pub fn $one(&self, id: crate::$id) -> Option<$name<'_>> {
                $name::at(self, self.0.own.$all.find(id.0)?)
            }
        }
    )*};
}
use kinds;

impl Database {
    pub(crate) fn new(manifest: Manifest, primary: Arc<Book>, locale: &Locale) -> Result<Self> {
        let own = if locale.id == primary.locale.id { primary.clone() } else { manifest.book(locale)? };
        Ok(Self(Arc::new(Parts { manifest, own, primary })))
    }

    /// Where it came from, with the other locales.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// Its locale.
    pub fn locale(&self) -> &Locale {
        &self.0.own.locale
    }

    /// How its locale counts and writes numbers.
    pub fn language(&self) -> &Language {
        &self.0.own.language
    }

    /// The same dialogue in another locale.
    ///
    /// # Errors
    /// As [`Manifest::database`].
    pub fn with_locale(&self, name: &str) -> Result<Self> {
        Self::new(self.manifest().clone(), self.0.primary.clone(), self.manifest().find_locale(name)?)
    }

    /// The dialogue as it now is on disk, or `None` if no hash has changed. Call it now and then for hot reload.
    /// If its locale is gone, the new one is in the primary locale.
    ///
    /// # Errors
    /// When the files have a mistake or are still being written. Keep this database, and try again later.
    pub fn reloaded(&self) -> Result<Option<Self>> {
        let Some(manifest) = self.manifest().reloaded()? else { return Ok(None) };
        let new = manifest.database(&manifest.locale(self.locale().id).unwrap_or(manifest.primary()).name)?;
        Error::unless(new.books().filter_map(Book::mismatch).collect(), Some(new.clone()))
    }

    /// What is doubtful, but didn't stop it from loading: a locale with no known plural rules, a snapshot that
    /// doesn't have the manifest's hash, or a sheet that was passed over or whose encoding was guessed.
    pub fn warnings(&self) -> Vec<Problem> {
        let sheets = self.manifest().origins().into_iter().flat_map(|origins| origins.warnings.iter().cloned());
        self.books().flat_map(|book| [book.mismatch(), book.lack_of_rules()]).flatten().chain(sheets).collect()
    }

    /// The first conversation with a name.
    ///
    /// # Errors
    /// When there is none.
    pub fn find_conversation(&self, name: &str) -> Result<ConversationRef<'_>> {
        find("conversation", name, || self.conversations().map(|it| (it.name(), it)))
    }

    /// The first actor with an untranslated name.
    ///
    /// # Errors
    /// When there is none.
    pub fn find_actor(&self, name: &str) -> Result<ActorRef<'_>> {
        find("actor", name, || self.actors().map(|it| (it.name(), it)))
    }

    /// The first text with a name.
    ///
    /// # Errors
    /// When there is none.
    pub fn find_localization(&self, name: &str) -> Result<LocalizationRef<'_>> {
        find("text", name, || self.localizations().filter_map(|it| Some((it.name()?, it))))
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// `None` for a text that isn't one of its own.
    pub(crate) fn span_of(&self, text: &str) -> Option<Span> {
        let (book, it) = self.books().enumerate().find(|(_, it)| it.bytes.as_ptr_range().contains(&text.as_ptr()))?;
        Some(Span { book, start: text.as_ptr().addr() - it.bytes.as_ptr().addr(), length: text.len() })
    }

    pub(crate) fn text_at(&self, Span { book, start, length }: Span) -> Option<&str> {
        str::from_utf8(self.books().nth(book)?.bytes.get(start..start + length)?).ok()
    }

    pub(crate) fn file(&self) -> &str {
        &self.0.own.file
    }

    fn root(&self) -> wire::SnapshotRef<'_> {
        self.0.own.root()
    }

    /// Its own, and then the primary one if that is another.
    fn books(&self) -> impl Iterator<Item = &Book> {
        let Parts { own, primary, .. } = &*self.0;
        [&**own].into_iter().chain((!Arc::ptr_eq(own, primary)).then_some(&**primary))
    }
}

fn find<'a, T, I: Iterator<Item = (&'a str, T)>>(what: &'static str, name: &str, all: impl Fn() -> I) -> Result<T> {
    let found = all().find(|(it, _)| *it == name).map(|(_, found)| found);
    found.ok_or_else(|| Error::unknown(what, name, all().map(|(name, _)| name)))
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("file", &self.file()).field("locale", &self.locale().name).finish()
    }
}
