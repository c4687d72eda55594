//! What a locale's language is called, and what it is written in.

/// A model follows a language's name far better than its code.
const LATIN: &str = "ca Catalan, cs Czech, da Danish, de German, en English, es Spanish, fi Finnish, fr French, \
    hr Croatian, hu Hungarian, id Indonesian, it Italian, nb Norwegian, nl Dutch, no Norwegian, pl Polish, pt Portuguese, \
    ro Romanian, sk Slovak, sv Swedish, tr Turkish, vi Vietnamese";
const OTHER: &str = "ar Arabic, bg Bulgarian, bn Bengali, el Greek, fa Persian, he Hebrew, hi Hindi, ja Japanese, \
    ko Korean, ru Russian, th Thai, uk Ukrainian, zh Chinese";

fn find(table: &'static str, locale: &str) -> Option<&'static str> {
    let code = locale.split(['-', '_']).next()?;
    table
        .split(", ")
        .filter_map(|entry| entry.split_once(' '))
        .find(|(it, _)| it.eq_ignore_ascii_case(code))
        .map(|(_, name)| name)
}

/// In English, for a prompt.
pub(crate) fn name(locale: &str) -> String {
    find(LATIN, locale)
        .or(find(OTHER, locale))
        .map_or_else(|| format!("the language with the code `{locale}`"), str::to_owned)
}

/// Whether most of a text's letters are of the right sort. It can't tell French from English.
pub(crate) fn fits(text: &str, locale: &str) -> bool {
    let letters = || text.chars().filter(|c| c.is_alphabetic());
    let is_latin =
        2 * letters().filter(|c| matches!(c, 'A'..='\u{24f}' | '\u{1e00}'..='\u{1eff}')).count() > letters().count();
    find(if is_latin { OTHER } else { LATIN }, locale).is_none()
}

/// Whether its sentences end with no mark.
pub(crate) fn is_unpunctuated(locale: &str) -> bool {
    find(OTHER, locale) == Some("Thai")
}
