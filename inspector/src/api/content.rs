//! The `content` request, which searches the definitions that are loaded.

use super::session::Session;
use super::text_search::matches_words;
use greenroom_agents::internal::ContentEntry;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const MAX_SHOWN: usize = 200;
/// A definition's text is cut short after this many characters.
const MAX_TEXT_LENGTH: usize = 20_000;

#[derive(Deserialize)]
pub(super) struct ContentRequest {
    at: Option<f64>,
    words: String,
    /// The tag that is wanted in each category. The section is a category too.
    tags: BTreeMap<String, String>,
}

impl Session {
    pub(super) fn content(&self, ContentRequest { at, words, tags }: ContentRequest) -> Value {
        let catalog = self.archive.catalog(self.time(at));
        let all = &catalog.entries;
        let mut categories = BTreeMap::<&str, BTreeSet<&str>>::new();
        for (category, tag) in all.iter().flat_map(tags_of) {
            categories.entry(category).or_default().insert(tag);
        }
        let has_tags =
            |it: &&ContentEntry| tags.iter().all(|(category, tag)| tags_of(it).any(|own| own == (category, tag)));
        let mut found: Vec<&ContentEntry> = all
            .iter()
            .filter(has_tags)
            .filter(|it| matches_words(&format!("{} {}", it.name, it.text), &words))
            .collect();
        found.sort_by_key(|entry| !matches_words(&entry.name, &words));
        let shown = found.iter().take(MAX_SHOWN).map(|&entry| match entry.text.char_indices().nth(MAX_TEXT_LENGTH) {
            Some((end, _)) => ContentEntry { text: format!("{}\n(and more)", &entry.text[..end]), ..entry.clone() },
            None => entry.clone(),
        });
        json!({ "exhibits": shown.collect::<Vec<_>>(), "total": found.len(), "categories": categories })
    }
}

fn tags_of(entry: &ContentEntry) -> impl Iterator<Item = (&str, &str)> {
    [("section", &*entry.section)].into_iter().chain(entry.tags.iter().map(|(category, tag)| (&**category, &**tag)))
}
