//! Locales' names, as people and systems spell them.

use icu_locale::LocaleExpander;
use icu_locale_core::{LanguageIdentifier, Locale};

/// With `-` for `_`, and without the code page and the modifier of a name such as `de_DE.UTF-8@euro`.
fn plain(name: &str) -> String {
    name.split(['.', '@']).next().unwrap_or_default().replace('_', "-")
}

pub(crate) fn same_locale(one: &str, other: &str) -> bool {
    plain(one).eq_ignore_ascii_case(&plain(other))
}

/// As much of a name as is a locale.
pub(crate) fn parse(name: &str) -> Locale {
    let name = plain(name);
    let language = name.split(['-', ' ']).next().unwrap_or_default();
    name.parse().or_else(|_| language.parse()).unwrap_or(Locale::UNKNOWN)
}

/// With its likeliest script and region, where it names none.
pub(crate) fn in_full(name: &str) -> LanguageIdentifier {
    let mut id = parse(name).id;
    LocaleExpander::new_common().maximize(&mut id);
    id
}

/// The one in the same language and script: for the same region if there is one, or else for no region, or else the first.
pub(crate) fn nearest<'a, T>(name: &str, all: &'a [T], name_of: impl Fn(&T) -> &str) -> Option<&'a T> {
    let wanted = in_full(name);
    let ranked = all.iter().filter_map(|other| {
        let full = in_full(name_of(other));
        let rank = (full.region != wanted.region, parse(name_of(other)).id.region.is_some());
        (!wanted.language.is_unknown() && (full.language, full.script) == (wanted.language, wanted.script))
            .then_some((rank, other))
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, other)| other)
}
