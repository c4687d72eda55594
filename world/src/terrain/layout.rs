//! What a game adds to a level in play.

use super::chunk::{self, Chunk};
use crate::cells::{Cell, CellGrid, CellPos};
use crate::door::Door;
use crate::level::Level;
use crate::name::Name;
use crate::navmesh::{Link, NavMesh};
use crate::obstacle::Obstacle;
use crate::shared_map::SharedMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// All that a game has added to a level or changed in it, each thing under a name of its choosing. Cheap to clone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Layout {
    /// The obstacles, which are cut out of every navmesh.
    pub obstacles: SharedMap<Name, Obstacle>,
    /// The links, which are placed on every navmesh.
    pub links: SharedMap<Name, Link>,
    /// The doors, with those of a grid's cells.
    pub doors: SharedMap<Name, Door>,
    /// The chunks.
    #[serde(with = "chunk")]
    pub chunks: SharedMap<Name, Chunk>,
    /// The chunks that have been unloaded. Only their navmeshes are left, for dormant NPCs to travel on.
    #[serde(with = "chunk")]
    pub unloaded_chunks: SharedMap<Name, Chunk>,
    /// Meshes for agents of other sizes. One named [`DEFAULT_MESH`](Self::DEFAULT_MESH) replaces the level's own.
    pub meshes: SharedMap<Name, Arc<NavMesh>>,
    /// A level that takes the place of the first one.
    pub level: Option<Level>,
    /// The cells that differ from those of the level's grid.
    #[serde(with = "cell_list")]
    pub(super) cells: SharedMap<CellPos, Cell>,
}

impl Layout {
    /// The name of the level's own navmesh.
    pub const DEFAULT_MESH: Name = Name::literal("default");

    /// The cells that differ from those of the level's grid.
    pub fn cells(&self) -> &SharedMap<CellPos, Cell> {
        &self.cells
    }

    /// Changes a cell of the level's `grid`. Its door comes or goes with it, and those beside it turn to fit.
    pub fn set_cell(&mut self, grid: &CellGrid, place: impl Into<CellPos>, cell: Cell) {
        let place = place.into();
        if !grid.contains(place) {
            return;
        }
        if self.cell(grid, place) == Cell::Door && cell != Cell::Door {
            self.doors.remove(&Door::name_at(place));
        }
        if grid.get(place) == cell {
            self.cells.remove(&place);
        } else {
            self.cells.insert(place, cell);
        }
        for [x, y] in [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]] {
            self.fit_door(grid, CellPos { x: place.x + x, y: place.y + y, ..place });
        }
    }

    /// Checks the numbers of everything in it.
    ///
    /// # Errors
    /// Names the first thing that has a number out of range.
    pub fn check(&self) -> Result<(), String> {
        fn each<T>(what: &str, all: &SharedMap<Name, T>, check: fn(&T) -> Result<(), String>) -> Result<(), String> {
            all.iter().try_for_each(|(name, it)| check(it).map_err(|cause| format!("the {what} `{name}`: {cause}")))
        }
        each("obstacle", &self.obstacles, Obstacle::check)?;
        each("link", &self.links, Link::check)?;
        each("door", &self.doors, Door::check)?;
        each("chunk", &self.chunks, Chunk::check)?;
        each("chunk", &self.unloaded_chunks, Chunk::check)
    }

    /// Drops the cells that a level's grid doesn't have, and gives it a door for each cell that is one and for no
    /// other.
    pub(super) fn fit_to(&mut self, level: &Level) {
        let grid = level.cells();
        let is_changed = |(place, cell): &(&CellPos, &Cell)| {
            grid.is_some_and(|it| it.contains(**place) && it.get(**place) != **cell)
        };
        if !self.cells.iter().all(|entry| is_changed(&entry)) {
            self.cells = self.cells.iter().filter(is_changed).map(|(place, cell)| (*place, *cell)).collect();
        }
        for (name, door) in self.doors.clone().iter() {
            if door.cell.is_some_and(|place| grid.is_none_or(|grid| self.cell(grid, place) != Cell::Door)) {
                self.doors.remove(name);
            }
        }
        let Some(grid) = grid else { return };
        let changed = self.cells.clone();
        let all = grid.cells().chain(changed.iter().map(|(place, cell)| (*place, *cell)));
        for (place, _) in all.filter(|(_, cell)| *cell == Cell::Door) {
            self.fit_door(grid, place);
        }
    }

    /// Gives a cell that is a door its door, and turns that to fit the cells beside it.
    pub(super) fn fit_door(&mut self, grid: &CellGrid, place: CellPos) {
        if self.cell(grid, place) == Cell::Door {
            let name = Door::name_at(place);
            let door = self.doors.get(&name).cloned().unwrap_or_else(|| Door::new(grid.centre(place)));
            let door = door.in_cell(grid, place, |other| self.cell(grid, other));
            if self.doors.get(&name) != Some(&door) {
                self.doors.insert(name, door);
            }
        }
    }

    fn cell(&self, grid: &CellGrid, place: CellPos) -> Cell {
        self.cells.get(&place).copied().unwrap_or_else(|| grid.get(place))
    }
}

/// Stores cells as a list, because not every format can have a place as a key.
mod cell_list {
    use super::{Cell, CellPos, SharedMap};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(cells: &SharedMap<CellPos, Cell>, serializer: S) -> Result<S::Ok, S::Error> {
        let list: Vec<([i32; 3], Cell)> = cells.iter().map(|(at, cell)| ([at.x, at.y, at.floor], *cell)).collect();
        list.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<SharedMap<CellPos, Cell>, D::Error> {
        let list = Vec::<([i32; 3], Cell)>::deserialize(deserializer)?;
        Ok(list.into_iter().map(|(place, cell)| (place.into(), cell)).collect())
    }
}
