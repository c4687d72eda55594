//! Searching the content.

use super::{Desk, matches};
use greenroom_agents::film::Exhibit;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const MOST_SHOWN: usize = 200;
/// Of one definition's text. Characters.
const LONGEST: usize = 20_000;

#[derive(Deserialize)]
pub(super) struct Search {
    at: Option<f64>,
    words: String,
    /// The tag that is wanted in each category. The section is a category too.
    tags: BTreeMap<String, String>,
}

impl Desk {
    pub(super) fn browse(&self, Search { at, words, tags }: Search) -> Value {
        let catalogue = self.archive.catalogue(self.time(at));
        let (all, mut categories) = (&catalogue.exhibits, BTreeMap::<&str, BTreeSet<&str>>::new());
        all.iter()
            .flat_map(tags_of)
            .for_each(|(category, tag)| _ = categories.entry(category).or_default().insert(tag));
        let has_tags = |it: &&Exhibit| tags.iter().all(|(category, tag)| tags_of(it).any(|own| own == (category, tag)));
        let mut found: Vec<&Exhibit> =
            all.iter().filter(has_tags).filter(|it| matches(&format!("{} {}", it.name, it.text), &words)).collect();
        found.sort_by_key(|exhibit| !matches(&exhibit.name, &words));
        let shown = found.iter().take(MOST_SHOWN).map(|&exhibit| match exhibit.text.char_indices().nth(LONGEST) {
            Some((end, _)) => Exhibit { text: format!("{}\n(and more)", &exhibit.text[..end]), ..exhibit.clone() },
            None => exhibit.clone(),
        });
        json!({ "exhibits": shown.collect::<Vec<_>>(), "total": found.len(), "categories": categories })
    }
}

fn tags_of(exhibit: &Exhibit) -> impl Iterator<Item = (&str, &str)> {
    [("section", &*exhibit.section)].into_iter().chain(exhibit.tags.iter().map(|(category, tag)| (&**category, &**tag)))
}
