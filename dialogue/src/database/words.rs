//! Actors and texts, and which variant of a text is shown.

use super::{Book, kinds, search};
use crate::wire::{self, Valid, items};
use crate::{Format, Gender, Params, Placeholder, PluralCategory, text};

kinds! {
    "actor": ActorRef, ActorId, actors, actor;
    "text": LocalizationRef, LocalizationId, localizations, localization;
}

/// One wording of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variant<'a> {
    /// The plural form that it is for.
    pub plural: PluralCategory,
    /// The gender that it is for.
    pub gender: Gender,
    /// The words, which are never empty.
    pub text: &'a str,
}

impl<'a> ActorRef<'a> {
    /// Its untranslated name.
    pub fn name(self) -> &'a str {
        self.wire.name().valid().unwrap_or_default()
    }

    /// The text that holds its translated name.
    pub fn localized_name(self) -> Option<LocalizationRef<'a>> {
        LocalizationRef::at(self.database, self.wire.localized_name_idx().valid())
    }

    /// The name to show: in this locale, or the primary one, or else untranslated.
    pub fn display_name(self) -> &'a str {
        self.localized_name().and_then(LocalizationRef::text).unwrap_or(self.name())
    }

    /// Its colour, as `#rrggbb`.
    pub fn color(self) -> Option<&'a str> {
        self.wire.color().valid()
    }

    /// Its gender. `None` when that is dynamic, and the game gives it through [`Params::gender`].
    pub fn gender(self) -> Option<Gender> {
        Gender::ALL.get(self.wire.grammatical_gender().valid() as usize).copied()
    }
}

impl<'a> LocalizationRef<'a> {
    /// The key to look it up by. A node's texts have none.
    pub fn name(self) -> Option<&'a str> {
        self.wire.name().valid()
    }

    /// The actor whose gender governs it.
    pub fn subject(self) -> Option<ActorRef<'a>> {
        ActorRef::at(self.database, self.wire.subject_actor_idx().valid())
    }

    /// The gender that governs it when it has no subject.
    pub fn subject_gender(self) -> Gender {
        Gender::ALL[self.wire.subject_gender().valid() as usize]
    }

    /// Whether placeholders in it are filled in.
    pub fn is_templated(self) -> bool {
        self.wire.is_templated().valid()
    }

    /// Its wordings in this locale. An export's empty cells are left out.
    pub fn variants(self) -> impl Iterator<Item = Variant<'a>> {
        variants(self.wire)
    }

    /// Each category that it has a tag in, with that tag.
    pub fn tags(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        search::tags(self.database.localization_tags(), self.wire.tag_indices())
    }

    /// Its words with the default [`Params`], straight from the snapshot.
    pub fn text(self) -> Option<&'a str> {
        self.select(&Params::default()).map(|(text, _)| text)
    }

    /// Its words for a gender and a count, with its placeholders filled in. When this locale has none that fit, they are
    /// the primary locale's, by that one's rules.
    pub fn resolve(self, params: &Params) -> Option<String> {
        let mut filled = String::new();
        Some(self.word(params, &mut filled)?.map_or(filled, str::to_owned))
    }

    /// `None` when it has no words, and `Some(None)` when they had to be filled in, and so are in `filled`.
    pub(crate) fn word(self, params: &Params, filled: &mut String) -> Option<Option<&'a str>> {
        let (text, book) = self.select(params)?;
        let is_plain = !self.is_templated() || (params.plural.is_none() && params.args.is_empty());
        if !is_plain {
            text::fill(text, params, &book.language, filled);
        }
        Some(is_plain.then_some(text))
    }

    /// Its wordings in the primary locale.
    pub(super) fn originals(self) -> impl Iterator<Item = Variant<'a>> {
        self.database.0.primary.localization(self.id().0).into_iter().flat_map(variants)
    }

    /// Those that are `declared`, and any others that the primary locale uses.
    pub(super) fn placeholders_beside(self, mut declared: Vec<Placeholder>) -> Vec<Placeholder> {
        let has_forms = self.originals().any(|it| it.plural != PluralCategory::Other);
        for name in self.originals().filter(|_| self.is_templated()).flat_map(|it| text::names(it.text)) {
            if declared.iter().all(|it| it.name != name) {
                declared.push(Placeholder::new(name, if has_forms { Format::Count(0) } else { Format::Text }));
            }
        }
        declared
    }

    fn select(self, params: &Params) -> Option<(&'a str, &'a Book)> {
        let implied = || self.subject().map_or(self.subject_gender(), |it| it.gender().unwrap_or_default());
        let gender = params.gender.unwrap_or_else(implied);
        self.database.books().enumerate().find_map(|(at, book)| {
            let text = if at == 0 { self.wire } else { book.localization(self.id().0)? };
            let plural = params.plural.as_ref().map_or(PluralCategory::Other, |(_, it)| book.language.category(*it));
            let passes = [(plural, gender), (plural, Gender::Other), (PluralCategory::Other, Gender::Other)];
            let found = passes.into_iter().find_map(|form| variants(text).find(|it| (it.plural, it.gender) == form));
            found.map(|variant| (variant.text, book))
        })
    }
}

/// An exporter writes cells that nobody filled in as empty strings, which must not hide a fallback.
fn variants(text: wire::LocalizationRef<'_>) -> impl Iterator<Item = Variant<'_>> {
    items(text.variants()).map(Valid::valid).filter_map(|it| {
        Some(Variant {
            text: it.text().valid().filter(|text| !text.is_empty())?,
            plural: PluralCategory::ALL[it.plural().valid() as usize],
            gender: Gender::ALL[it.gender().valid() as usize],
        })
    })
}
