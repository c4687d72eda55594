//! Plurals and numbers against CLDR's own tables.

use crate::stagehand::data;
use greenroom_dialogue::*;
use std::collections::BTreeMap;

/// Counts the rows that `miss` gives a group for, and prints them.
fn misses(table: &str, miss: impl Fn(&[&str]) -> Option<(String, String)>) -> (usize, Vec<(String, usize)>) {
    let (text, mut groups) = (std::fs::read_to_string(data(table)).unwrap(), BTreeMap::<String, Vec<String>>::new());
    for (group, how) in text.lines().skip(1).filter_map(|row| miss(&row.split('\t').collect::<Vec<_>>())) {
        groups.entry(group).or_default().push(how);
    }
    groups.iter().for_each(|(group, all)| println!("{table}: {group} misses {}, such as {}", all.len(), all[0]));
    (text.lines().count() - 1, groups.into_iter().map(|(group, all)| (group, all.len())).collect())
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn plurals_match_but_for_the_languages_that_the_manual_lists() {
    let (rows, misses) = misses("cldr/cldr-plurals.tsv", |row| {
        let (value, precision) =
            (row[2].replace('.', "").parse().unwrap(), row[2].split_once('.').map_or(0, |it| it.1.len()));
        let plural =
            if row[1] == "ordinal" { Plural::Ordinal(value) } else { Plural::Cardinal(value, precision as u8) };
        let language = Language::new(row[0]);
        assert!(
            language.has_plural_rules() || ["gv", "kw", "lag", "sgs", "shi", "tzm", "und"].contains(&row[0]),
            "{}",
            row[0]
        );
        (language.category(plural).name() != row[3]).then(|| (format!("{} {}", row[0], row[1]), row[2].to_owned()))
    });
    let groups: Vec<&str> = misses.iter().map(|(group, _)| group.as_str()).collect();
    assert_eq!(
        groups,
        [
            "bal ordinal",
            "gv cardinal",
            "kw cardinal",
            "kw ordinal",
            "lag cardinal",
            "sgs cardinal",
            "shi cardinal",
            "tzm cardinal"
        ]
    );
    assert_eq!((rows, misses.iter().map(|(_, count)| count).sum::<usize>()), (14_991, 319));
}

#[test]
#[ignore = "needs GREENROOM_DATA"]
fn numbers_match_but_for_the_cases_that_the_manual_lists() {
    let (rows, misses) = misses("cldr/intl-numbers.tsv", |row| {
        let (value, precision) = (row[2].parse().unwrap(), || row[3].parse().unwrap());
        let (arg, what) = match row[1] {
            "int" => (Arg::Int(value), "int"),
            "decimal" => (Arg::Decimal(value, precision()), "decimal"),
            "percent" => (Arg::Percent(value, precision()), "percent"),
            _ => (Arg::Currency(value, row[3].to_owned()), row[3]),
        };
        let written = Language::new(row[0]).format(&arg);
        (written != row[4]).then(|| (format!("{} {what}", row[0]), format!("{written:?} for {:?}", row[4])))
    });
    let groups: Vec<String> = misses.iter().map(|(group, count)| format!("{group} {count}")).collect();
    let listed = "ar-EG percent 6, bn-BD percent 1, de-CH EUR 3, es-ES INR 3, es-ES JPY 3, fa-IR percent 6, fr-FR JPY 3, \
        pl-PL INR 3, pl-PL JPY 3, pl-PL USD 3, sv-SE INR 3, sv-SE JPY 3";
    assert_eq!((rows, groups.join(", ").as_str()), (714, listed));
}

#[test]
fn plural_rules_go_by_language_and_region_and_never_by_script() {
    use PluralCategory::{Few, One, Other};
    let forms = |name| [0, 1, 2].map(|count| Language::new(name).category(Plural::Cardinal(count, 0)));
    for name in ["sr-Latn", "sr-Latn-RS", "sr-ME", "sr_RS@latin", "bs-Cyrl", "sh"] {
        assert_eq!(forms(name), [Other, One, Few], "{name}");
    }
    for name in ["uz-Cyrl", "uz-AF", "az-Cyrl", "pt-Latn-PT", "pt-AO"] {
        assert_eq!(forms(name), [Other, One, Other], "{name}");
    }
    assert_eq!(forms("pt-Latn-BR"), [One, One, Other]);
    assert_eq!(Language::new("az-Cyrl").category(Plural::Ordinal(3)), Few);
}
