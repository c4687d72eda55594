//! What a locale's language is called, and what it is written in.

use icu_locale::{LanguageIdentifier, LocaleExpander};
use icu_properties::{PropertyParser, props::EnumeratedProperty, props::Script};

/// Language codes with their English names. A model follows a language's name far better than its code.
const NAMES: &str = "ca Catalan, cs Czech, da Danish, de German, en English, es Spanish, fi Finnish, fr French, \
    hr Croatian, hu Hungarian, id Indonesian, it Italian, nb Norwegian, nl Dutch, no Norwegian, pl Polish, pt Portuguese, \
    ro Romanian, sk Slovak, sv Swedish, tr Turkish, vi Vietnamese, \
    ar Arabic, bg Bulgarian, bn Bengali, el Greek, fa Persian, he Hebrew, hi Hindi, ja Japanese, \
    ko Korean, ru Russian, th Thai, uk Ukrainian, zh Chinese";

/// Parses a name such as `pt-BR` or `sv_SE.UTF-8`. If the whole of it isn't valid, this tries its language alone.
fn parse(locale: &str) -> LanguageIdentifier {
    let name = locale.split(['.', '@']).next().unwrap_or(locale).replace('_', "-");
    name.parse().or_else(|_| name.split('-').next().unwrap_or_default().parse()).unwrap_or(LanguageIdentifier::UNKNOWN)
}

/// Whether a locale is of the language with this code.
pub(crate) fn is_language(locale: &str, code: &str) -> bool {
    parse(locale).language.as_str() == code
}

/// Names a locale's language in English, for a prompt.
pub(crate) fn english_name(locale: &str) -> String {
    let mut names = NAMES.split(", ").filter_map(|entry| entry.split_once(' '));
    let name = names.find(|(code, _)| is_language(locale, code));
    name.map_or_else(|| format!("the language with the code `{locale}`"), |(_, name)| name.to_owned())
}

/// Whether most of a text's letters are in the locale's script. This can't tell French from English.
pub(crate) fn is_in_script_of(text: &str, locale: &str) -> bool {
    let expected = scripts_of(locale);
    let letters = text.chars().filter(|c| c.is_alphabetic()).map(Script::for_char);
    let scripts = letters.filter(|script| ![Script::Common, Script::Inherited].contains(script));
    let matching = scripts.clone().filter(|script| expected.contains(script)).count();
    expected.is_empty() || 2 * matching >= scripts.count()
}

/// Lists the scripts that a locale is written in. The list is empty if they aren't known.
fn scripts_of(locale: &str) -> Vec<Script> {
    let mut id = parse(locale);
    if id.language.is_unknown() {
        return Vec::new();
    }
    LocaleExpander::new_common().maximize(&mut id);
    match id.script.as_ref().map(|script| script.as_str()) {
        Some("Hans" | "Hant") => vec![Script::Han],
        Some("Jpan") => vec![Script::Han, Script::Hiragana, Script::Katakana],
        Some("Kore") => vec![Script::Han, Script::Hangul],
        Some(code) => PropertyParser::<Script>::new().get_strict(code).into_iter().collect(),
        None => Vec::new(),
    }
}
