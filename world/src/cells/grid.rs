//! A grid's settings and cells.

use super::cell::{Cell, CellPos};
use super::limits::{cell_count, check_size};
use super::pages::Pages;
use crate::body::Size;
use crate::error::LevelError;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A level made of square tiles, on one floor or several.
///
/// Cell `(x, y, floor)` covers the world's X from `x` to `x + 1` times the cell size, and Z likewise from `y`. Its
/// ground is at a height of `floor` times the floor height.
///
/// A clone is cheap, and a later change copies only a small page of cells. The builders accept any value, and one that
/// is out of range is reported when the grid is made into a level.
///
/// ```
/// use greenroom_world::{Cell, CellGrid};
///
/// let mut grid = CellGrid::new(20, 10, Cell::Floor).game_units([0.0, 0.0], [32.0, 32.0]);
/// grid.set([3, 4], Cell::Wall)?;
/// assert_eq!(grid.get(grid.cell_at(grid.to_world([100.0, 140.0], 0))), Cell::Wall);
/// # Ok::<(), greenroom_world::LevelError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct CellGrid {
    /// The columns, rows and floors that were asked for, which may be past the limits.
    pub(super) wanted_size: [u32; 3],
    /// The columns, rows and floors that `pages` holds, which never are.
    pub(super) size: [u32; 3],
    pub(super) settings: Settings,
    /// The cells row by row, and floor by floor.
    pub(super) pages: Pages,
}

/// A grid's measures. [`CellGrid`]'s builders give their units and ranges.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    pub cell_size: f32,
    pub floor_height: f32,
    pub agent_radius: f32,
    pub game_origin: Vec2,
    /// A cell's size in the game's units, or `None` if those are metres.
    pub game_cell: Option<Vec2>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            cell_size: 1.0,
            floor_height: 3.0,
            agent_radius: Size::STANDING.radius,
            game_origin: Vec2::ZERO,
            game_cell: None,
        }
    }
}

impl CellGrid {
    /// One floor whose cells are all alike. Each side is 1 to 4,096 cells, and a grid past that holds no cells.
    pub fn new(width: u32, height: u32, fill: Cell) -> Self {
        let wanted_size = [width, height, 1];
        let size = if check_size(wanted_size).is_ok() { wanted_size } else { [0; 3] };
        Self { wanted_size, size, settings: Settings::default(), pages: Pages::filled(cell_count(size), fill) }
    }

    /// A grid from all of its cells, row by row and floor by floor. The size must have been checked.
    pub(super) fn from_cells(size: [u32; 3], settings: Settings, cells: &[Cell]) -> Self {
        Self { wanted_size: size, size, settings, pages: Pages::from_cells(cells) }
    }

    /// Sets the number of floors: 1 to 64, with at most 2²⁶ cells in all. New floors start as [`Cell::Nothing`].
    #[must_use]
    pub fn floors(mut self, floors: u32) -> Self {
        self.wanted_size[2] = floors;
        if check_size(self.wanted_size).is_ok() {
            self.size = self.wanted_size;
            self.pages = self.pages.resized(cell_count(self.size));
        }
        self
    }

    /// Sets the width of a cell. Metres, 0.1 to 100. The default is 1.
    #[must_use]
    pub fn cell_size(mut self, metres: f32) -> Self {
        self.settings.cell_size = metres;
        self
    }

    /// Sets the height from one floor's ground to the next, which walls fill. Metres, from 0.1. The default is 3.
    #[must_use]
    pub fn floor_height(mut self, metres: f32) -> Self {
        self.settings.floor_height = metres;
        self
    }

    /// Sets how far agents keep from walls. Metres, from 0 to the width of 4 cells. The default is the radius of
    /// [`Size::STANDING`].
    #[must_use]
    pub fn agent_radius(mut self, metres: f32) -> Self {
        self.settings.agent_radius = metres;
        self
    }

    /// Describes the game's own X and Y, for [`to_world`](Self::to_world) and [`to_game`](Self::to_game).
    ///
    /// `origin` is where the outer corner of cell (0, 0) is, and `cell` is a cell's size, such as 32 by 32 pixels. A
    /// negative size flips that axis. By default the origin is 0 and the units are metres.
    #[must_use]
    pub fn game_units(mut self, origin: impl Into<Vec2>, cell: impl Into<Vec2>) -> Self {
        self.settings.game_origin = origin.into();
        self.settings.game_cell = Some(cell.into());
        self
    }

    /// How many columns, rows and floors it holds.
    #[inline]
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// The width of a cell. Metres.
    pub(crate) fn metres_per_cell(&self) -> f32 {
        self.settings.cell_size
    }

    /// The height from one floor's ground to the next. Metres.
    pub(crate) fn storey_height(&self) -> f32 {
        self.settings.floor_height
    }

    /// How far agents keep from walls. Metres.
    pub(crate) fn radius(&self) -> f32 {
        self.settings.agent_radius
    }

    /// What is in a cell. Outside the grid that is [`Cell::Nothing`].
    #[inline]
    pub fn get(&self, place: impl Into<CellPos>) -> Cell {
        let place = place.into();
        if self.contains(place) { self.pages.get(self.index(place)) } else { Cell::Nothing }
    }

    /// Whether a cell is inside the grid.
    #[inline]
    pub fn contains(&self, place: impl Into<CellPos>) -> bool {
        let CellPos { x, y, floor } = place.into();
        let [width, height, floors] = self.size;
        // A negative number wraps round to one that is too large.
        (x as u32) < width && (y as u32) < height && (floor as u32) < floors
    }

    /// Changes a cell.
    ///
    /// # Errors
    /// When the cell is outside the grid.
    pub fn set(&mut self, place: impl Into<CellPos>, cell: Cell) -> Result<(), LevelError> {
        let place = place.into();
        self.check_cell(place).map_err(|cause| LevelError::new("cell grid", cause))?;
        self.pages.set(self.index(place), cell);
        Ok(())
    }

    /// Every cell with its place, row by row and floor by floor.
    pub fn cells(&self) -> impl Iterator<Item = (CellPos, Cell)> {
        let [width, height, floors] = self.size.map(|count| count as i32);
        let rows = (0..floors).flat_map(move |floor| (0..height).map(move |y| (y, floor)));
        let places = rows.flat_map(move |(y, floor)| (0..width).map(move |x| CellPos { x, y, floor }));
        places.enumerate().map(|(index, place)| (place, self.pages.get(index)))
    }

    /// Where `pages` holds a cell that is inside the grid.
    #[inline]
    fn index(&self, place: CellPos) -> usize {
        let [width, height, _] = self.size.map(|count| count as usize);
        (place.floor as usize * height + place.y as usize) * width + place.x as usize
    }
}

impl fmt::Debug for CellGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CellGrid")
            .field("size", &self.wanted_size)
            .field("cell_size", &self.settings.cell_size)
            .finish_non_exhaustive()
    }
}
