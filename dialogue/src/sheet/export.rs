//! Writing a sheet for a translator, or bringing one up to date.

use super::import::original;
use super::table::{Row, Table};
use super::{CONTEXT, FORM, ID, WAS};
use crate::files::Kind;
use crate::locale_name::same_locale;
use crate::script::{Form, Head, Wording};
use crate::{Error, Files, Format, Gender, Language, PluralCategory, Result, Script};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

impl Script {
    /// The sheet for a locale, with a row for each form that it needs of each text. If the files have one, this is that one
    /// brought up to date, with all its translations, columns and rows. Otherwise it is `LOCALE.csv` in `folder`.
    ///
    /// # Errors
    /// When the locale isn't declared, is the primary one, or is spread over several sheets.
    pub fn sheet(&self, locale: &str, folder: impl AsRef<Path>) -> Result<Files> {
        let (primary, others) = (&self.locales[0].name, self.locales[1..].iter().map(|it| &it.name));
        let Some(locale) = others.clone().find(|it| same_locale(it, locale)) else {
            let help = format!(
                "a source declares each as `locale {locale}: LABEL`, after `locale {primary}`, which they are written in"
            );
            return Err(Error::Unknown { what: "locale to translate into", name: locale.to_owned(), help });
        };
        let tables =
            self.files.of(Kind::Sheet).filter_map(|(name, bytes)| Table::read(name, bytes, &self.locales[1..]).ok()?);
        let mut tables = tables.filter(|table| table.locale_column(locale).is_some());
        let mut old = match (tables.next(), tables.next()) {
            (Some(one), Some(other)) => {
                return Err(Error::Invalid(format!(
                    "`{locale}` is in both {} and {}: join them first",
                    one.file, other.file
                )));
            }
            (Some(table), None) => table,
            (None, _) => {
                let file = folder.as_ref().join(format!("{locale}.csv")).display().to_string();
                if self.files.iter().any(|(name, _)| name.eq_ignore_ascii_case(&file)) {
                    return Err(Error::Invalid(format!("{file} has no `{locale}` column, and would be overwritten")));
                }
                Table { file, delimiter: b',', ..Table::default() }
            }
        };
        let present: Vec<&str> =
            others.filter(|it| *it == locale || old.locale_column(it).is_some()).map(String::as_str).collect();
        let marks = present.iter().map(|it| if present.len() > 1 { format!("{WAS} {it}") } else { WAS.to_owned() });
        for name in [ID, FORM, CONTEXT].map(String::from).into_iter().chain(marks) {
            old.header.cells.extend(old.column(&name).is_none().then_some(name));
        }
        for name in [primary, locale] {
            old.header.cells.extend(old.locale_column(name).is_none().then(|| name.clone()));
        }
        let rows = self.rows(&old, &Language::new(locale), &present);
        let table = Table { rows, ..old };
        Ok([(table.file.clone(), table.write())].into_iter().collect())
    }

    /// In the order of the sources, and then the old rows whose lines are gone.
    fn rows(&self, old: &Table, language: &Language, locales: &[&str]) -> Vec<Row> {
        let [id, form, context] = [ID, FORM, CONTEXT].map(|it| old.column(it));
        let marks = locales.iter().map(|it| old.was_column(it));
        let ours: Vec<_> =
            [id, form, context, old.locale_column(&self.locales[0].name)].into_iter().chain(marks).collect();
        let is_filled =
            |row: &Row| row.cells.iter().enumerate().any(|(at, it)| !it.is_empty() && !ours.contains(&Some(at)));
        let mut kept = BTreeMap::<String, BTreeMap<Form, Vec<&Row>>>::new();
        for row in old.rows.iter().filter(|row| is_filled(row)) {
            let forms = kept.entry(row.get(id).to_lowercase()).or_default();
            forms.entry(Form::parse(row.get(form)).unwrap_or_default()).or_default().push(row);
        }
        let (mut rows, blank) = (Vec::new(), Row::default());
        for wording in &self.wordings {
            let key = wording.key(&self.entries);
            let mut filled = kept.remove(&key).unwrap_or_default();
            self.forms(wording, language)
                .into_iter()
                .for_each(|it| _ = filled.entry(it).or_insert_with(|| vec![&blank]));
            let is_alone = filled.len() == 1;
            for (it, before) in filled.into_iter().flat_map(|(it, rows)| rows.into_iter().map(move |row| (it, row))) {
                let mut row = before.clone();
                row.cells.resize(old.header.cells.len(), String::new());
                let cells = [
                    key.clone(),
                    if is_alone && it == Form::default() { String::new() } else { it.to_string() },
                    self.context(wording),
                    original(wording, it).to_owned(),
                ];
                let marks = locales.iter().map(|locale| {
                    let is_translated = !before.get(old.locale_column(locale)).is_empty();
                    self.outdated(old, before, wording, it, locale)
                        .filter(|_| is_translated)
                        .unwrap_or_default()
                        .to_owned()
                });
                ours.iter()
                    .flatten()
                    .copied()
                    .zip(cells.into_iter().chain(marks))
                    .for_each(|(column, cell)| row.cells[column] = cell);
                rows.push(row);
            }
        }
        rows.extend(kept.into_values().flat_map(BTreeMap::into_values).flatten().cloned());
        rows
    }

    /// A translator can add rows for more.
    fn forms(&self, wording: &Wording, language: &Language) -> BTreeSet<Form> {
        let counted = wording.count().into_iter().flat_map(|it| language.categories(it.format == Format::Ordinal));
        let is_dynamic = wording.subject.is_some_and(|it| self.entries[it].setting("gender") == Some("dynamic"));
        let is_about = self.entries[wording.entry].setting("about").is_some();
        let asked = [Gender::Masculine, Gender::Feminine].into_iter().filter(|_| is_dynamic && is_about);
        let genders: Vec<Gender> = wording.forms.keys().map(|it| it.gender).chain(asked).collect();
        let plurals = counted.chain([PluralCategory::Other]);
        plurals.flat_map(|plural| genders.iter().map(move |&gender| Form { plural, gender })).collect()
    }

    fn context(&self, wording: &Wording) -> String {
        let entry = &self.entries[wording.entry];
        let (name, within) = (&entry.name, self.conversation_of(wording.entry));
        let what = match entry.head {
            Head::Actor => format!("the name of {name}"),
            Head::Text => format!("the text {name}"),
            _ if wording.is_label => format!("{within}: a choice's label"),
            Head::Choice => format!("{within}: a choice"),
            _ => format!("{within}: {name}"),
        };
        let about = entry.setting("about").map(|it| format!("about {it}"));
        [what].into_iter().chain(about).chain(entry.setting("note").map(str::to_owned)).collect::<Vec<_>>().join(". ")
    }
}
