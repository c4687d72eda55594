//! Finding conversations, actors and texts by their names, their words or their tags.

use super::graph::ConversationRef;
use super::localization::{ActorRef, LocalizationRef};
use super::store::Database;
use crate::error::{Error, Result};

/// What to search for. The default filter lets everything pass.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    /// These are in lower case.
    words: Vec<String>,
    /// Each is a category and a tag in it.
    tags: Vec<(String, String)>,
}

impl Filter {
    /// Lets only that pass which holds each of these words somewhere, in any case.
    pub fn words(mut self, words: &str) -> Self {
        self.words.extend(words.split_whitespace().map(str::to_lowercase));
        self
    }

    /// Lets only that pass which has this tag in this category.
    pub fn tag(mut self, category: &str, value: &str) -> Self {
        self.tags.push((category.to_owned(), value.to_owned()));
        self
    }

    fn matches<'a>(&self, id: i32, tags: Vec<(&str, &str)>, texts: impl Iterator<Item = &'a str>) -> bool {
        if !self.tags.iter().all(|(category, value)| tags.contains(&(category, value))) {
            return false;
        }
        if self.words.is_empty() {
            return true;
        }
        let searched = texts.fold(id.to_string(), |joined, text| joined + "\n" + text).to_lowercase();
        self.words.iter().all(|word| searched.contains(word))
    }
}

impl Database {
    /// Finds the first conversation with a name.
    ///
    /// # Errors
    /// When there is no such conversation.
    pub fn find_conversation(&self, name: &str) -> Result<ConversationRef<'_>> {
        find_by_name("conversation", name, || self.conversations().map(|found| (found.name(), found)))
    }

    /// Finds the first actor with an untranslated name.
    ///
    /// # Errors
    /// When there is no such actor.
    pub fn find_actor(&self, name: &str) -> Result<ActorRef<'_>> {
        find_by_name("actor", name, || self.actors().map(|actor| (actor.name(), actor)))
    }

    /// Finds the first text with a name.
    ///
    /// # Errors
    /// When there is no such text.
    pub fn find_localization(&self, name: &str) -> Result<LocalizationRef<'_>> {
        find_by_name("text", name, || self.localizations().filter_map(|text| Some((text.name()?, text))))
    }

    /// Lists the conversations that pass a filter. Words are looked for in the id, the name, the notes and every line.
    pub fn search_conversations(&self, filter: &Filter) -> Vec<ConversationRef<'_>> {
        let passes = |conversation: &ConversationRef| {
            let texts = conversation.nodes().flat_map(|node| [node.speech(), node.label()]).flatten();
            let searched =
                [conversation.name()].into_iter().chain(conversation.notes()).chain(texts.flat_map(all_words));
            filter.matches(conversation.id().0, conversation.tags().collect(), searched)
        };
        self.conversations().filter(passes).collect()
    }

    /// Lists the texts that pass a filter. Words are looked for in the id, the name and every variant.
    pub fn search_localizations(&self, filter: &Filter) -> Vec<LocalizationRef<'_>> {
        let passes = |text: &LocalizationRef| {
            filter.matches(text.id().0, text.tags().collect(), text.name().into_iter().chain(all_words(*text)))
        };
        self.localizations().filter(passes).collect()
    }
}

/// `candidates` lists each thing with its name. It is called a second time to suggest a name, if none matches.
fn find_by_name<'a, T, I>(what: &'static str, name: &str, candidates: impl Fn() -> I) -> Result<T>
where
    I: Iterator<Item = (&'a str, T)>,
{
    match candidates().find(|(candidate, _)| *candidate == name) {
        Some((_, found)) => Ok(found),
        None => Err(Error::unknown(what, name, candidates().map(|(name, _)| name))),
    }
}

/// Lists the words of each variant of a text, in the database's locale and in the primary one.
fn all_words(text: LocalizationRef<'_>) -> impl Iterator<Item = &str> {
    text.variants().chain(text.primary_variants()).map(|variant| variant.text)
}
