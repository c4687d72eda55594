//! A CSV file's cells.

use super::{ID, WAS};
use crate::locale_name::{self, same_locale};
use crate::{Locale, Problem, files};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// A header may stand under this many rows of titles.
const MAX_TITLES: usize = 20;
/// A spreadsheet would run a cell that begins with one of these.
const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

#[derive(Default)]
pub(super) struct Table {
    pub file: String,
    pub delimiter: u8,
    /// The encoding, if it had to be guessed.
    pub guess: Option<&'static str>,
    pub titles: Vec<Row>,
    pub header: Row,
    /// Those under the header that aren't blank.
    pub rows: Vec<Row>,
}

#[derive(Clone, Default)]
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Table {
    /// `None` when no row is a header. `locales` are those that it may translate into.
    pub fn read(file: &str, bytes: &[u8], locales: &[Locale]) -> Result<Option<Self>, Problem> {
        match files::decode(file, bytes) {
            Ok(text) => Ok(Self::parse(file, &text, None)),
            Err(problem) if bytes.contains(&0) || encoding_rs::Encoding::for_bom(bytes).is_some() => Err(problem),
            Err(_) => Ok(Self::read_code_page(file, bytes, locales)),
        }
    }

    /// A spreadsheet's plain CSV is in its system's code page. The header is ASCII in all of those, and names the locale.
    fn read_code_page(file: &str, bytes: &[u8], locales: &[Locale]) -> Option<Self> {
        let outline = Self::parse(file, &String::from_utf8_lossy(bytes), None)?;
        let locale = locales.iter().find(|it| outline.locale_column(&it.name).is_some());
        let region = locale.and_then(|it| locale_name::in_full(&it.name).region).map(|it| it.as_str().to_lowercase());
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        let encoding = detector.guess(region.as_ref().map(String::as_bytes), Utf8Detection::Deny);
        Self::parse(file, &encoding.decode(bytes).0, Some(encoding.name()))
    }

    fn parse(file: &str, text: &str, guess: Option<&'static str>) -> Option<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let header = |delimiter| {
            let is_header = |row: &Row| row.cells.len() > 1 && row.cells.iter().any(|it| it.eq_ignore_ascii_case(ID));
            Some((rows(&text, delimiter).take(MAX_TITLES).position(|row| is_header(&row))?, delimiter))
        };
        let (titles, delimiter) = DELIMITERS.into_iter().filter_map(header).min()?;
        let mut rows = rows(&text, delimiter);
        // Excel ignores a byte order mark in a file that names its separator.
        let titles = rows.by_ref().take(titles).filter(|row| !row.get(Some(0)).starts_with("sep=")).collect();
        Some(Self { file: file.to_owned(), delimiter, guess, titles, header: rows.next()?, rows: rows.collect() })
    }

    /// Indonesian's code is `id` too, and its column is then the second of that name.
    pub fn locale_column(&self, locale: &str) -> Option<usize> {
        (0..self.header.cells.len())
            .find(|&at| Some(at) != self.column(ID) && same_locale(&self.header.cells[at], locale))
    }

    /// With several translations in a sheet, each has its own.
    pub fn was_column(&self, locale: &str) -> Option<usize> {
        self.column(&format!("{WAS} {locale}")).or(self.column(WAS))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.header.cells.iter().position(|it| same_locale(it, name))
    }

    pub fn problem(&self, row: &Row, message: String) -> Problem {
        Problem::new(&self.file, message).at(row.line, 1)
    }

    /// With the byte order mark and the line ends that Excel needs.
    pub fn write(&self) -> Vec<u8> {
        let mut builder = csv::WriterBuilder::new();
        let builder = builder.delimiter(self.delimiter).terminator(csv::Terminator::CRLF).flexible(true);
        let mut writer = builder.from_writer("\u{feff}".as_bytes().to_vec());
        for row in self.titles.iter().chain([&self.header]).chain(&self.rows) {
            let cells = row.cells.iter().map(|it| if is_formula(it) { format!("'{it}") } else { it.clone() });
            writer.write_record(cells).expect("a vector takes any bytes");
        }
        writer.into_inner().expect("a vector takes any bytes")
    }
}

impl Row {
    pub fn get(&self, column: Option<usize>) -> &str {
        column.and_then(|column| self.cells.get(column)).map_or("", String::as_str)
    }
}

/// Apostrophes before it count too, so that taking one off again is never ambiguous.
fn is_formula(cell: &str) -> bool {
    cell.trim_start_matches('\'').starts_with(FORMULA)
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let cell = |cell: &str| {
        // A no-break space is a translator's own.
        let cell = cell.trim_ascii();
        cell.strip_prefix('\'').filter(|rest| is_formula(rest)).unwrap_or(cell).to_owned()
    };
    // With text for input and rows of any length, the reader has no error to give.
    let rows = reader.into_records().flatten().map(move |record| {
        let (line, byte) = record.position().map_or((1, 0), |it| (it.line() as usize, it.byte() as usize));
        let blank_lines = text.as_bytes()[byte..].iter().take_while(|&&it| it == b'\n').count();
        Row { line: line + blank_lines, cells: record.iter().map(cell).collect() }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
}
