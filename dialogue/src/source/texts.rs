//! The translatable texts of the sources. Each has rows in a translator's sheet, and is a localization in a snapshot.

use super::declarations::Declarations;
use super::entry::{Entry, EntryKind, Variants};
use super::form::Form;
use super::place::Place;
use super::report::Report;
use crate::text::{Format, Gender, Language, Piece, Placeholder, PluralCategory, UNCLOSED_BRACE_HELP, pieces};
use greenroom_diagnostics::excerpt;
use std::collections::BTreeMap;

/// A line, a choice's label, an actor's name or a declared text, as the sources give it in the primary locale.
pub(crate) struct TextDef {
    /// The index of the entry that the text belongs to.
    pub entry: usize,
    /// Whether this is the entry's label, and not its speech.
    pub is_label: bool,
    pub variants: BTreeMap<Form, String>,
    /// The placeholder that picks the plural form comes first.
    pub placeholders: Vec<Placeholder>,
    /// The entry of the actor whose gender governs the text.
    pub subject: Option<usize>,
}

impl TextDef {
    /// The text's id in a snapshot.
    pub fn id(&self, entries: &[Entry]) -> i32 {
        entries[self.entry].id * 2 + i32::from(self.is_label)
    }

    /// The text's id in a sheet. It begins with a word, so that a spreadsheet doesn't take it for a number.
    pub fn sheet_key(&self, entries: &[Entry]) -> String {
        format!("{}-{}", if self.is_label { "label" } else { "line" }, entries[self.entry].id)
    }

    /// The placeholder that picks the plural form.
    pub fn count(&self) -> Option<&Placeholder> {
        self.placeholders.first().filter(|placeholder| placeholder.is_count())
    }

    /// The words that a translation of `form` is made from: those of the same form, or else of a plainer one.
    pub fn original(&self, form: Form) -> &str {
        let without_gender = Form { gender: Gender::Other, ..form };
        let without_plural = Form { plural: PluralCategory::Other, ..form };
        let fallbacks = [form, without_gender, without_plural, Form::default()];
        fallbacks.iter().find_map(|form| self.variants.get(form)).map_or("", String::as_str)
    }
}

/// Collects the texts, and checks the actors and the placeholders that they name.
pub(super) fn gather(entries: &[Entry], declarations: &Declarations, report: &mut Report) -> Vec<TextDef> {
    let mut texts = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        if entry.kind == EntryKind::Locale || entry.name.is_empty() {
            continue;
        }
        let own_actor = match entry.kind {
            EntryKind::Actor => Some(index),
            kind if kind.is_spoken() => declarations.require_actor(&entry.name, entry.place, report),
            _ => None,
        };
        let subject = match entry.details.settings.get("about") {
            Some(about) => {
                let place = report.files.place_of_name(about.place, &about.value);
                declarations.require_actor(&about.value, place, report)
            }
            None => own_actor,
        };
        for (variants, is_label) in [(&entry.label, true), (&entry.speech, false)] {
            if variants.is_empty() {
                continue;
            }
            if !variants.contains_key(&Form::default()) {
                report.add(entry.place, "there are forms below for words that this line doesn't have");
            }
            let placeholders = placeholders(entry, variants, declarations, report);
            let variants = variants.iter().map(|(form, words)| (*form, words.value.clone())).collect();
            texts.push(TextDef { entry: index, is_label, variants, placeholders, subject });
        }
    }
    texts
}

/// Reports forms that would never be shown, or would always be.
pub(super) fn lint(entries: &[Entry], texts: &[TextDef], locale: &str, report: &mut Report) {
    let language = Language::new(locale);
    for text in texts {
        let entry = &entries[text.entry];
        let is_ordinal = text.count().is_some_and(|count| count.format == Format::Ordinal);
        let has_fixed_gender = text.subject.is_none_or(|actor| !entries[actor].has_dynamic_gender());
        let variants = if text.is_label { &entry.label } else { &entry.speech };
        for (form, words) in variants {
            if language.categories(is_ordinal).all(|category| category != form.plural) {
                let message = format!("idle form: no number takes `{}` in `{locale}`", form.plural.name());
                report.add_with_help(words.place, message, "for one number, use an `if`");
            } else if form.gender != Gender::Other && has_fixed_gender && entry.setting("about").is_none() {
                let gender = form.gender.name();
                let message = format!("idle form: `{gender}` goes by the speaker, whose gender never changes");
                report.add_with_help(words.place, message, "add `| about player`, or whoever it is about");
            }
        }
    }
}

/// Lists the placeholders that a text uses, with the one that picks the plural form first.
fn placeholders(
    entry: &Entry,
    variants: &Variants,
    declarations: &Declarations,
    report: &mut Report,
) -> Vec<Placeholder> {
    let mut used: Vec<Placeholder> = Vec::new();
    let mut add = |name: &str, place: Place, report: &mut Report| {
        let Some(declared) = declarations.values.get(name) else {
            let suggestion = report.suggest(name, declarations.values.keys());
            let help = format!("{suggestion} To declare it, write `value {name}: text`");
            let place = report.files.place_of_name(place, name);
            report.add_with_help(place, format!("unknown placeholder `{{{name}}}`"), help);
            return;
        };
        if !used.contains(&declared.value) {
            used.push(declared.value.clone());
        }
    };
    if let Some(count) = entry.details.settings.get("count") {
        let name = &count.value;
        add(name, count.place, report);
        if declarations.values.get(name).is_some_and(|declared| !declared.value.is_count()) {
            report.add(count.place, format!("`{name}` isn't declared as a `count` or an `ordinal`"));
        }
    }
    // The plain form comes last in the map, and first in the source.
    for words in variants.values().rev() {
        for piece in pieces(&words.value) {
            match piece {
                Piece::Placeholder(name) => add(name, words.place, report),
                Piece::Unclosed(rest) => {
                    let message = format!("`{}` is never closed", excerpt(rest));
                    report.add_with_help(words.place, message, UNCLOSED_BRACE_HELP);
                }
                Piece::Text(_) => {}
            }
        }
    }
    used.sort_by_key(|placeholder| !placeholder.is_count());

    if let Some((form, words)) = variants.iter().find(|(form, _)| form.plural != PluralCategory::Other)
        && !used.iter().any(Placeholder::is_count)
    {
        let help = "use a placeholder that is declared as `value NAME: count`, or name one with `| count NAME`";
        report.add_with_help(words.place, format!("there is no number to pick the form `{form}` by"), help);
    }
    used
}
