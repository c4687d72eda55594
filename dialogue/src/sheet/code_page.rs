//! Detecting the code page of a sheet that isn't Unicode, and recognising a result that can't be right.

use crate::locale;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use icu_properties::PropertyParser;
use icu_properties::props::{EnumeratedProperty, Script};

/// Detects the code page of `bytes`, which hold a translation into `locale`.
pub(super) fn detect(bytes: &[u8], locale: Option<&str>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(locale.and_then(top_level_domain).map(str::as_bytes), Utf8Detection::Deny)
}

/// Whether decoded `words` have letters beyond ASCII, and none of those is in the script of `locale`.
pub(super) fn is_in_wrong_script(words: &str, locale: &str) -> bool {
    let expected = scripts_of(locale);
    if expected.is_empty() {
        return false;
    }
    let characters: Vec<char> = words.chars().collect();
    let mut has_wrong_letter = false;
    for (index, &letter) in characters.iter().enumerate() {
        let script = Script::for_char(letter);
        if letter.is_ascii() || !letter.is_alphabetic() || [Script::Common, Script::Inherited].contains(&script) {
            continue;
        }
        // A letter of another script in the middle of a Latin word, as in "veиe", is a misread accented letter.
        let mut neighbours = characters.iter().take(index + 2).skip(index.saturating_sub(1));
        let is_misread = script != Script::Latin && neighbours.any(char::is_ascii_alphabetic);
        if expected.contains(&script) && !is_misread {
            return false;
        }
        has_wrong_letter = true;
    }
    has_wrong_letter
}

/// The detector takes its hint as a country's domain. This returns one whose code pages fit the locale's script and
/// language. The locale's own region may not: Serbia's domain stands for Cyrillic, which is wrong for `sr-Latn`.
fn top_level_domain(locale: &str) -> Option<&'static str> {
    let id = locale::maximize(locale);
    Some(match (id.script?.as_str(), id.language.as_str()) {
        ("Latn", "bs" | "cnr" | "cs" | "hr" | "ro" | "sh" | "sk" | "sq" | "sr" | "tk") => "cz",
        ("Latn", "hu" | "pl" | "sl") => "pl",
        ("Latn", "az" | "tr" | "uz") => "tr",
        ("Latn", "et" | "lt" | "lv") => "lt",
        ("Latn", "fo" | "is") => "is",
        ("Latn", "vi") => "vn",
        ("Latn", _) => "fr",
        ("Arab", _) => "sa",
        ("Cyrl", _) => "ru",
        ("Grek", _) => "gr",
        ("Hans", _) => "cn",
        ("Hant", _) => "tw",
        ("Hebr", _) => "il",
        ("Jpan", _) => "jp",
        ("Kore", _) => "kr",
        ("Thai", _) => "th",
        _ => return None,
    })
}

/// Lists the scripts that a locale is written in. The list is empty if they aren't known.
fn scripts_of(locale: &str) -> Vec<Script> {
    let Some(script) = locale::maximize(locale).script else { return Vec::new() };
    match script.as_str() {
        "Hans" | "Hant" => vec![Script::Han],
        "Jpan" => vec![Script::Han, Script::Hiragana, Script::Katakana],
        "Kore" => vec![Script::Han, Script::Hangul],
        code => PropertyParser::<Script>::new().get_strict(code).into_iter().collect(),
    }
}
