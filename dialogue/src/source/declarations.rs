//! The locales, actors, values and properties that sources declare. A declaration in any file holds for all of them.

use super::entry::{Entry, EntryKind, Literal, Property};
use super::form::Form;
use super::ids;
use super::place::{Located, Place};
use super::report::Report;
use crate::ids::LocaleId;
use crate::locale::{Locale, check_locale_name, same_locale};
use crate::text::{Gender, Placeholder};
use crate::wire::reserved;
use greenroom_diagnostics::suggest;
use std::collections::BTreeMap;

/// The name of the actor who says the choices.
pub(super) const PLAYER: &str = "player";

#[derive(Default)]
pub(crate) struct Declarations {
    /// The index of the entry that declares each name. Each kind of entry has names of its own.
    entries: BTreeMap<(EntryKind, String), usize>,
    /// The placeholders that `value` lines declare, by name.
    pub values: BTreeMap<String, Located<Placeholder>>,
    /// A sample value of each property, which gives its type. Properties are declared by being used.
    pub properties: BTreeMap<String, Literal>,
}

impl Declarations {
    /// Collects and checks the declarations. This adds an entry for the player, if that is needed.
    pub(super) fn gather(entries: &mut Vec<Entry>, report: &mut Report) -> Self {
        declare_player(entries);
        let mut declarations = Self::default();
        for (index, entry) in entries.iter().enumerate() {
            declarations.add_properties(entry, report);
            check_actor_settings(entry, report);
            let declares_a_name = entry.kind.is_declaration() || entry.kind == EntryKind::Conversation;
            if !declares_a_name || entry.name.is_empty() {
                continue;
            }
            let name = match entry.kind {
                EntryKind::Value => declarations.add_value(entry, report),
                _ => Some(entry.name.clone()),
            };
            if let Some(name) = name
                && let Some(earlier) = declarations.entries.insert((entry.kind, name.clone()), index)
            {
                let earlier = report.files.file_and_line(entries[earlier].place);
                report.add(entry.place, format!("`{name}` is already defined at {earlier}"));
            }
        }
        declarations
    }

    /// Returns the index of the entry that declares an actor.
    pub fn actor(&self, name: &str) -> Option<usize> {
        self.entries.get(&(EntryKind::Actor, name.to_owned())).copied()
    }

    /// Like [`actor`](Self::actor), but reports a name that isn't declared.
    pub(super) fn require_actor(&self, name: &str, place: Place, report: &mut Report) -> Option<usize> {
        let actor = self.actor(name);
        if actor.is_none() {
            let known = self.entries.keys().filter(|(kind, _)| *kind == EntryKind::Actor).map(|(_, name)| name);
            let help = format!("{} To add one, write `actor {name}`", report.suggest(name, known));
            report.add_with_help(place, format!("unknown actor `{name}`"), help);
        }
        actor
    }

    /// Parses a `value` line, and returns the name that it declares.
    fn add_value(&mut self, entry: &Entry, report: &mut Report) -> Option<String> {
        match Placeholder::parse(&entry.name) {
            Ok(placeholder) => {
                let name = placeholder.name.clone();
                self.values.entry(name.clone()).or_insert(Located::new(placeholder, entry.place));
                Some(name)
            }
            Err(message) => {
                report.add(entry.place, message);
                None
            }
        }
    }

    fn add_properties(&mut self, entry: &Entry, report: &mut Report) {
        for property in &entry.details.properties {
            let Property { name, value } = &property.value;
            let sample = self.properties.entry(name.clone()).or_insert_with(|| value.clone());
            if reserved::ALL.contains(&name.as_str()) {
                report.add(property.place, format!("the property name `{name}` is reserved"));
            } else if sample.type_name() != value.type_name() {
                let message =
                    format!("`{name}` is {} here, and {} where it first stands", value.type_name(), sample.type_name());
                report.add(property.place, message);
            } else if let Literal::Decimal(_) = value {
                // One decimal makes the property a decimal everywhere.
                *sample = value.clone();
            }
        }
    }
}

/// Lists the locales in the order of their declarations. Sources that declare none are in English.
pub(super) fn locales(entries: &[Entry], report: &mut Report) -> Vec<Locale> {
    let mut locales: Vec<Locale> = Vec::new();
    let mut first_place = None;
    for entry in entries.iter().filter(|entry| entry.kind == EntryKind::Locale && !entry.name.is_empty()) {
        let name = &entry.name;
        // With declarations in several files, the files' names would decide which locale is the primary one.
        let first_place = *first_place.get_or_insert(entry.place);
        if first_place.file != entry.place.file {
            let other = report.files.file_and_line(first_place);
            report.add(entry.place, format!("locales are all declared in one file, and there is one at {other}"));
        }
        if let Err(message) = check_locale_name(name) {
            report.add(entry.place, message);
        }
        if let Some(other) = locales.iter().find(|other| other.name != *name && same_locale(&other.name, name)) {
            report.add(entry.place, format!("`{name}` is the same locale as `{}`", other.name));
        }
        locales.push(new_locale(entry.id, name, entry.plain_words()));
    }
    if locales.is_empty() {
        locales.push(new_locale(ids::implied_locale_id("en"), "en", "English"));
    }
    locales
}

/// The hash stays empty until the locale's snapshot is compiled.
fn new_locale(id: i32, name: &str, label: &str) -> Locale {
    Locale { id: LocaleId(id), name: name.to_owned(), localized_name: label.to_owned(), hash: String::new() }
}

/// Adds an entry for the player, if the player speaks and no source declares that actor.
fn declare_player(entries: &mut Vec<Entry>) {
    let Some(first_line) = entries.iter().find(|entry| entry.kind.is_spoken() && entry.name == PLAYER) else { return };
    if entries.iter().any(|entry| entry.kind == EntryKind::Actor && entry.name == PLAYER) {
        return;
    }
    let place = first_line.place;
    let mut player = Entry { kind: EntryKind::Actor, place, name: PLAYER.to_owned(), ..Entry::default() };
    player.speech.insert(Form::default(), Located::new("You".to_owned(), place));
    player.details.settings.insert("gender", Located::new("dynamic".to_owned(), place));
    entries.push(player);
}

fn check_actor_settings(entry: &Entry, report: &mut Report) {
    if let Some(Located { value: gender, place }) = entry.details.settings.get("gender")
        && !entry.has_dynamic_gender()
        && Gender::from_name(gender).is_none()
    {
        let known = Gender::ALL.map(Gender::name).into_iter().chain(["dynamic"]);
        let place = report.files.place_of_name(*place, gender);
        report.add_with_help(place, format!("unknown gender `{gender}`"), suggest(gender, known));
    }
    if let Some(Located { value: color, place }) = entry.details.settings.get("color")
        && !is_color(color)
    {
        report.add(*place, format!("`{color}` is no colour: write it as #rrggbb"));
    }
}

fn is_color(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|c| c.is_ascii_hexdigit()))
}
