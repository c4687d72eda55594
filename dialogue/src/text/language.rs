//! One locale's plural rules and number formats, from ICU4X.

use super::money;
use super::params::{Arg, Plural, PluralCategory};
use fixed_decimal::Decimal;
use icu_decimal::DecimalFormatter;
use icu_experimental::dimension::percent::formatter::PercentFormatter;
use icu_locale::{Locale, subtags};
use icu_plurals::PluralRules;
use std::fmt::{self, Write};

/// Language codes that were replaced, each with its successor. `jp` is the country's code, but is often used for
/// the language.
const RENAMED: [(&str, &str); 8] =
    [("in", "id"), ("iw", "he"), ("ji", "yi"), ("jp", "ja"), ("jw", "jv"), ("mo", "ro"), ("sh", "sr"), ("tl", "fil")];

/// ICU4X ships no rules for the languages on the right. CLDR gives them the same cardinal rules as the one on the left.
const SAME_CARDINAL_RULES: [(&str, &str); 6] = [
    (
        "af",
        "an asa bal bem bez ce cgg dv fur gsw haw jgo jmc kaj kcg kkj kl ksb lg mas mgo nah nd nnh nr ny nyn os pap rof \
         rwk saq sdh seh sn ss ssy teo tig ts ve vo vun wae xog",
    ),
    ("ar", "ars"),
    ("de", "io yi"),
    ("hy", "ff kab"),
    ("pa", "guw ln mg wa"),
    ("sat", "iu naq se sma smi smj smn sms"),
];

/// Languages with just one form. ICU4X answers for them as it does for a language that it has never heard of.
const ONE_FORM: &str =
    "bm bo dz hnj id ig ii ja jbo jv kde kea km ko lkt lo ms my nqo osa sah ses sg su th to tpi vi wo yo yue zh";

/// How a locale counts and writes numbers.
pub struct Language {
    locale: Locale,
    cardinal: PluralRules,
    ordinal: PluralRules,
    decimal: DecimalFormatter,
    percent: PercentFormatter<DecimalFormatter>,
}

impl Language {
    /// Finds the language of a locale name, such as `ru`, `pt-BR` or `en_US`. An unknown one, such as `x-source`, has
    /// only the form `Other`, and writes 1,234.5.
    pub fn new(name: &str) -> Self {
        const BUILT_IN: &str = "ICU4X's built-in data falls back to the root locale";
        let language = |code: &str| code.parse::<subtags::Language>().expect("the tables hold only valid codes");
        let mut locale = crate::locale::parse(name);
        if let Some((_, successor)) = RENAMED.iter().find(|(old, _)| *old == locale.id.language.as_str()) {
            locale.id.language = language(successor);
        }
        // Plural rules never depend on the script, but ICU4X finds none for a language in a script that isn't its usual
        // one, or in a region that implies such a script, as `sr-ME` does. Only Portuguese has rules by region.
        let mut plural_locale = Locale::from(locale.id.language);
        if is_among(&locale, "pt") {
            plural_locale.id.region = locale.id.region;
        }
        let cardinal_locale = match SAME_CARDINAL_RULES.iter().find(|(_, others)| is_among(&locale, others)) {
            Some((code, _)) => Locale::from(language(code)),
            None => plural_locale.clone(),
        };
        Self {
            cardinal: PluralRules::try_new_cardinal((&cardinal_locale).into()).expect(BUILT_IN),
            ordinal: PluralRules::try_new_ordinal((&plural_locale).into()).expect(BUILT_IN),
            decimal: DecimalFormatter::try_new((&locale).into(), Default::default()).expect(BUILT_IN),
            percent: PercentFormatter::try_new((&locale).into(), Default::default()).expect(BUILT_IN),
            locale,
        }
    }

    /// Whether the language's plural rules are known.
    pub fn has_plural_rules(&self) -> bool {
        self.cardinal.categories().count() > 1 || is_among(&self.locale, ONE_FORM)
    }

    /// Returns the plural form that a number takes. The number's sign doesn't count.
    pub fn category(&self, plural: Plural) -> PluralCategory {
        from_icu(match plural {
            Plural::Cardinal(value, precision) => self.cardinal.category_for(&scaled(value, precision)),
            Plural::Ordinal(value) => self.ordinal.category_for(value),
        })
    }

    /// Formats a value as this locale writes it.
    pub fn format(&self, arg: &Arg) -> String {
        let mut text = String::new();
        self.write(arg, &mut text);
        text
    }

    /// Lists the plural forms that the language has, for ordinal numbers or for cardinal ones.
    pub(crate) fn categories(&self, is_ordinal: bool) -> impl Iterator<Item = PluralCategory> {
        let rules = if is_ordinal { &self.ordinal } else { &self.cardinal };
        rules.categories().map(from_icu)
    }

    /// Like [`format`](Self::format), but appends to `out`.
    pub(crate) fn write(&self, arg: &Arg, out: &mut String) {
        // Writing to a string can't fail.
        let _ = match *arg {
            Arg::String(ref text) => out.write_str(text),
            Arg::RawInt(value) => write!(out, "{value}"),
            Arg::Int(value) => write!(out, "{}", self.decimal.format(&value.into())),
            Arg::Decimal(value, precision) => write!(out, "{}", self.decimal.format(&scaled(value, precision))),
            Arg::Percent(value, precision) => write!(out, "{}", self.percent.format(&scaled(value, precision))),
            Arg::Currency(value, ref code) => {
                let amount = scaled(value, money::minor_digits(code));
                match money::formatter(&self.locale, code) {
                    Some(currency) => write!(out, "{}", currency.format_fixed_decimal(&amount)),
                    None => write!(out, "{}\u{a0}{code}", self.decimal.format(&amount)),
                }
            }
        };
    }
}

/// Whether a locale's language is one of the `codes`, which are separated by spaces.
fn is_among(locale: &Locale, codes: &str) -> bool {
    codes.split(' ').any(|code| code == locale.id.language.as_str())
}

/// Makes the number whose digits are `value`, with exactly `precision` of them as decimals.
fn scaled(value: i64, precision: u8) -> Decimal {
    let mut number = Decimal::from(value);
    number.multiply_pow10(-i16::from(precision));
    number.trim_start();
    number.pad_end(-i16::from(precision));
    number
}

fn from_icu(category: icu_plurals::PluralCategory) -> PluralCategory {
    match category {
        icu_plurals::PluralCategory::Zero => PluralCategory::Zero,
        icu_plurals::PluralCategory::One => PluralCategory::One,
        icu_plurals::PluralCategory::Two => PluralCategory::Two,
        icu_plurals::PluralCategory::Few => PluralCategory::Few,
        icu_plurals::PluralCategory::Many => PluralCategory::Many,
        icu_plurals::PluralCategory::Other => PluralCategory::Other,
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Language").field(&self.locale).finish()
    }
}
