//! The texts of a script: what translators are given, and what becomes a snapshot's localizations.

use super::Report;
use super::entry::{Entry, Form, Head, Place, Spot};
use super::names::{Names, sentence};
use crate::error::excerpt;
use crate::text::{Piece, pieces};
use crate::{Format, Gender, Language, Placeholder, PluralCategory};
use std::collections::BTreeMap;

pub(crate) struct Wording {
    /// Its position among the entries.
    pub entry: usize,
    pub is_label: bool,
    pub forms: BTreeMap<Form, String>,
    /// With the one that picks the plural form first.
    pub values: Vec<Placeholder>,
    /// The entry of the actor whose gender governs it.
    pub subject: Option<usize>,
}

impl Wording {
    pub fn id(&self, entries: &[Entry]) -> i32 {
        entries[self.entry].id * 2 + i32::from(self.is_label)
    }

    /// What a sheet knows it by. The word keeps a spreadsheet from taking it for a number.
    pub fn key(&self, entries: &[Entry]) -> String {
        format!("{}-{}", if self.is_label { "label" } else { "line" }, entries[self.entry].id)
    }

    pub fn count(&self) -> Option<&Placeholder> {
        self.values.first().filter(|it| it.is_count())
    }
}

pub(super) fn gather(entries: &[Entry], names: &Names, report: &mut Report) -> Vec<Wording> {
    let mut wordings = Vec::new();
    for (at, entry) in entries.iter().enumerate().filter(|(_, it)| it.head != Head::Locale && !it.name.is_empty()) {
        let own = match entry.head {
            Head::Actor => Some(at),
            head if head.is_spoken() => names.checked_actor(&entry.name, entry.place, report),
            _ => None,
        };
        let about = entry.details.settings.get("about");
        let subject = about.map_or(own, |(name, place)| names.checked_actor(name, *place, report));
        for (forms, is_label) in
            [(&entry.label, true), (&entry.speech, false)].into_iter().filter(|(it, _)| !it.is_empty())
        {
            if !forms.contains_key(&Form::default()) {
                report.add(entry.place, "there are forms below for words that this line doesn't have");
            }
            let values = values(entry, forms, names, report);
            let forms = forms.iter().map(|(form, (words, _))| (*form, words.clone())).collect();
            wordings.push(Wording { entry: at, is_label, forms, values, subject });
        }
    }
    wordings
}

/// Finds forms that would never be shown, or would always be.
pub(super) fn doubt(entries: &[Entry], wordings: &[Wording], locale: &str, report: &mut Report) {
    let language = Language::new(locale);
    for wording in wordings {
        let (entry, is_ordinal) =
            (&entries[wording.entry], wording.count().is_some_and(|it| it.format == Format::Ordinal));
        let is_fixed = wording.subject.is_none_or(|it| entries[it].setting("gender") != Some("dynamic"));
        for (form, (_, place)) in if wording.is_label { &entry.label } else { &entry.speech } {
            if language.categories(is_ordinal).all(|it| it != form.plural) {
                report.advise(
                    *place,
                    format!("idle form: no number takes `{}` in `{locale}`", form.plural.name()),
                    "for one number, use an `if`",
                );
            } else if form.gender != Gender::Other && is_fixed && entry.setting("about").is_none() {
                let help = "add `| about player`, or whoever it is about";
                report.advise(
                    *place,
                    format!("idle form: `{}` goes by the speaker, whose gender never changes", form.gender.name()),
                    help,
                );
            }
        }
    }
}

fn values(entry: &Entry, forms: &BTreeMap<Form, Spot>, names: &Names, report: &mut Report) -> Vec<Placeholder> {
    let mut values: Vec<Placeholder> = Vec::new();
    let mut add = |name: &str, place: Place, report: &mut Report| match names.values.get(name) {
        Some((value, _)) if !values.contains(value) => values.push(value.clone()),
        Some(_) => {}
        None => {
            let help = format!(
                "{} To declare it, write `value {name}: text`",
                sentence(report.suggest(name, names.values.keys()))
            );
            report.advise(place, format!("unknown placeholder `{{{name}}}`"), help);
        }
    };
    if let Some((name, place)) = entry.details.settings.get("count") {
        add(name, *place, report);
        if names.values.get(name).is_some_and(|(it, _)| !it.is_count()) {
            report.add(*place, format!("`{name}` isn't declared as a `count` or an `ordinal`"));
        }
    }
    // The plain form comes last in the map, and first in the source.
    for (words, place) in forms.values().rev() {
        for piece in pieces(words) {
            match piece {
                Piece::Name(name) => add(name, *place, report),
                Piece::Unclosed(rest) => {
                    report.advise(*place, format!("`{}` is never closed", excerpt(rest)), "for a brace, write `{{`")
                }
                Piece::Text(_) => {}
            }
        }
    }
    values.sort_by_key(|it| !it.is_count());
    let plural = forms.iter().find(|(form, _)| form.plural != PluralCategory::Other);
    if let Some((form, (_, place))) = plural.filter(|_| !values.iter().any(Placeholder::is_count)) {
        let help = "use a placeholder that is declared as `value NAME: count`, or name one with `| count NAME`";
        report.advise(*place, format!("there is no number to pick the form `{form}` by"), help);
    }
    values
}
