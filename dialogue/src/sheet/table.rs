//! The cells of a CSV file, whichever encoding and separator a spreadsheet saved it with.

use super::code_page;
use crate::error::Problem;
use crate::files;
use crate::lines::IndexedText;
use crate::locale::{Locale, same_locale};
use crate::source::{Form, TextDef};

/// The column that says which text a row is for.
pub(super) const ID: &str = "id";
/// The column that says which form of that text a row is for.
pub(super) const FORM: &str = "form";
/// The column that tells the translator where a text is used. It is never read back.
pub(super) const CONTEXT: &str = "context";
/// The column with the words that a translation was made from, if those have changed since. The translator clears it.
pub(super) const WAS: &str = "was";

pub(super) const ENCODING_HELP: &str = "save the sheet as \"CSV UTF-8\", from a copy whose letters are right";

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is looked for among this many rows, because rows of titles may stand above it.
const HEADER_SEARCH_ROWS: usize = 20;
/// A spreadsheet would run a cell that begins with one of these as a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Default)]
pub(super) struct Table {
    pub file: String,
    /// The name of the file's encoding, if that had to be guessed.
    pub guessed_encoding: Option<&'static str>,
    pub header: Row,
    /// The rows under the header, without the blank ones.
    pub rows: Vec<Row>,
    /// The rows above the header, which are written back as they are.
    titles: Vec<Row>,
    delimiter: u8,
    /// The text that the table was read from, so that a problem can show its line.
    text: IndexedText,
}

#[derive(Clone, Default)]
pub(super) struct Row {
    /// The line of the file on which the row starts, from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Table {
    /// Makes a table with no columns, for a file that doesn't exist yet.
    pub fn new(file: String) -> Self {
        Self { file, delimiter: b',', ..Self::default() }
    }

    /// Reads a sheet that may translate into any of `locales`. Returns `None` when no row is a header.
    pub fn read(file: &str, bytes: &[u8], locales: &[Locale]) -> Result<Option<Self>, Problem> {
        match files::decode(file, bytes) {
            Ok(text) => Ok(Self::parse(file, &text)),
            // These are signs of damaged Unicode, and not of a code page.
            Err(problem) if bytes.contains(&0) || encoding_rs::Encoding::for_bom(bytes).is_some() => Err(problem),
            Err(_) => Self::read_code_page(file, bytes, locales),
        }
    }

    /// Reads a spreadsheet's plain CSV, which is in its system's code page. The header is ASCII in every code page, and
    /// the locale that it names helps to guess which one this is.
    fn read_code_page(file: &str, bytes: &[u8], locales: &[Locale]) -> Result<Option<Self>, Problem> {
        let Some(lossy) = Self::parse(file, &String::from_utf8_lossy(bytes)) else { return Ok(None) };
        let names = || locales.iter().map(|locale| locale.name.as_str());
        // A column that is all ASCII says nothing of the code page, so any other is preferred.
        let hint = names()
            .filter(|locale| lossy.locale_column(locale).is_some())
            .min_by_key(|locale| lossy.words_in(locale).is_ascii());
        let encoding = code_page::detect(bytes, hint);
        let Some(mut table) = Self::parse(file, &encoding.decode(bytes).0) else { return Ok(None) };

        let encoding = encoding.name();
        if let Some(locale) = names().find(|locale| code_page::is_in_wrong_script(&table.words_in(locale), locale)) {
            let message = format!(
                "it isn't Unicode, and its code page can't be told: as {encoding}, its letters aren't those of `{locale}`"
            );
            return Err(Problem::in_file(file, message).with_help(Some(ENCODING_HELP.to_owned())));
        }
        table.guessed_encoding = Some(encoding);
        Ok(Some(table))
    }

    /// Joins the cells of a locale's column, with a line for each.
    fn words_in(&self, locale: &str) -> String {
        let column = self.locale_column(locale);
        self.rows.iter().map(|row| row.cell(column)).collect::<Vec<_>>().join("\n")
    }

    /// Parses `text` with the delimiter that gives the earliest header.
    fn parse(file: &str, text: &str) -> Option<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let find_header = |delimiter| {
            let index = parse_rows(&text, delimiter).take(HEADER_SEARCH_ROWS).position(|row| row.is_header())?;
            Some((index, delimiter))
        };
        let (header_index, delimiter) = DELIMITERS.into_iter().filter_map(find_header).min()?;

        let mut titles: Vec<Row> = parse_rows(&text, delimiter).collect();
        let rows = titles.split_off(header_index + 1);
        let header = titles.pop()?;
        // A row that names the separator is dropped, because Excel ignores the byte order mark of a file that has one.
        titles.retain(|row| !row.cell(Some(0)).starts_with("sep="));
        let text = IndexedText::new(text);
        Some(Self { file: file.to_owned(), guessed_encoding: None, header, rows, titles, delimiter, text })
    }

    /// Finds the first column with a heading. Headings are compared as locales' names are, so case doesn't count.
    pub fn column(&self, heading: &str) -> Option<usize> {
        self.header.cells.iter().position(|cell| same_locale(cell, heading))
    }

    /// Finds a locale's column. Indonesian's code is `id`, so its column is the second with that heading.
    pub fn locale_column(&self, locale: &str) -> Option<usize> {
        let id_column = self.column(ID);
        (0..self.header.cells.len())
            .find(|&column| Some(column) != id_column && same_locale(&self.header.cells[column], locale))
    }

    /// Finds a locale's [`WAS`] column. In a sheet with several translations, each has its own.
    pub fn was_column(&self, locale: &str) -> Option<usize> {
        self.column(&format!("{WAS} {locale}")).or(self.column(WAS))
    }

    /// Returns the words that a row's translation into `locale` was made from, if `text` no longer has those words.
    pub fn outdated_original<'a>(
        &self,
        row: &'a Row,
        text: &TextDef,
        form: Form,
        primary_locale: &str,
        locale: &str,
    ) -> Option<&'a str> {
        // A row that a translator added for another form holds whichever variant was copied, so any variant will do.
        let is_current = |words: &str| {
            words == text.original(form).trim_ascii() || text.variants.values().any(|variant| variant == words)
        };
        let originals = [row.cell(self.was_column(locale)), row.cell(self.locale_column(primary_locale))];
        originals.into_iter().find(|words| !words.is_empty() && !is_current(words))
    }

    pub fn problem(&self, row: &Row, message: impl Into<String>) -> Problem {
        self.text.problem(&self.file, row.line, 1, message.into())
    }

    pub fn problem_with_help(&self, row: &Row, message: impl Into<String>, help: impl Into<String>) -> Problem {
        self.problem(row, message).with_help(Some(help.into()))
    }

    /// Writes the table as UTF-8, with the byte order mark and the line ends that Excel needs.
    pub fn write(&self) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new()
            .delimiter(self.delimiter)
            .terminator(csv::Terminator::CRLF)
            .flexible(true)
            .from_writer("\u{feff}".as_bytes().to_vec());
        for row in self.titles.iter().chain([&self.header]).chain(&self.rows) {
            writer.write_record(row.cells.iter().map(|cell| escape_cell(cell))).expect("a vector takes any bytes");
        }
        writer.into_inner().expect("a vector takes any bytes")
    }
}

impl Row {
    /// Returns a cell, which is empty if the sheet has no such column or the row is too short for it.
    pub fn cell(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }

    fn is_header(&self) -> bool {
        self.cells.len() > 1 && self.cells.iter().any(|cell| cell.eq_ignore_ascii_case(ID))
    }
}

/// Parses the rows of `text` that aren't blank.
fn parse_rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // With text for input and rows of any length, the reader has no error to give.
    let rows = reader.into_records().flatten().map(move |record| {
        // The reader places a record before the blank lines that it skipped to reach it.
        let (line, offset) = record.position().map_or((1, 0), |start| (start.line() as usize, start.byte() as usize));
        let blank_lines = text.as_bytes()[offset..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: line + blank_lines, cells: record.iter().map(unescape_cell).collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}

/// Puts an apostrophe before a cell that a spreadsheet would run as a formula.
fn escape_cell(cell: &str) -> String {
    if looks_like_formula(cell) { format!("'{cell}") } else { cell.to_owned() }
}

/// Undoes [`escape_cell`], and trims the cell.
fn unescape_cell(cell: &str) -> String {
    // Only ASCII spaces are trimmed, because a translator types a no-break space on purpose.
    let cell = cell.trim_ascii();
    cell.strip_prefix('\'').filter(|rest| looks_like_formula(rest)).unwrap_or(cell).to_owned()
}

/// A formula with apostrophes before it counts too, so that taking one apostrophe off again is never ambiguous.
fn looks_like_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA_STARTS)
}
