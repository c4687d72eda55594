//! Actors and texts, and which variant of a text is shown.

use super::locale_data::LocaleData;
use super::store::Database;
use super::tags;
use super::view::views;
use crate::text::{self, Format, Gender, Params, Placeholder, PluralCategory};
use crate::wire::{self, Valid, items};

views! {
    "actor": ActorRef, ActorId, actors, actor;
    "text": LocalizationRef, LocalizationId, localizations, localization;
}

/// The words of a text for one plural form and one gender.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant<'a> {
    /// The plural form that the words are for.
    pub plural: PluralCategory,
    /// The gender that the words are for.
    pub gender: Gender,
    /// The words, which are never empty.
    pub text: &'a str,
}

/// Where the words of a text are, once it has been resolved.
pub(crate) enum Resolved<'a> {
    /// There was nothing to fill in, so the words are still in the snapshot.
    InSnapshot(&'a str),
    /// The words were filled in, and are in the caller's buffer.
    InBuffer,
}

impl<'a> ActorRef<'a> {
    /// The actor's untranslated name.
    pub fn name(self) -> &'a str {
        self.wire.name().valid().unwrap_or_default()
    }

    /// The text that holds the actor's translated name.
    pub fn localized_name(self) -> Option<LocalizationRef<'a>> {
        LocalizationRef::at(self.database, self.wire.localized_name_idx().valid())
    }

    /// The name to show: in this locale, or the primary one, or else untranslated.
    pub fn display_name(self) -> &'a str {
        self.localized_name().and_then(LocalizationRef::text).unwrap_or(self.name())
    }

    /// The actor's colour, as `#rrggbb`.
    pub fn color(self) -> Option<&'a str> {
        self.wire.color().valid()
    }

    /// The actor's gender. This is `None` when the gender is dynamic, and the game gives it through [`Params::gender`].
    pub fn gender(self) -> Option<Gender> {
        Gender::ALL.get(self.wire.grammatical_gender().valid() as usize).copied()
    }
}

impl<'a> LocalizationRef<'a> {
    /// The key to look the text up by. A node's texts have none.
    pub fn name(self) -> Option<&'a str> {
        self.wire.name().valid()
    }

    /// The actor whose gender governs the text.
    pub fn subject(self) -> Option<ActorRef<'a>> {
        ActorRef::at(self.database, self.wire.subject_actor_idx().valid())
    }

    /// The gender that governs the text when it has no subject.
    pub fn subject_gender(self) -> Gender {
        Gender::ALL[self.wire.subject_gender().valid() as usize]
    }

    /// Whether placeholders in the text are filled in.
    pub fn is_templated(self) -> bool {
        self.wire.is_templated().valid()
    }

    /// Lists the text's variants in this locale. An export's empty cells are left out.
    pub fn variants(self) -> impl Iterator<Item = Variant<'a>> {
        variants(self.wire)
    }

    /// Lists each category that the text has a tag in, with that tag.
    pub fn tags(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        tags::resolve(self.database.localization_tags(), self.wire.tag_indices())
    }

    /// Returns the text's words for the default [`Params`], straight from the snapshot.
    pub fn text(self) -> Option<&'a str> {
        self.select_variant(&Params::default()).map(|(text, _)| text)
    }

    /// Returns the text's words for a gender and a count, with its placeholders filled in. When this locale has no words
    /// that fit, they are the primary locale's, chosen and filled in by that locale's rules.
    pub fn resolve(self, params: &Params) -> Option<String> {
        let mut buffer = String::new();
        match self.resolve_into(params, &mut buffer)? {
            Resolved::InSnapshot(words) => Some(words.to_owned()),
            Resolved::InBuffer => Some(buffer),
        }
    }

    /// Like [`resolve`](Self::resolve), but allocates nothing of its own. Returns `None` when the text has no words.
    pub(crate) fn resolve_into(self, params: &Params, buffer: &mut String) -> Option<Resolved<'a>> {
        let (words, data) = self.select_variant(params)?;
        let has_values = params.plural.is_some() || !params.args.is_empty();
        if !self.is_templated() || !has_values {
            return Some(Resolved::InSnapshot(words));
        }
        text::fill(words, params, &data.language, buffer);
        Some(Resolved::InBuffer)
    }

    /// Lists the text's variants in the primary locale.
    pub(super) fn primary_variants(self) -> impl Iterator<Item = Variant<'a>> {
        self.database.primary_data().localization(self.id().0).into_iter().flat_map(variants)
    }

    /// Adds to the declared `placeholders` any others that the text uses in the primary locale.
    pub(super) fn with_undeclared_placeholders(self, mut placeholders: Vec<Placeholder>) -> Vec<Placeholder> {
        if !self.is_templated() {
            return placeholders;
        }
        let has_plural_forms = self.primary_variants().any(|variant| variant.plural != PluralCategory::Other);
        let format = if has_plural_forms { Format::Count(0) } else { Format::Text };
        for name in self.primary_variants().flat_map(|variant| text::placeholder_names(variant.text)) {
            if placeholders.iter().all(|placeholder| placeholder.name != name) {
                placeholders.push(Placeholder::new(name, format.clone()));
            }
        }
        placeholders
    }

    /// Picks the variant that fits `params` best. Returns its words, and the locale that they were found in.
    fn select_variant(self, params: &Params) -> Option<(&'a str, &'a LocaleData)> {
        let gender = params.gender.unwrap_or_else(|| match self.subject() {
            Some(subject) => subject.gender().unwrap_or_default(),
            None => self.subject_gender(),
        });
        for (position, data) in self.database.fallback_chain().enumerate() {
            // The first locale is the database's own, in which the text needn't be looked up.
            let text = if position == 0 { self.wire } else { data.localization(self.id().0)? };
            let plural = match params.plural {
                Some((_, count)) => data.language.category(count),
                None => PluralCategory::Other,
            };
            for form in [(plural, gender), (plural, Gender::Other), (PluralCategory::Other, Gender::Other)] {
                if let Some(variant) = variants(text).find(|variant| (variant.plural, variant.gender) == form) {
                    return Some((variant.text, data));
                }
            }
        }
        None
    }
}

/// Lists the variants that have words. An exporter writes cells that nobody filled in as empty strings, and those must
/// not hide a fallback.
fn variants(text: wire::LocalizationRef<'_>) -> impl Iterator<Item = Variant<'_>> {
    items(text.variants()).map(Valid::valid).filter_map(|variant| {
        Some(Variant {
            text: variant.text().valid().filter(|text| !text.is_empty())?,
            plural: PluralCategory::ALL[variant.plural().valid() as usize],
            gender: Gender::ALL[variant.gender().valid() as usize],
        })
    })
}
