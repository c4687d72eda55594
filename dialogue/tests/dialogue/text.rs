//! Which words a text comes to.

use crate::fixture::{Wire::Int, *};
use greenroom_dialogue::*;

const ONE: i32 = 1;
const FEW: i32 = 3;
const OTHER: i32 = 5;
const MASCULINE: i32 = 1;
const FEMININE: i32 = 2;

fn with_text(variants: &[(i32, i32, &str)]) -> Wire {
    let mut snapshot = graph(1, &[]);
    *snapshot.at(&[TEXTS, 0]) = text(0, variants);
    snapshot
}

fn resolve(snapshot: &Wire, params: &Params) -> Option<String> {
    load(snapshot).localization(LocalizationId(0)).unwrap().resolve(params)
}

fn counting(count: i64) -> Params {
    Params::default().plural("n", Plural::Cardinal(count, 0)).clone()
}

#[test]
fn gender_is_the_override_then_the_subjects_then_the_texts_own() {
    let mut snapshot =
        with_text(&[(OTHER, 0, "they"), (OTHER, MASCULINE, "he"), (OTHER, FEMININE, "she"), (OTHER, 3, "it")]);
    *snapshot.at(&[TEXTS, 0, 3]) = Int(MASCULINE);
    for (subject, expected) in [(-1, "he"), (0, "she"), (1, "they")] {
        *snapshot.at(&[TEXTS, 0, 2]) = Int(subject);
        assert_eq!(resolve(&snapshot, &Params::default()).unwrap(), expected);
        assert_eq!(resolve(&snapshot, Params::default().gender(Gender::Neuter)).unwrap(), "it");
    }
}

#[test]
fn variants_fall_back_in_three_passes_and_never_to_the_gender_alone() {
    let all = [(ONE, FEMININE, "exact"), (ONE, 0, "plural"), (OTHER, 0, "any"), (OTHER, FEMININE, "gender")];
    for (skipped, expected) in [Some("exact"), Some("plural"), Some("any"), None].into_iter().enumerate() {
        assert_eq!(resolve(&with_text(&all[skipped..]), counting(1).gender(Gender::Feminine)).as_deref(), expected);
    }
}

#[test]
fn an_empty_cell_hides_no_fallback() {
    let snapshot = with_text(&[(OTHER, 0, "filled"), (OTHER, FEMININE, "")]);
    assert_eq!(resolve(&snapshot, Params::default().gender(Gender::Feminine)).unwrap(), "filled");
}

#[test]
fn an_untranslated_text_is_the_primary_locales_by_that_ones_rules() {
    let mut russian = with_text(&[(FEW, 0, "{n} штуки")]);
    *russian.at(&[1]) = words("ru");
    let english = with_text(&[(ONE, 0, "{n} piece"), (OTHER, 0, "{n} pieces")]);
    let files = [
        ("manifest.json", manifest(&["en", "ru"]).into_bytes()),
        ("en.gsb", english.bytes()),
        ("ru.gsb", russian.bytes()),
    ];
    let database = Manifest::from_files(files).unwrap().database("ru").unwrap();
    let resolve = |count| database.localization(LocalizationId(0)).unwrap().resolve(&counting(count)).unwrap();
    assert_eq!([resolve(1022), resolve(1021), resolve(1)], ["1\u{a0}022 штуки", "1,021 pieces", "1 piece"]);
}

#[test]
fn templates_are_filled_in_one_pass() {
    let mut params = counting(2);
    params.arg("n", Arg::Int(9)).arg("who", Arg::String("{n}".into())).arg("who", Arg::Int(0));
    for (template, expected) in [
        ("{{n}} {{{n}}}", "{n} {2}"),
        ("{who} has {n}", "{n} has 2"),
        ("{N} { n} {n:x} {}", "{N} { n} {n:x} {}"),
        ("{n} and {n and {{", "2 and {n and {{"),
        ("a } b", "a } b"),
    ] {
        assert_eq!(resolve(&with_text(&[(OTHER, 0, template)]), &params).unwrap(), expected);
    }
    let mut snapshot = with_text(&[(OTHER, 0, "{{ {n}")]);
    assert_eq!(resolve(&snapshot, &Params::default()).unwrap(), "{{ {n}");
    *snapshot.at(&[TEXTS, 0, 4]) = Int(0);
    assert_eq!(resolve(&snapshot, &params).unwrap(), "{{ {n}");
}

#[test]
fn all_six_arguments_are_written_for_the_locale() {
    let args = [
        Arg::String("Ada".into()),
        Arg::Int(1000),
        Arg::Decimal(314, 2),
        Arg::Percent(155, 1),
        Arg::Currency(1999, "usd".into()),
        Arg::RawInt(4200),
    ];
    let written = |locale| args.each_ref().map(|arg| Language::new(locale).format(arg).replace('\u{a0}', "_"));
    assert_eq!(written("en_US"), ["Ada", "1,000", "3.14", "15.5%", "$19.99", "4200"]);
    assert_eq!(written("de"), ["Ada", "1.000", "3,14", "15,5_%", "19,99_$", "4200"]);
    assert_eq!(written("x-source")[1..3], ["1,000", "3.14"]);
}

#[test]
fn money_is_scaled_by_iso_4217_and_an_odd_code_is_shown_as_it_is() {
    let written = |code: &str| Language::new("en").format(&Arg::Currency(123_400, code.into())).replace('\u{a0}', " ");
    assert_eq!(["JPY", "KWD", "HUF", "gold"].map(written), ["¥123,400", "KWD 123.400", "HUF 1,234", "1,234.00 gold"]);
}

#[test]
fn plurals_count_decimals_ordinals_and_numbers_of_any_size_and_sign() {
    use {Plural::*, PluralCategory::*};
    for (locale, plural, expected) in [
        ("en", Cardinal(1, 0), One),
        ("en", Cardinal(10, 1), Other),
        ("en", Cardinal(-1, 0), One),
        ("en", Ordinal(23), Few),
        ("en", Ordinal(113), Other),
        ("fr", Cardinal(15, 1), One),
        ("ru_RU", Cardinal(5_000_000_021, 0), One),
        ("ru", Cardinal(i64::MIN, 0), Many),
        ("ru", Cardinal(1, 255), Other),
        ("pt_PT", Cardinal(0, 0), Other),
        ("pt-BR", Cardinal(0, 0), One),
        ("sh", Cardinal(2, 0), Few),
        ("iw_IL", Cardinal(2, 0), Two),
        ("x-source", Cardinal(1, 0), Other),
    ] {
        assert_eq!(Language::new(locale).category(plural), expected, "{locale} {plural:?}");
    }
}

#[test]
fn a_locale_with_no_known_rules_warns_at_load_and_one_with_a_single_form_does_not() {
    for (locale, warnings) in [("x-source", 1), ("gv", 1), ("ja", 0), ("jp_JP", 0), ("tl", 0)] {
        let mut snapshot = graph(1, &[]);
        *snapshot.at(&[1]) = words(locale);
        assert_eq!(load(&snapshot).warnings().len(), warnings, "{locale}");
    }
}
