//! One validated snapshot, and what finds things in it by id.

use crate::wire::{self, Valid, items};
use crate::{Language, Locale, Problem, Result};
use planus::ReadAsRoot;
use std::sync::Arc;

pub(crate) struct Book {
    pub file: String,
    pub locale: Locale,
    pub language: Language,
    pub conversations: Index,
    pub nodes: Index,
    pub edges: Index,
    pub actors: Index,
    pub localizations: Index,
    pub property_templates: Index,
    pub bytes: Arc<[u8]>,
    /// Its hash is the one in the manifest.
    is_as_listed: bool,
}

/// Ids with their positions, in order of id. An export's own order is only nearly that.
pub(crate) struct Index(Vec<(i32, i32)>);

impl Book {
    pub fn new(file: String, bytes: Arc<[u8]>, locale: Locale, is_as_listed: bool) -> Result<Self> {
        let root = wire::validate(&file, &bytes)?;
        macro_rules! index {
            ($all:ident) => {
                Index::new(items(root.$all()).map(|it| it.valid().id().valid())).map_err(|id| {
                    Problem::new(&file, format!("the snapshot is damaged: two {} have the id {id}", stringify!($all)))
                })?
            };
        }
        Ok(Self {
            conversations: index!(conversations),
            nodes: index!(nodes),
            edges: index!(edges),
            actors: index!(actors),
            localizations: index!(localizations),
            property_templates: index!(property_templates),
            language: Language::new(root.locale_name().valid().unwrap_or(&locale.name)),
            file,
            locale,
            bytes,
            is_as_listed,
        })
    }

    pub fn root(&self) -> wire::SnapshotRef<'_> {
        wire::SnapshotRef::read_as_root(&self.bytes).valid()
    }

    pub fn localization(&self, id: i32) -> Option<wire::LocalizationRef<'_>> {
        Some(self.root().localizations().valid()?.get(self.localizations.find(id)? as usize)?.valid())
    }

    pub fn mismatch(&self) -> Option<Problem> {
        let problem = || Problem::new(&self.file, "its hash isn't the one in the manifest");
        (!self.is_as_listed).then(|| problem().help("it is being written, has been changed, or is from another export"))
    }

    pub fn lack_of_rules(&self) -> Option<Problem> {
        let message = || format!("no plural rules are known for `{}`, so every number takes `other`", self.locale.name);
        (!self.language.has_plural_rules()).then(|| Problem::new(&self.file, message()))
    }
}

impl Index {
    /// Fails with an id that comes twice.
    fn new(ids: impl Iterator<Item = i32>) -> Result<Self, i32> {
        let mut sorted: Vec<(i32, i32)> = ids.zip(0..).collect();
        // A stable sort takes linear time on what is sorted already, or nearly.
        sorted.sort_by_key(|(id, _)| *id);
        let twice = sorted.windows(2).find(|pair| pair[0].0 == pair[1].0).map(|pair| pair[0].0);
        twice.map_or(Ok(Self(sorted)), Err)
    }

    pub fn find(&self, id: i32) -> Option<i32> {
        self.0.binary_search_by_key(&id, |(id, _)| *id).ok().map(|at| self.0[at].1)
    }
}
