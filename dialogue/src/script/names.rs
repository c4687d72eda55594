//! What sources declare. A declaration in any file holds for all of them.

use super::entry::{Entry, Form, Head, Literal, Place};
use super::{Report, ids};
use crate::database::reserved;
use crate::error::suggest;
use crate::{Gender, Locale, LocaleId, Placeholder};
use crate::{locale_name::same_locale, manifest::check_locale_name};
use std::collections::BTreeMap;

/// Who says the choices.
pub(super) const PLAYER: &str = "player";

pub(super) struct Names {
    /// Positions among the entries.
    declared: BTreeMap<(Head, String), usize>,
    pub values: BTreeMap<String, (Placeholder, Place)>,
    /// For each property, a value of its type.
    pub properties: BTreeMap<String, Literal>,
}

impl Names {
    /// Declares the player too, if no source does.
    pub fn gather(entries: &mut Vec<Entry>, report: &mut Report) -> Self {
        let speaks = entries.iter().find(|it| it.head.is_spoken() && it.name == PLAYER).map(|it| it.place);
        if let Some(place) = speaks.filter(|_| !entries.iter().any(|it| it.head == Head::Actor && it.name == PLAYER)) {
            let mut player = Entry { head: Head::Actor, place, name: PLAYER.to_owned(), ..Entry::default() };
            player.speech.insert(Form::default(), ("You".to_owned(), place));
            player.details.settings.insert("gender", ("dynamic".to_owned(), place));
            entries.push(player);
        }
        let mut names = Self { declared: BTreeMap::new(), values: BTreeMap::new(), properties: BTreeMap::new() };
        for (at, entry) in entries.iter().enumerate() {
            names.add_properties(entry, report);
            check_actor(entry, report);
            let name = match entry.head {
                _ if entry.name.is_empty() || entry.head > Head::Conversation => continue,
                Head::Value => match Placeholder::parse(&entry.name) {
                    Ok(value) => names.values.entry(value.name.clone()).or_insert((value, entry.place)).0.name.clone(),
                    Err(complaint) => {
                        report.add(entry.place, complaint);
                        continue;
                    }
                },
                _ => entry.name.clone(),
            };
            if let Some(first) = names.declared.insert((entry.head, name.clone()), at) {
                report
                    .add(entry.place, format!("`{name}` is already defined at {}", report.spell(entries[first].place)));
            }
        }
        names
    }

    /// The position of an actor's entry.
    pub fn actor(&self, name: &str) -> Option<usize> {
        self.declared.get(&(Head::Actor, name.to_owned())).copied()
    }

    pub fn checked_actor(&self, name: &str, place: Place, report: &mut Report) -> Option<usize> {
        self.actor(name).or_else(|| {
            let known = self.declared.keys().filter(|(head, _)| *head == Head::Actor).map(|(_, name)| name);
            report.advise(
                place,
                format!("unknown actor `{name}`"),
                format!("{} To add one, write `actor {name}`", sentence(report.suggest(name, known))),
            );
            None
        })
    }

    /// In the order of their declarations, or else just English.
    pub fn locales(&self, entries: &[Entry], report: &mut Report) -> Vec<Locale> {
        let locale = |name: &str, label: &str| Locale {
            id: LocaleId(ids::of(name)),
            name: name.to_owned(),
            localized_name: label.to_owned(),
            hash: String::new(),
        };
        let (mut locales, mut first): (Vec<Locale>, _) = (Vec::new(), None);
        for entry in entries.iter().filter(|it| it.head == Head::Locale && !it.name.is_empty()) {
            // Otherwise the names of the files would decide which is the primary one.
            if first.get_or_insert(entry.place).file != entry.place.file {
                let other = first.map(|place| report.spell(place)).unwrap_or_default();
                report.add(entry.place, format!("locales are all declared in one file, and there is one at {other}"));
            }
            check_locale_name(&entry.name).unwrap_or_else(|complaint| report.add(entry.place, complaint));
            if let Some(twin) = locales.iter().find(|it| it.name != entry.name && same_locale(&it.name, &entry.name)) {
                report.add(entry.place, format!("`{}` is the same locale as `{}`", entry.name, twin.name));
            }
            locales.push(Locale { id: LocaleId(entry.id), ..locale(&entry.name, entry.words()) });
        }
        if locales.is_empty() { vec![locale("en", "English")] } else { locales }
    }

    fn add_properties(&mut self, entry: &Entry, report: &mut Report) {
        for ((name, value), place) in &entry.details.properties {
            let first = self.properties.entry(name.clone()).or_insert_with(|| value.clone());
            if reserved::ALL.contains(&name.as_str()) {
                report.add(*place, format!("the property name `{name}` is reserved"));
            } else if first.kind() != value.kind() {
                report.add(
                    *place,
                    format!("`{name}` is {} here, and {} where it first stands", value.kind(), first.kind()),
                );
            } else if let Literal::Decimal(_) = value {
                *first = value.clone();
            }
        }
    }
}

/// Advice as the first of two sentences.
pub(super) fn sentence(advice: String) -> String {
    if advice.ends_with(['?', '.']) { advice } else { advice + "." }
}

fn check_actor(entry: &Entry, report: &mut Report) {
    let settings = &entry.details.settings;
    if let Some((gender, place)) =
        settings.get("gender").filter(|(it, _)| it != "dynamic" && Gender::from_name(it).is_none())
    {
        let known = Gender::ALL.map(Gender::name).into_iter().chain(["dynamic"]);
        report.advise(*place, format!("unknown gender `{gender}`"), suggest(gender, known));
    }
    let is_color = |text: &str| {
        text.strip_prefix('#').is_some_and(|it| it.len() == 6 && it.bytes().all(|c| c.is_ascii_hexdigit()))
    };
    if let Some((color, place)) = settings.get("color").filter(|(it, _)| !is_color(it)) {
        report.add(*place, format!("`{color}` is no colour: write it as #rrggbb"));
    }
}
