//! One locale's validated snapshot, with the indices that find things in it by id.

use crate::error::{Problem, Result};
use crate::locale::Locale;
use crate::manifest::{Manifest, SnapshotFile};
use crate::text::Language;
use crate::wire::{self, Valid, items};
use planus::ReadAsRoot;
use std::sync::Arc;

pub(super) struct LocaleData {
    /// The file that problems name.
    pub file: String,
    pub bytes: Arc<[u8]>,
    pub locale: Locale,
    pub language: Language,
    pub conversations: IdIndex,
    pub nodes: IdIndex,
    pub edges: IdIndex,
    pub actors: IdIndex,
    pub localizations: IdIndex,
    pub property_templates: IdIndex,
    /// Whether the bytes have the hash that the manifest lists.
    matches_hash: bool,
}

/// Each id in one of a snapshot's vectors with its index there, sorted by id. An export's own vectors are only nearly
/// sorted, and so can't be searched directly.
pub(super) struct IdIndex(Vec<(i32, i32)>);

impl LocaleData {
    pub fn load(manifest: &Manifest, locale: &Locale) -> Result<Self> {
        let SnapshotFile { name: file, bytes } = manifest.snapshot(locale)?;
        let root = wire::validate(&file, &bytes)?;
        macro_rules! index {
            ($vector:ident) => {
                IdIndex::new(items(root.$vector()).map(|table| table.valid().id().valid())).map_err(|id| {
                    let message = format!("the snapshot is damaged: two {} have the id {id}", stringify!($vector));
                    Problem::in_file(&file, message)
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
            locale: locale.clone(),
            matches_hash: manifest.matches_hash(locale, &bytes),
            file,
            bytes,
        })
    }

    pub fn root(&self) -> wire::SnapshotRef<'_> {
        wire::SnapshotRef::read_as_root(&self.bytes).valid()
    }

    pub fn localization(&self, id: i32) -> Option<wire::LocalizationRef<'_>> {
        let index = self.localizations.find(id)?;
        Some(self.root().localizations().valid()?.get(index as usize)?.valid())
    }

    /// Returns a warning if the snapshot isn't the one that the manifest lists.
    pub fn hash_mismatch(&self) -> Option<Problem> {
        if self.matches_hash {
            return None;
        }
        let problem = Problem::in_file(&self.file, "its hash isn't the one in the manifest".to_owned());
        Some(problem.with_help(Some("it is being written, has been changed, or is from another export".to_owned())))
    }

    /// Returns a warning if the locale's plural rules aren't known.
    pub fn missing_plural_rules(&self) -> Option<Problem> {
        if self.language.has_plural_rules() {
            return None;
        }
        let message = format!("no plural rules are known for `{}`, so every number takes `other`", self.locale.name);
        Some(Problem::in_file(&self.file, message))
    }
}

impl IdIndex {
    /// The error is an id that comes twice.
    fn new(ids: impl Iterator<Item = i32>) -> Result<Self, i32> {
        let mut sorted: Vec<(i32, i32)> = ids.zip(0..).collect();
        // A stable sort takes linear time on what is sorted already, or nearly.
        sorted.sort_by_key(|(id, _)| *id);
        match sorted.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(duplicates) => Err(duplicates[0].0),
            None => Ok(Self(sorted)),
        }
    }

    /// Returns the index in the snapshot's vector of the thing with this id.
    pub fn find(&self, id: i32) -> Option<i32> {
        let position = self.0.binary_search_by_key(&id, |(id, _)| *id).ok()?;
        let (_, index) = self.0[position];
        Some(index)
    }
}
