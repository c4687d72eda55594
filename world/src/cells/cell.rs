//! What a cell holds, and where it is in its grid.

use glam::IVec2;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What fills one cell of a [`CellGrid`](super::CellGrid).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cell {
    /// Open ground.
    Floor,
    /// A solid block, as high as its floor.
    Wall,
    /// Ground with a doorway on it.
    Door,
    /// Ground under water that can be waded through.
    Water,
    /// A hole or open air, which can be seen through but not walked on.
    Nothing,
}

impl Cell {
    /// Every kind of cell. Saves hold a cell's index in this list, so a new kind goes at the end.
    pub(super) const ALL: [Self; 5] = [Self::Floor, Self::Wall, Self::Door, Self::Water, Self::Nothing];

    /// Whether it can be walked on, as floor, doors and water can.
    #[inline]
    pub fn is_walkable(self) -> bool {
        matches!(self, Self::Floor | Self::Door | Self::Water)
    }
}

/// The place of a cell in a [`CellGrid`](super::CellGrid). One that is made from two numbers is on floor 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CellPos {
    /// The column, from 0. It runs along the world's X.
    pub x: i32,
    /// The row, from 0. It runs along the world's Z.
    pub y: i32,
    /// The floor, from 0 for the lowest.
    pub floor: i32,
}

impl From<[i32; 2]> for CellPos {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y, floor: 0 }
    }
}

impl From<[i32; 3]> for CellPos {
    fn from([x, y, floor]: [i32; 3]) -> Self {
        Self { x, y, floor }
    }
}

impl From<(i32, i32)> for CellPos {
    fn from((x, y): (i32, i32)) -> Self {
        Self { x, y, floor: 0 }
    }
}

impl From<IVec2> for CellPos {
    fn from(place: IVec2) -> Self {
        place.to_array().into()
    }
}

impl fmt::Display for CellPos {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)?;
        if self.floor != 0 {
            write!(f, " on floor {}", self.floor)?;
        }
        Ok(())
    }
}
