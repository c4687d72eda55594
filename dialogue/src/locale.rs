//! Locales, and the many ways in which people and systems spell their names.

use crate::ids::LocaleId;
use icu_locale::{LanguageIdentifier, Locale as IcuLocale, LocaleExpander, subtags::script};
use serde::{Deserialize, Serialize};

/// A language that the dialogue comes in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Locale {
    /// The locale's stable key.
    pub id: LocaleId,
    /// The locale's code, such as `ru` or `en_US`, which is also its snapshot's file name.
    pub name: String,
    /// The label to show in a language menu.
    #[serde(default)]
    pub localized_name: String,
    /// The SHA-256 of the locale's snapshot, in hex.
    #[serde(default)]
    pub hash: String,
}

/// Whether two names are spellings of one locale, as `pt_BR` and `pt-br` are.
pub(crate) fn same_locale(one: &str, other: &str) -> bool {
    normalize(one).eq_ignore_ascii_case(&normalize(other))
}

/// Parses a locale's name. If the whole of it isn't valid, this tries its language alone, and then gives the unknown
/// locale.
pub(crate) fn parse(name: &str) -> IcuLocale {
    let normalized = normalize(name);
    let language = normalized.split(['-', ' ']).next().unwrap_or_default();
    let mut locale = normalized.parse().or_else(|_| language.parse()).unwrap_or(IcuLocale::UNKNOWN);
    // A POSIX name gives its script as a modifier, as in `sr_RS@latin`.
    if name.ends_with("@latin") {
        locale.id.script = Some(script!("Latn"));
    } else if name.ends_with("@cyrillic") {
        locale.id.script = Some(script!("Cyrl"));
    }
    locale
}

/// Parses a locale's name, and adds the likeliest script and region where it names none.
pub(crate) fn maximize(name: &str) -> LanguageIdentifier {
    let mut id = parse(name).id;
    LocaleExpander::new_common().maximize(&mut id);
    id
}

/// Finds the locale that `name` means: the one with that name, or else another spelling of it, or else the nearest.
pub(crate) fn find<'a>(name: &str, locales: &'a [Locale]) -> Option<&'a Locale> {
    let exact = locales.iter().find(|locale| locale.name == name);
    exact.or_else(|| locales.iter().find(|locale| same_locale(&locale.name, name))).or_else(|| nearest(name, locales))
}

/// Finds a locale with the same language and script as `name`. It prefers one for the same region, then one that names
/// no region, and then the first.
fn nearest<'a>(name: &str, locales: &'a [Locale]) -> Option<&'a Locale> {
    let wanted = maximize(name);
    if wanted.language.is_unknown() {
        return None;
    }
    let is_same_language = |locale: &&Locale| {
        let candidate = maximize(&locale.name);
        candidate.language == wanted.language && candidate.script == wanted.script
    };
    locales.iter().filter(is_same_language).min_by_key(|locale| {
        let is_for_another_region = maximize(&locale.name).region != wanted.region;
        let names_a_region = parse(&locale.name).id.region.is_some();
        (is_for_another_region, names_a_region)
    })
}

/// A locale's name becomes a file's name, so it must not lead out of its folder on any system.
pub(crate) fn check_locale_name(name: &str) -> Result<(), String> {
    let is_unsafe = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    if name.is_empty() || name.contains("..") || name.contains(is_unsafe) {
        return Err(format!("the locale name `{name}` can't be a file's name: use a code such as `en` or `pt-BR`"));
    }
    Ok(())
}

/// Replaces `_` with `-`, and drops the code page and the modifier of a name such as `de_DE.UTF-8@euro`.
fn normalize(name: &str) -> String {
    name.split(['.', '@']).next().unwrap_or_default().replace('_', "-")
}
