//! Writing a sheet for a translator, or bringing one up to date without losing anything that the translator wrote.

use super::table::{CONTEXT, FORM, ID, Row, Table, WAS};
use crate::error::{Error, Result};
use crate::files::{FileKind, Files};
use crate::locale;
use crate::source::{EntryKind, Form, Sources, TextDef};
use crate::text::{Format, Gender, Language, PluralCategory};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// The rows that a sheet has for one text. A form has several where sheets were joined.
type RowsByForm<'a> = BTreeMap<Form, Vec<&'a Row>>;

/// Builds the new rows of a sheet from the sources and the old rows.
struct RowBuilder<'a> {
    sources: &'a Sources,
    /// The sheet, with its old rows and with every column that the new rows need.
    table: &'a Table,
    /// The locales that the sheet translates into.
    locales: &'a [&'a str],
    /// The columns that are written here and not by the translator: the id, the form, the context, the original, and
    /// the `was` column of each locale.
    generated_columns: Vec<usize>,
}

/// Makes or updates the sheet for `locale`. A new sheet goes into `folder`.
pub(crate) fn export(files: &Files, sources: &Sources, locale: &str, folder: &Path) -> Result<Files> {
    let primary = sources.primary_locale().name.as_str();
    let translated = || sources.translated_locales().iter().map(|locale| locale.name.as_str());
    let declared = locale::find(locale, &sources.locales).map(|found| found.name.as_str());
    let Some(locale) = declared.filter(|name| *name != primary) else {
        let help = format!(
            "a source declares each as `locale {locale}: LABEL`, after `locale {primary}`, which they are written in"
        );
        return Err(Error::Unknown { what: "locale to translate into", name: locale.to_owned(), help });
    };

    let mut table = find_or_create_table(files, sources, locale, folder)?;
    let locales: Vec<&str> =
        translated().filter(|name| *name == locale || table.locale_column(name).is_some()).collect();
    add_missing_columns(&mut table, primary, locale, &locales);
    table.rows = RowBuilder::new(sources, &table, &locales).rows(&Language::new(locale));
    Ok(Files::from_iter([(table.file.clone(), table.write())]))
}

fn find_or_create_table(files: &Files, sources: &Sources, locale: &str, folder: &Path) -> Result<Table> {
    let mut tables = files
        .of_kind(FileKind::Sheet)
        .filter_map(|(name, bytes)| Table::read(name, bytes, sources.translated_locales()).ok().flatten())
        .filter(|table| table.locale_column(locale).is_some());
    match (tables.next(), tables.next()) {
        (Some(one), Some(other)) => {
            Err(Error::Invalid(format!("`{locale}` is in both {} and {}: join them first", one.file, other.file)))
        }
        (Some(table), None) => Ok(table),
        (None, _) => {
            let file = folder.join(format!("{locale}.csv")).display().to_string();
            if files.iter().any(|(name, _)| name.eq_ignore_ascii_case(&file)) {
                return Err(Error::Invalid(format!("{file} has no `{locale}` column, and would be overwritten")));
            }
            Ok(Table::new(file))
        }
    }
}

/// Adds the headings that a sheet for `locale` needs. `all_locales` are all those that the sheet translates into.
fn add_missing_columns(table: &mut Table, primary: &str, locale: &str, all_locales: &[&str]) {
    let mut headings = vec![ID.to_owned(), FORM.to_owned(), CONTEXT.to_owned()];
    for name in all_locales {
        headings.push(if all_locales.len() > 1 { format!("{WAS} {name}") } else { WAS.to_owned() });
    }
    for heading in headings {
        if table.column(&heading).is_none() {
            table.header.cells.push(heading);
        }
    }
    for name in [primary, locale] {
        if table.locale_column(name).is_none() {
            table.header.cells.push(name.to_owned());
        }
    }
}

impl<'a> RowBuilder<'a> {
    fn new(sources: &'a Sources, table: &'a Table, locales: &'a [&'a str]) -> Self {
        let mut columns = Vec::from([ID, FORM, CONTEXT].map(|heading| table.column(heading)));
        columns.push(table.locale_column(&sources.primary_locale().name));
        columns.extend(locales.iter().map(|locale| table.was_column(locale)));
        Self { sources, table, locales, generated_columns: columns.into_iter().flatten().collect() }
    }

    /// Lists the rows of the texts in the order of the sources, and then the old rows whose lines are gone.
    fn rows(&self, language: &Language) -> Vec<Row> {
        let blank = Row::default();
        let mut old_rows_by_key = self.rows_to_keep();
        let mut rows = Vec::new();
        for text in &self.sources.texts {
            let mut by_form = old_rows_by_key.remove(&text.sheet_key(&self.sources.entries)).unwrap_or_default();
            for form in self.needed_forms(text, language) {
                by_form.entry(form).or_insert_with(|| vec![&blank]);
            }
            let is_only_form = by_form.len() == 1;
            for (form, old_rows) in by_form {
                for old_row in old_rows {
                    rows.push(self.updated_row(old_row, text, form, is_only_form));
                }
            }
        }
        rows.extend(old_rows_by_key.into_values().flat_map(BTreeMap::into_values).flatten().cloned());
        rows
    }

    /// Groups the old rows in which the translator has written something, by the id of their text.
    fn rows_to_keep(&self) -> BTreeMap<String, RowsByForm<'a>> {
        let id_column = self.table.column(ID);
        let form_column = self.table.column(FORM);
        let mut kept = BTreeMap::<String, RowsByForm>::new();
        for row in &self.table.rows {
            let mut cells = row.cells.iter().enumerate();
            if cells.any(|(column, cell)| !cell.is_empty() && !self.generated_columns.contains(&column)) {
                let key = row.cell(id_column).to_lowercase();
                let form = Form::parse(row.cell(form_column)).unwrap_or_default();
                kept.entry(key).or_default().entry(form).or_default().push(row);
            }
        }
        kept
    }

    /// Copies `old_row`, and writes its generated cells afresh.
    fn updated_row(&self, old_row: &Row, text: &TextDef, form: Form, is_only_form: bool) -> Row {
        let mut generated = vec![
            text.sheet_key(&self.sources.entries),
            if is_only_form && form == Form::default() { String::new() } else { form.to_string() },
            self.context(text),
            text.original(form).to_owned(),
        ];
        for locale in self.locales {
            let is_translated = !old_row.cell(self.table.locale_column(locale)).is_empty();
            let outdated =
                self.table.outdated_original(old_row, text, form, &self.sources.primary_locale().name, locale);
            generated.push(outdated.filter(|_| is_translated).unwrap_or_default().to_owned());
        }

        let mut row = old_row.clone();
        row.cells.resize(self.table.header.cells.len(), String::new());
        for (&column, cell) in self.generated_columns.iter().zip(generated) {
            row.cells[column] = cell;
        }
        row
    }

    /// Lists the forms that a text needs in `language`. A translator can add rows for more.
    fn needed_forms(&self, text: &TextDef, language: &Language) -> BTreeSet<Form> {
        let entries = &self.sources.entries;
        let mut plurals = vec![PluralCategory::Other];
        if let Some(count) = text.count() {
            plurals.extend(language.categories(count.format == Format::Ordinal));
        }
        let mut genders: Vec<Gender> = text.variants.keys().map(|form| form.gender).collect();
        let has_dynamic_subject = text.subject.is_some_and(|actor| entries[actor].has_dynamic_gender());
        if has_dynamic_subject && entries[text.entry].setting("about").is_some() {
            genders.extend([Gender::Masculine, Gender::Feminine]);
        }
        plurals.into_iter().flat_map(|plural| genders.iter().map(move |&gender| Form { plural, gender })).collect()
    }

    /// Tells the translator where a text is used, whom it is about, and what its writer noted.
    fn context(&self, text: &TextDef) -> String {
        let entry = &self.sources.entries[text.entry];
        let name = &entry.name;
        let conversation = self.sources.conversation_name(text.entry);
        let mut context = match entry.kind {
            EntryKind::Actor => format!("the name of {name}"),
            EntryKind::Text => format!("the text {name}"),
            _ if text.is_label => format!("{conversation}: a choice's label"),
            EntryKind::Choice => format!("{conversation}: a choice"),
            _ => format!("{conversation}: {name}"),
        };
        if let Some(actor) = entry.setting("about") {
            context += &format!(". about {actor}");
        }
        if let Some(note) = entry.setting("note") {
            context += &format!(". {note}");
        }
        context
    }
}
