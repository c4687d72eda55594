//! Taking translations in.

use super::table::{Row, Table};
use super::{FORM, ID};
use crate::error::{excerpt, suggest};
use crate::files::Kind;
use crate::script::{Form, Wording};
use crate::text::{Piece, pieces};
use crate::{Error, Gender, PluralCategory, Problem, Result, Script};
use std::collections::HashMap;

/// What a spreadsheet leaves of words that it took for a formula.
const SPOILED: [&str; 6] = ["#NAME?", "#REF!", "#VALUE!", "#ERROR!", "#ИМЯ?", "Err:5"];

const SAVE_AS: &str = "save the sheet as \"CSV UTF-8\", from a copy whose letters are right";

pub(crate) fn import(script: &mut Script) -> Result<()> {
    let (files, mut problems) = (script.files.clone(), Vec::new());
    let mut keys = HashMap::new();
    for (name, bytes) in files.of(Kind::Sheet) {
        if keys.is_empty() {
            keys = script.wordings.iter().zip(0..).map(|(it, at)| (it.key(&script.entries), at)).collect();
        }
        let Some(table) = Table::read(name, bytes, &script.locales[1..])? else {
            script.warnings.push(Problem::new(name, "it has no header row with an `id` column, and so is passed over"));
            continue;
        };
        let guessed = |guess| Problem::new(name, format!("it isn't Unicode, and is read as {guess}")).help(SAVE_AS);
        script.warnings.extend(table.guess.map(guessed));
        script.take_table(&table, &keys, &mut problems);
    }
    Error::unless(problems, ())
}

impl Script {
    fn take_table(&mut self, table: &Table, keys: &HashMap<String, usize>, problems: &mut Vec<Problem>) {
        let columns: Vec<_> =
            (1..self.locales.len()).filter_map(|at| Some((at, table.locale_column(&self.locales[at].name)?))).collect();
        if columns.is_empty() {
            let others: Vec<&str> = self.locales[1..].iter().map(|it| it.name.as_str()).collect();
            let known = if others.is_empty() {
                "there is none".to_owned()
            } else {
                format!("there is `{}`", others.join("`, `"))
            };
            let problem =
                table.problem(&table.header, "no column is headed with a locale to translate into".to_owned());
            return problems.push(
                problem.help(format!("{known}. A source declares one as `locale ru: Русский`, after the primary one")),
            );
        }
        let width = table.header.cells.iter().rposition(|it| !it.is_empty()).map_or(0, |last| last + 1);
        for row in &table.rows {
            if let Some(extra) = row.cells.iter().skip(width).find(|it| !it.is_empty()) {
                let problem = table.problem(row, format!("`{}` is in a column with no heading", excerpt(extra)));
                problems.push(problem.help("a text that holds the separator needs double quotes round it"));
            } else if row.cells.iter().any(|cell| swallows_a_row(cell, keys)) {
                problems.push(table.problem(
                    row,
                    "a double quote is never closed, so the next row is read as a part of this one".to_owned(),
                ));
            } else {
                for &(locale, column) in columns.iter().filter(|(_, column)| !row.get(Some(*column)).is_empty()) {
                    problems.extend(self.take_cell(table, row, keys, locale, row.get(Some(column))).err());
                }
            }
        }
    }

    fn take_cell(
        &mut self,
        table: &Table,
        row: &Row,
        keys: &HashMap<String, usize>,
        locale: usize,
        words: &str,
    ) -> Result<(), Problem> {
        let (key, problem) = (row.get(table.column(ID)), |message| table.problem(row, message));
        let Some(&at) = keys.get(&key.to_lowercase()) else {
            // A sheet that was joined from several has its header again.
            if !key.eq_ignore_ascii_case(ID) {
                let doubt = problem(format!("no line has the id `{key}`, so \"{}\" isn't used", excerpt(words)));
                self.doubts
                    .push(doubt.help(
                        "its line is gone, or was reworded before `greenroom dialogue tag` gave it a lasting id",
                    ));
            }
            return Ok(());
        };
        let (wording, form) = (&self.wordings[at], row.get(table.column(FORM)));
        let form = Form::parse(form).ok_or_else(|| problem(format!("`{form}` is no form")).help(Form::HELP))?;
        let (outdated, checked) =
            (self.outdated(table, row, wording, form, &self.locales[locale].name), check_words(words, wording));
        if let Some(old) = outdated {
            let doubt = problem(format!("outdated translation: it was made from \"{}\"", excerpt(old)));
            self.doubts.push(doubt.help("run `greenroom dialogue translate`, mend it, and clear its `was` cell"));
            // Its line may have lost a placeholder, which is no fault of the translator's.
            if checked.is_err() {
                return Ok(());
            }
        }
        checked.map_err(|(message, help)| problem(message).help(help))?;
        if form.plural != PluralCategory::Other && wording.count().is_none() {
            self.doubts.push(
                problem(format!("the form `{form}` is never used: the line has no count"))
                    .help("add `| count NAME` to it"),
            );
        } else if form.gender != Gender::Other && wording.subject.is_none() {
            self.doubts.push(
                problem(format!("the form `{form}` is never used: the text is about nobody"))
                    .help("add `| about ACTOR` to it"),
            );
        }
        match self.translations.entry((locale, at)).or_default().insert(form, words.to_owned()) {
            Some(other) if other != words => {
                Err(problem(format!("`{key}` is translated twice: also as \"{}\"", excerpt(&other))))
            }
            _ => Ok(()),
        }
    }

    /// The words that a row was translated from, unless those still stand.
    pub(super) fn outdated<'a>(
        &self,
        table: &Table,
        row: &'a Row,
        wording: &Wording,
        form: Form,
        locale: &str,
    ) -> Option<&'a str> {
        let (was, source) = (row.get(table.was_column(locale)), row.get(table.locale_column(&self.locales[0].name)));
        // A row that a translator added for another form holds whichever wording was copied.
        let stands =
            |words: &str| words == original(wording, form).trim_ascii() || wording.forms.values().any(|it| it == words);
        [was, source].into_iter().find(|words| !words.is_empty() && !stands(words))
    }
}

/// The primary locale's words that stand for a form.
pub(super) fn original(wording: &Wording, form: Form) -> &str {
    let passes =
        [form, Form { gender: Gender::Other, ..form }, Form { plural: PluralCategory::Other, ..form }, Form::default()];
    passes.iter().find_map(|form| wording.forms.get(form)).map_or("", String::as_str)
}

fn swallows_a_row(cell: &str, keys: &HashMap<String, usize>) -> bool {
    let mut words = cell.lines().skip(1).flat_map(|line| line.split([',', ';', '\t', '|', '"']));
    words.any(|word| keys.contains_key(word))
}

/// A spreadsheet writes `?` for a letter that its code page lacks.
fn has_lost_letters(text: &str) -> bool {
    let is_inside_word = |(at, _): (usize, &str)| text[at + 1..].starts_with(|c: char| c.is_ascii_lowercase());
    text.contains(|c| matches!(c, '\u{fffd}' | '\u{80}'..='\u{9f}'))
        || text.match_indices('?').any(is_inside_word)
        || has_lost_words(text)
}

/// Question marks that stand for whole words, and not those that end one, as in `А??` or `Quoi ??`.
fn has_lost_words(text: &str) -> bool {
    let lost = text
        .split_whitespace()
        .filter(|word| word.trim_start_matches(|c: char| c != '?' && c.is_ascii_punctuation()).starts_with("??"));
    let is_mostly_marks = text.matches('?').count() > text.matches(char::is_alphabetic).count();
    let only_ends_words = !text.starts_with('?') && lost.clone().count() == 1 && !text.contains("????");
    is_mostly_marks && lost.count() > 0 && !only_ends_words
}

fn check_words(words: &str, wording: &Wording) -> Result<(), (String, String)> {
    if SPOILED.iter().any(|it| words.starts_with(it)) {
        let help = "type it again with an apostrophe before it".to_owned();
        return Err((
            format!("`{}` is what a spreadsheet makes of words that begin with =, + or -", excerpt(words)),
            help,
        ));
    }
    if has_lost_letters(words) && !wording.forms.values().any(|it| has_lost_letters(it)) {
        return Err((format!("the letters of \"{}\" were lost in saving", excerpt(words)), SAVE_AS.to_owned()));
    }
    let known = || wording.values.iter().map(|it| &it.name);
    pieces(words).try_for_each(|piece| match piece {
        Piece::Name(name) if known().all(|it| it != name) => {
            Err((format!("unknown placeholder `{{{name}}}`"), suggest(name, known())))
        }
        Piece::Unclosed(rest) => {
            Err((format!("`{}` is never closed", excerpt(rest)), "for a brace, write `{{`".to_owned()))
        }
        _ => Ok(()),
    })
}
