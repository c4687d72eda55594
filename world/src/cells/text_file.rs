//! Reading and writing a `.grid` file.

use super::cell::Cell;
use super::grid::{CellGrid, Settings};
use super::limits::{MAX_SIDE, check_size};
use super::span::{ParseError, Span, TextPosition};
use crate::error::LevelError;
use crate::name::UnknownName;
use crate::text::{excerpt, with_plain_line_ends};
use glam::Vec2;

/// The words that can begin a line.
const KEYS: [&str; 6] = ["cell_size", "floor_height", "agent_radius", "game_origin", "game_cell", "floor"];

impl CellGrid {
    /// Reads a `.grid` file's text, which [`to_text`](Self::to_text) describes.
    pub(crate) fn parse(name: &str, text: &str) -> Result<Self, LevelError> {
        let text = with_plain_line_ends(text);
        let mut reader = Reader::default();
        let blame = |fault: ParseError| {
            LevelError::new(name, format!("column {}: {}", fault.place.column, fault.cause)).at(fault.place.line)
        };
        for (line, number) in text.lines().zip(1..) {
            let line = line.split_once("//").map_or(line, |(before, _)| before);
            reader
                .read_line(Span { text: line, place: TextPosition { line: number, column: 1 } }.trim())
                .map_err(blame)?;
        }
        reader.finish().map_err(blame)
    }

    /// The grid as the text of a `.grid` file.
    ///
    /// ```text
    /// // Each setting is optional, and they all come before the first row.
    /// cell_size 1
    /// floor_height 3
    /// agent_radius 0.3
    /// game_origin 0 0
    /// game_cell 32 32
    ///
    /// ##+##
    /// #..~#
    ///
    /// floor 1
    /// _____
    /// _..._
    /// ```
    ///
    /// In a row, `.` is floor, `#` a wall, `+` a door, `~` water and `_` nothing. The first row is y = 0. A line
    /// `floor`, with or without the floor's number, begins each further floor.
    pub fn to_text(&self) -> String {
        let Settings { game_origin, game_cell, .. } = self.settings;
        let mut text = format!("cell_size {}\n", self.metres_per_cell());
        text += &format!("floor_height {}\n", self.storey_height());
        text += &format!("agent_radius {}\n", self.radius());
        if game_origin != Vec2::ZERO {
            text += &format!("game_origin {} {}\n", game_origin.x, game_origin.y);
        }
        if let Some(cell) = game_cell {
            text += &format!("game_cell {} {}\n", cell.x, cell.y);
        }
        for (place, cell) in self.cells() {
            if place.x == 0 {
                text.push('\n');
                if place.y == 0 && place.floor > 0 {
                    text += &format!("\nfloor {}\n", place.floor);
                }
            }
            text.push(symbol(cell));
        }
        text + "\n"
    }
}

fn symbol(cell: Cell) -> char {
    match cell {
        Cell::Floor => '.',
        Cell::Wall => '#',
        Cell::Door => '+',
        Cell::Water => '~',
        Cell::Nothing => '_',
    }
}

fn cell_for(character: char) -> Option<Cell> {
    Cell::ALL.into_iter().find(|&cell| symbol(cell) == character)
}

/// What has been read of a file so far.
#[derive(Default)]
struct Reader<'a> {
    settings: Settings,
    /// Each setting that was given, with the place of its value.
    given: Vec<(&'a str, TextPosition)>,
    cells: Vec<Cell>,
    /// The length of the first row, or 0 before it.
    width: u32,
    /// The number of rows of floor 0, or 0 until that has ended.
    height: u32,
    /// The floor that is being read, and how many rows it has so far.
    floor: u32,
    rows: u32,
    /// The latest row or `floor` line, which is blamed if the floor ends too soon.
    latest: Option<TextPosition>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: Span<'a>) -> Result<(), ParseError> {
        if line.text.is_empty() {
            return Ok(());
        }
        let (key, rest) = line.split(|character| !character.is_ascii_alphanumeric() && !"_-".contains(character));
        // Letters that run on into cells are more likely a row with a wrong character than a key.
        let is_key = key.text.starts_with(|character: char| character.is_ascii_alphabetic())
            && !rest.text.starts_with(|character| cell_for(character).is_some());
        match key.text {
            "floor" => self.begin_floor(key, rest.trim()),
            _ if is_key => self.read_setting(key, rest.trim()),
            _ => self.read_row(line),
        }
    }

    fn read_setting(&mut self, key: Span<'a>, value: Span<'a>) -> Result<(), ParseError> {
        match key.text {
            "cell_size" => [self.settings.cell_size] = numbers(key, value)?,
            "floor_height" => [self.settings.floor_height] = numbers(key, value)?,
            "agent_radius" => [self.settings.agent_radius] = numbers(key, value)?,
            "game_origin" => self.settings.game_origin = numbers::<2>(key, value)?.into(),
            "game_cell" => self.settings.game_cell = Some(numbers::<2>(key, value)?.into()),
            _ => return Err(key.place.fault(UnknownName::new("key", &excerpt(key.text), KEYS).to_string())),
        }
        if !self.cells.is_empty() {
            return Err(key.place.fault(format!("`{}` must come before the first row", key.text)));
        }
        if let Some(earlier) = self.place_of(key.text) {
            return Err(key.place.fault(format!("`{}` was already given on line {}", key.text, earlier.line)));
        }
        self.given.push((key.text, value.place));
        Ok(())
    }

    fn begin_floor(&mut self, key: Span, number: Span) -> Result<(), ParseError> {
        // The first floor needs no such line, but may have one.
        if self.latest.is_some() {
            self.end_floor()?;
            self.floor += 1;
            check_size([self.width, self.height, self.floor + 1]).map_err(|cause| key.place.fault(cause))?;
        }
        if !number.text.is_empty() && number.text.parse() != Ok(self.floor) {
            let found = excerpt(number.text);
            let cause = format!("this is floor {}, and not `{found}`. Floors count up from 0", self.floor);
            return Err(number.place.fault(cause));
        }
        self.latest = Some(key.place);
        Ok(())
    }

    fn read_row(&mut self, row: Span) -> Result<(), ParseError> {
        let mut length = 0;
        let after = |cells: u32| TextPosition { column: row.place.column + cells as usize, ..row.place };
        for character in row.text.chars() {
            let unknown = || after(length).fault(format!("{character:?} is not one of `.#+~_`"));
            self.cells.push(cell_for(character).ok_or_else(unknown)?);
            if length == MAX_SIDE {
                return Err(after(length).fault(format!("the row is over the limit of {MAX_SIDE} cells")));
            }
            length += 1;
        }
        if self.width == 0 {
            self.width = length;
        }
        if length != self.width {
            let cause = format!("the row's length is {length}, but the first row's is {}", self.width);
            return Err(after(length.min(self.width)).fault(cause));
        }
        if self.rows == MAX_SIDE {
            return Err(row.place.fault(format!("the floor is over the limit of {MAX_SIDE} rows")));
        }
        if self.floor > 0 && self.rows == self.height {
            return Err(row.place.fault(format!("floor {} has more rows than floor 0's {}", self.floor, self.height)));
        }
        self.rows += 1;
        self.latest = Some(row.place);
        Ok(())
    }

    fn end_floor(&mut self) -> Result<(), ParseError> {
        let place = self.latest.unwrap_or(TextPosition::START);
        if self.cells.is_empty() {
            return Err(place.fault("it has no rows of cells on floor 0".to_owned()));
        }
        if self.rows < self.height {
            return Err(place.fault(format!("floor {} ends after {} of {} rows", self.floor, self.rows, self.height)));
        }
        self.height = std::mem::take(&mut self.rows);
        Ok(())
    }

    fn finish(mut self) -> Result<CellGrid, ParseError> {
        self.end_floor()?;
        let floors = self.floor + 1;
        self.settings
            .check(floors)
            .map_err(|bad| self.place_of(bad.key).unwrap_or(TextPosition::START).fault(bad.cause))?;
        Ok(CellGrid::from_cells([self.width, self.height, floors], self.settings, &self.cells))
    }

    fn place_of(&self, key: &str) -> Option<TextPosition> {
        self.given.iter().find(|(given, _)| *given == key).map(|&(_, place)| place)
    }
}

/// Reads the numbers that follow a key, of which there must be exactly `N`.
fn numbers<const N: usize>(key: Span, mut rest: Span) -> Result<[f32; N], ParseError> {
    let miscounted = |place: TextPosition| {
        place.fault(format!("`{}` takes {}", key.text, if N == 1 { "one number" } else { "two numbers" }))
    };
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        let (word, after) = rest.split(char::is_whitespace);
        if word.text.is_empty() {
            return Err(miscounted(word.place));
        }
        let parsed = word.text.parse::<f32>().ok().filter(|parsed| parsed.is_finite());
        *number = parsed.ok_or_else(|| word.place.fault(format!("`{}` is not a number", excerpt(word.text))))?;
        rest = after.trim();
    }
    if rest.text.is_empty() { Ok(numbers) } else { Err(miscounted(rest.place)) }
}
