//! Reading translations from sheets, and checking them against the sources.

use super::corruption::{has_lost_letters, is_formula_error};
use super::table::{ENCODING_HELP, FORM, ID, Row, Table};
use crate::error::{Problem, Result, fail_on};
use crate::files::{FileKind, Files};
use crate::source::{Form, Sources, TextDef};
use crate::text::{Gender, Piece, PluralCategory, UNCLOSED_BRACE_HELP, pieces};
use greenroom_diagnostics::{excerpt, suggest};
use std::collections::{BTreeMap, HashMap};

/// What the sheets hold.
#[derive(Default)]
pub(crate) struct Translations {
    /// The variants of each text in each locale, by the locale's index in the sources and then the text's.
    variants: BTreeMap<(usize, usize), BTreeMap<Form, String>>,
    /// What is allowed but probably not meant. `Database::check` reports these, and loading doesn't.
    pub lints: Vec<Problem>,
    /// The sheets that were skipped, or whose encoding was guessed. Loading reports these, and `check` doesn't.
    pub warnings: Vec<Problem>,
    /// The name of the code page of each sheet that isn't Unicode, by the sheet's name.
    pub guessed_encodings: BTreeMap<String, &'static str>,
}

struct Importer<'a> {
    sources: &'a Sources,
    /// The index of each text, by its id in a sheet.
    texts_by_key: HashMap<String, usize>,
    translations: Translations,
    mistakes: Vec<Problem>,
}

impl Translations {
    /// Returns the variants of a text in a locale, or `None` if it isn't translated. Both are indices in the sources.
    pub fn get(&self, locale: usize, text: usize) -> Option<&BTreeMap<Form, String>> {
        self.variants.get(&(locale, text))
    }
}

/// Reads every sheet among `files`.
pub(crate) fn import(files: &Files, sources: &Sources) -> Result<Translations> {
    if files.of_kind(FileKind::Sheet).next().is_none() {
        return Ok(Translations::default());
    }
    let keys = sources.texts.iter().map(|text| text.sheet_key(&sources.entries));
    let mut importer = Importer {
        sources,
        texts_by_key: keys.zip(0..).collect(),
        translations: Translations::default(),
        mistakes: Vec::new(),
    };
    for (file, bytes) in files.of_kind(FileKind::Sheet) {
        let warnings = &mut importer.translations.warnings;
        let Some(table) = Table::read(file, bytes, sources.translated_locales())? else {
            let message = "it has no header row with an `id` column, and so is passed over";
            warnings.push(Problem::in_file(file, message.to_owned()));
            continue;
        };
        if let Some(encoding) = table.guessed_encoding {
            let message = format!("it isn't Unicode, and is read as {encoding}");
            warnings.push(Problem::in_file(file, message).with_help(Some(ENCODING_HELP.to_owned())));
            importer.translations.guessed_encodings.insert(file.to_owned(), encoding);
        }
        importer.import_table(&table);
    }
    fail_on(importer.mistakes)?;
    Ok(importer.translations)
}

impl Importer<'_> {
    fn import_table(&mut self, table: &Table) {
        let locales = &self.sources.locales;
        let locale_columns: Vec<(usize, usize)> = (1..locales.len())
            .filter_map(|locale| Some((locale, table.locale_column(&locales[locale].name)?)))
            .collect();
        if locale_columns.is_empty() {
            self.mistakes.push(no_locale_column(table, self.sources));
            return;
        }
        let width = table.header.cells.iter().rposition(|heading| !heading.is_empty()).map_or(0, |last| last + 1);
        for row in &table.rows {
            if let Err(mistake) = self.check_quoting(table, row, width) {
                self.mistakes.push(mistake);
                continue;
            }
            for &(locale, column) in &locale_columns {
                let words = row.cell(Some(column));
                if !words.is_empty()
                    && let Err(mistake) = self.import_cell(table, row, locale, words)
                {
                    self.mistakes.push(mistake);
                }
            }
        }
    }

    /// Finds a row that is missing double quotes, and so has more than `width` cells or has run into the next row.
    fn check_quoting(&self, table: &Table, row: &Row, width: usize) -> Result<(), Problem> {
        if let Some(extra) = row.cells.iter().skip(width).find(|cell| !cell.is_empty()) {
            let message = format!("`{}` is in a column with no heading", excerpt(extra));
            let help = "a text that holds the separator needs double quotes round it";
            return Err(table.problem_with_help(row, message, help));
        }
        let later_lines = row.cells.iter().flat_map(|cell| cell.lines().skip(1));
        let mut later_words = later_lines.flat_map(|line| line.split([',', ';', '\t', '|', '"']));
        if later_words.any(|word| self.texts_by_key.contains_key(word)) {
            let message = "a double quote is never closed, so the next row is read as a part of this one";
            return Err(table.problem(row, message));
        }
        Ok(())
    }

    /// Takes `words` as the translation into `locale` of the text and the form that `row` names.
    fn import_cell(&mut self, table: &Table, row: &Row, locale: usize, words: &str) -> Result<(), Problem> {
        let sources = self.sources;
        let mut lint = |message: String, help: &str| {
            self.translations.lints.push(table.problem_with_help(row, message, help));
        };

        let key = row.cell(table.column(ID));
        let Some(&text_index) = self.texts_by_key.get(&key.to_lowercase()) else {
            // A sheet that was joined from several repeats its header, which is no mistake.
            if !key.eq_ignore_ascii_case(ID) {
                let help = "its line is gone, or was reworded before `greenroom dialogue tag` gave it a lasting id";
                lint(format!("no line has the id `{key}`, so \"{}\" isn't used", excerpt(words)), help);
            }
            return Ok(());
        };
        let text = &sources.texts[text_index];
        let form_cell = row.cell(table.column(FORM));
        let Some(form) = Form::parse(form_cell) else {
            return Err(table.problem_with_help(row, format!("`{form_cell}` is no form"), Form::HELP));
        };

        let checked = check_words(table, row, words, text);
        let primary_locale = &sources.primary_locale().name;
        if let Some(original) = table.outdated_original(row, text, form, primary_locale, &sources.locales[locale].name)
        {
            let help = "run `greenroom dialogue translate`, mend it, and clear its `was` cell";
            lint(format!("outdated translation: it was made from \"{}\"", excerpt(original)), help);
            // The line may have lost a placeholder since, which is no fault of the translator's.
            if checked.is_err() {
                return Ok(());
            }
        }
        checked?;

        if form.plural != PluralCategory::Other && text.count().is_none() {
            lint(format!("the form `{form}` is never used: the line has no count"), "add `| count NAME` to it");
        } else if form.gender != Gender::Other && text.subject.is_none() {
            lint(format!("the form `{form}` is never used: the text is about nobody"), "add `| about ACTOR` to it");
        }
        let variants = self.translations.variants.entry((locale, text_index)).or_default();
        match variants.insert(form, words.to_owned()) {
            Some(other) if other != words => {
                Err(table.problem(row, format!("`{key}` is translated twice: also as \"{}\"", excerpt(&other))))
            }
            _ => Ok(()),
        }
    }
}

fn no_locale_column(table: &Table, sources: &Sources) -> Problem {
    let names: Vec<&str> = sources.translated_locales().iter().map(|locale| locale.name.as_str()).collect();
    let known =
        if names.is_empty() { "there is none".to_owned() } else { format!("there is `{}`", names.join("`, `")) };
    let help = format!("{known}. A source declares one as `locale ru: Русский`, after the primary one");
    table.problem_with_help(&table.header, "no column is headed with a locale to translate into", help)
}

/// Checks that a translation of `text` was saved whole, and that it uses only the placeholders of the original.
fn check_words(table: &Table, row: &Row, words: &str, text: &TextDef) -> Result<(), Problem> {
    if is_formula_error(words) {
        let message = format!("`{}` is what a spreadsheet makes of words that begin with =, + or -", excerpt(words));
        return Err(table.problem_with_help(row, message, "type it again with an apostrophe before it"));
    }
    if has_lost_letters(words) && !text.variants.values().any(|original| has_lost_letters(original)) {
        let message = format!("the letters of \"{}\" were lost in saving", excerpt(words));
        return Err(table.problem_with_help(row, message, ENCODING_HELP));
    }
    let known_names = || text.placeholders.iter().map(|placeholder| &placeholder.name);
    for piece in pieces(words) {
        match piece {
            Piece::Placeholder(name) if known_names().all(|known| known != name) => {
                let message = format!("unknown placeholder `{{{name}}}`");
                return Err(table.problem_with_help(row, message, suggest(name, known_names())));
            }
            Piece::Unclosed(rest) => {
                let message = format!("`{}` is never closed", excerpt(rest));
                return Err(table.problem_with_help(row, message, UNCLOSED_BRACE_HELP));
            }
            _ => {}
        }
    }
    Ok(())
}
