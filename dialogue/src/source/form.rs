//! The grammatical forms that a text can have, as sources and sheets spell them.

use crate::text::{Gender, PluralCategory};
use std::fmt;

/// Identifies one variant of a text. The default is the plain form, which serves when no other fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Form {
    pub plural: PluralCategory,
    pub gender: Gender,
}

impl Form {
    /// The help for words that don't parse as a form.
    pub const HELP: &str =
        "a form is zero, one, two, few, many or other, or masculine, feminine or neuter, or one of each";

    /// Parses words such as `few feminine`. No word at all is the plain form.
    pub fn parse(words: &str) -> Option<Self> {
        let mut plural = None;
        let mut gender = None;
        for word in words.split([' ', ',', '/']).filter(|word| !word.is_empty()) {
            match PluralCategory::ALL.into_iter().find(|category| category.name().eq_ignore_ascii_case(word)) {
                Some(category) if plural.is_none() => plural = Some(category),
                _ if gender.is_none() => gender = Some(Gender::from_name(word)?),
                _ => return None,
            }
        }
        Some(Self { plural: plural.unwrap_or_default(), gender: gender.unwrap_or_default() })
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.plural, self.gender) {
            (plural, Gender::Other) => f.write_str(plural.name()),
            (PluralCategory::Other, gender) => f.write_str(gender.name()),
            (plural, gender) => write!(f, "{} {}", plural.name(), gender.name()),
        }
    }
}
