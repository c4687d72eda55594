//! A Moving AI `.scen` file: queries with their published path lengths.

use crate::error::LevelError;
use crate::geometry::MAX_COORDINATE;
use crate::text::{self, excerpt};
use glam::Vec3;
use std::path::Path;

/// One query in a Moving AI scenario file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScenRow {
    /// The start. The file's (x, y) is the world's (x, 0, y).
    pub from: Vec3,
    /// The goal.
    pub to: Vec3,
    /// The published length. For a grid it is that of an 8-way path between cells, so only an upper bound.
    pub length: f64,
}

impl ScenRow {
    /// Reads a `.scen` file. If all of its coordinates are whole numbers, they mean the centres of those cells.
    ///
    /// # Errors
    /// When it can't be read, has no rows, or has a malformed one.
    pub fn read(path: impl AsRef<Path>) -> Result<Vec<Self>, LevelError> {
        let name = path.as_ref().display().to_string();
        let blame = |cause| LevelError::new(&name, cause);
        let text = text::read(path.as_ref()).map_err(|error| blame(format!("can't be read: {error}")))?;
        let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty()).peekable();
        lines.next_if(|(line, _)| line.to_ascii_lowercase().starts_with("version"));
        let rows = lines.map(|(line, number)| Self::parse(line).map_err(|cause| blame(cause).at(number)));
        let mut rows = rows.collect::<Result<Vec<Self>, LevelError>>()?;
        if rows.is_empty() {
            return Err(blame("it has no rows".to_owned()));
        }
        if rows.iter().all(|row| row.from.fract() == Vec3::ZERO && row.to.fract() == Vec3::ZERO) {
            let centre = Vec3::new(0.5, 0.0, 0.5);
            for row in &mut rows {
                row.from += centre;
                row.to += centre;
            }
        }
        Ok(rows)
    }

    fn parse(line: &str) -> Result<Self, String> {
        // The map's name may have spaces in it, so fields are counted from the end.
        let words: Vec<&str> = line.split_whitespace().collect();
        let [_, _, .., width, height, x, y, goal_x, goal_y, length] = words[..] else {
            let fields = "bucket, map, width, height, start x and y, goal x and y, length";
            return Err(format!("the row has {} of its 9 fields: {fields}", words.len()));
        };
        let number = |word: &str, limit: f64| {
            let number = word.replacen(',', ".", 1).parse::<f64>().ok().filter(|number| number.abs() <= limit);
            number.ok_or_else(|| format!("`{}` is not a number within {limit} m", excerpt(word)))
        };
        let coordinate = |word| number(word, MAX_COORDINATE.into()).map(|number| number as f32);
        let place = |x, y| Ok::<_, String>(Vec3::new(coordinate(x)?, 0.0, coordinate(y)?));
        // The map's size is checked, but not used.
        place(width, height)?;
        Ok(Self { from: place(x, y)?, to: place(goal_x, goal_y)?, length: number(length, 1e12)? })
    }
}
