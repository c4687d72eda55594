//! A CSV file's cells.

use super::ID;
use crate::manifest::same_locale;
use crate::{Problem, files};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// A header may stand under this many rows of titles.
const MAX_TITLES: usize = 20;
/// A spreadsheet would run a cell that begins with one of these.
const FORMULA: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

pub(super) struct Table {
    pub file: String,
    pub delimiter: u8,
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
    pub fn read(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let text = files::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let header = |delimiter| {
            let is_header = |row: &Row| row.cells.len() > 1 && row.cells.iter().any(|it| it.eq_ignore_ascii_case(ID));
            Some((rows(&text, delimiter).take(MAX_TITLES).position(|row| is_header(&row))?, delimiter))
        };
        let (titles, delimiter) = DELIMITERS.into_iter().filter_map(header).min().ok_or_else(|| {
            Problem::new(file, "it has no header row with an `id` column")
                .help("`greenroom dialogue translate` writes a sheet to fill in")
        })?;
        let mut rows = rows(&text, delimiter).skip(titles);
        Ok(Self { file: file.to_owned(), delimiter, header: rows.next().unwrap_or_default(), rows: rows.collect() })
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
        for row in [&self.header].into_iter().chain(&self.rows) {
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
