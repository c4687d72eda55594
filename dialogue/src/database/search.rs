//! Finding conversations and texts by their words and tags.

use super::{ConversationRef, Database, LocalizationRef};
use crate::wire::{StringArrayRef, Valid, items};
use planus::Vector;

type Strings<'a> = Vector<'a, planus::Result<&'a str>>;

/// A kind of tag, such as "Act", and the tags that there are of it.
#[derive(Clone, Copy, Debug)]
pub struct TagCategory<'a> {
    name: &'a str,
    values: Strings<'a>,
}

/// What to search for. By default, everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    words: Vec<String>,
    tags: Vec<(String, String)>,
}

impl<'a> TagCategory<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.name
    }

    /// Its tags.
    pub fn values(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.values.iter().map(Valid::valid)
    }
}

impl Filter {
    /// Only what holds each of these words somewhere, in any case.
    pub fn words(mut self, words: &str) -> Self {
        self.words.extend(words.split_whitespace().map(str::to_lowercase));
        self
    }

    /// Only what has this tag in this category.
    pub fn tag(mut self, category: &str, value: &str) -> Self {
        self.tags.push((category.to_owned(), value.to_owned()));
        self
    }

    fn admits<'a>(&self, id: i32, tags: Vec<(&str, &str)>, texts: impl Iterator<Item = &'a str>) -> bool {
        let has_words = || {
            let all = texts.fold(id.to_string(), |all, text| all + "\n" + text).to_lowercase();
            self.words.iter().all(|word| all.contains(word))
        };
        self.tags.iter().all(|(category, value)| tags.contains(&(category, value)))
            && (self.words.is_empty() || has_words())
    }
}

impl Database {
    /// The kinds of tag that conversations can have.
    pub fn conversation_tags(&self) -> impl Iterator<Item = TagCategory<'_>> {
        categories(self.root().conversation_tag_names(), self.root().conversation_tag_values())
    }

    /// The kinds of tag that texts can have.
    pub fn localization_tags(&self) -> impl Iterator<Item = TagCategory<'_>> {
        categories(self.root().localization_tag_names(), self.root().localization_tag_values())
    }

    /// The conversations that pass a filter. Words are looked for in the id, the name, the notes and every line.
    pub fn search_conversations(&self, filter: &Filter) -> Vec<ConversationRef<'_>> {
        let admits = |it: &ConversationRef| {
            let lines = it.nodes().flat_map(|node| [node.speech(), node.label()]).flatten().flat_map(wordings);
            filter.admits(it.id().0, it.tags().collect(), [it.name()].into_iter().chain(it.notes()).chain(lines))
        };
        self.conversations().filter(admits).collect()
    }

    /// The texts that pass a filter. Words are looked for in the id, the name and every wording.
    pub fn search_localizations(&self, filter: &Filter) -> Vec<LocalizationRef<'_>> {
        let admits = |it: &LocalizationRef| {
            filter.admits(it.id().0, it.tags().collect(), it.name().into_iter().chain(wordings(*it)))
        };
        self.localizations().filter(admits).collect()
    }
}

pub(super) fn tags<'a>(
    categories: impl Iterator<Item = TagCategory<'a>>,
    indices: planus::Result<Option<Vector<'a, i32>>>,
) -> impl Iterator<Item = (&'a str, &'a str)> {
    let tag = |(it, at): (TagCategory<'a>, i32)| Some((it.name, it.values.get(usize::try_from(at).ok()?)?.valid()));
    categories.zip(items(indices)).filter_map(tag)
}

fn wordings(text: LocalizationRef<'_>) -> impl Iterator<Item = &str> {
    text.variants().chain(text.originals()).map(|variant| variant.text)
}

fn categories<'a>(
    names: planus::Result<Option<Strings<'a>>>,
    lists: planus::Result<Option<Vector<'a, planus::Result<StringArrayRef<'a>>>>>,
) -> impl Iterator<Item = TagCategory<'a>> {
    let mut lists = items(lists);
    items(names).map(move |name| {
        let values = lists.next().and_then(|list| list.valid().values().valid());
        TagCategory { name: name.valid(), values: values.unwrap_or(Vector::new_empty()) }
    })
}
