//! The ranges of a grid's size and settings, and the messages for what is outside them.

use super::cell::CellPos;
use super::grid::{CellGrid, Settings};
use crate::geometry::MAX_COORDINATE;

/// The most cells along either side of a grid.
pub(super) const MAX_SIDE: u32 = 4096;
const MAX_FLOORS: u32 = 64;
/// The most cells on all floors together.
const MAX_CELLS: usize = 1 << 26;
/// The least width and height of a cell. Metres.
const MIN_CELL_SIZE: f32 = 0.1;
/// The greatest width of a cell. Metres.
const MAX_CELL_SIZE: f32 = 100.0;
/// The greatest radius of an agent. Cells.
const MAX_RADIUS: f32 = 4.0;

// No grid can be too wide for the world, so only its height is checked against `MAX_COORDINATE`.
const _: () = assert!(MAX_SIDE as f32 * MAX_CELL_SIZE <= MAX_COORDINATE);

/// A setting that is out of range.
pub(super) struct BadSetting {
    /// Its name in a `.grid` file.
    pub key: &'static str,
    pub cause: String,
}

impl CellGrid {
    /// Names the first setting that is out of range.
    pub(crate) fn check(&self) -> Result<(), String> {
        check_size(self.wanted_size)?;
        self.settings.check(self.size[2]).map_err(|bad| bad.cause)
    }

    /// Fails if a cell is outside the grid.
    pub(crate) fn check_cell(&self, place: CellPos) -> Result<(), String> {
        if self.contains(place) {
            return Ok(());
        }
        // Where the size that was asked for was refused, that is the mistake to report.
        check_size(self.wanted_size)?;
        let [width, height, floors] = self.size;
        let plural = if floors == 1 { "" } else { "s" };
        Err(format!("cell {place} is outside the grid, which has {width} by {height} cells and {floors} floor{plural}"))
    }
}

impl Settings {
    pub(super) fn check(&self, floors: u32) -> Result<(), BadSetting> {
        check_metres("cell_size", self.cell_size, MIN_CELL_SIZE, MAX_CELL_SIZE)?;
        check_metres("floor_height", self.floor_height, MIN_CELL_SIZE, (MAX_COORDINATE / floors as f32).floor())?;
        check_metres("agent_radius", self.agent_radius, 0.0, MAX_RADIUS * self.cell_size)?;
        if !self.game_origin.is_finite() {
            let cause = format!("`game_origin` is {}, but both numbers must be finite", self.game_origin);
            return Err(BadSetting { key: "game_origin", cause });
        }
        if let Some(cell) = self.game_cell
            && !(cell.x.is_normal() && cell.y.is_normal())
        {
            let cause = format!("`game_cell` is {cell}, but both numbers must be finite and not 0");
            return Err(BadSetting { key: "game_cell", cause });
        }
        Ok(())
    }
}

fn check_metres(key: &'static str, value: f32, least: f32, most: f32) -> Result<(), BadSetting> {
    if (least..=most).contains(&value) {
        return Ok(());
    }
    Err(BadSetting { key, cause: format!("`{key}` is {value}, but must be from {least} to {most} m") })
}

/// Fails if a grid can't have this many columns, rows and floors.
pub(super) fn check_size(size: [u32; 3]) -> Result<(), String> {
    let [width, height, floors] = size;
    for (side, count) in [("width", width), ("height", height)] {
        if !(1..=MAX_SIDE).contains(&count) {
            return Err(format!("the grid's {side} is {count} cells, but must be from 1 to {MAX_SIDE}"));
        }
    }
    if !(1..=MAX_FLOORS).contains(&floors) {
        return Err(format!("the grid has {floors} floors, but must have from 1 to {MAX_FLOORS}"));
    }
    if cell_count(size) > MAX_CELLS {
        return Err(format!("{floors} floors of {width} by {height} cells are over the limit of {MAX_CELLS} cells"));
    }
    Ok(())
}

/// How many cells a grid has, whose sides and floors are each within their limit.
pub(super) fn cell_count(size: [u32; 3]) -> usize {
    size.iter().map(|&count| count as usize).product()
}
