//! What a locale's language is called, and what it is written in.

use icu_locale::{LanguageIdentifier, LocaleExpander};
use icu_properties::{PropertyParser, props::EnumeratedProperty, props::Script};

/// A model follows a language's name far better than its code.
const NAMES: &str = "ca Catalan, cs Czech, da Danish, de German, en English, es Spanish, fi Finnish, fr French, \
    hr Croatian, hu Hungarian, id Indonesian, it Italian, nb Norwegian, nl Dutch, no Norwegian, pl Polish, pt Portuguese, \
    ro Romanian, sk Slovak, sv Swedish, tr Turkish, vi Vietnamese, \
    ar Arabic, bg Bulgarian, bn Bengali, el Greek, fa Persian, he Hebrew, hi Hindi, ja Japanese, \
    ko Korean, ru Russian, th Thai, uk Ukrainian, zh Chinese";

fn parse(locale: &str) -> LanguageIdentifier {
    let name = locale.split(['.', '@']).next().unwrap_or(locale).replace('_', "-");
    name.parse().or_else(|_| name.split('-').next().unwrap_or_default().parse()).unwrap_or(LanguageIdentifier::UNKNOWN)
}

/// Whether a locale is of the language with this code.
pub(crate) fn is(locale: &str, code: &str) -> bool {
    parse(locale).language.as_str() == code
}

/// In English, for a prompt.
pub(crate) fn name(locale: &str) -> String {
    let mut names = NAMES.split(", ").filter_map(|entry| entry.split_once(' '));
    let name = names.find(|(code, _)| is(locale, code));
    name.map_or_else(|| format!("the language with the code `{locale}`"), |(_, name)| name.to_owned())
}

/// Whether most of a text's letters are in the locale's script. It can't tell French from English.
pub(crate) fn fits(text: &str, locale: &str) -> bool {
    let mut id = parse(locale);
    if id.language.is_unknown() {
        return true;
    }
    LocaleExpander::new_common().maximize(&mut id);
    let scripts = match id.script.as_ref().map(|script| script.as_str()) {
        Some("Hans" | "Hant") => vec![Script::Han],
        Some("Jpan") => vec![Script::Han, Script::Hiragana, Script::Katakana],
        Some("Kore") => vec![Script::Han, Script::Hangul],
        code => code.and_then(|code| PropertyParser::<Script>::new().get_strict(code)).into_iter().collect(),
    };
    let letters = text.chars().filter(|c| c.is_alphabetic()).map(Script::for_char);
    let letters = letters.filter(|script| ![Script::Common, Script::Inherited].contains(script));
    scripts.is_empty() || 2 * letters.clone().filter(|script| scripts.contains(script)).count() >= letters.count()
}
