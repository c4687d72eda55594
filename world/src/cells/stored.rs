//! A grid as saves and baked files hold it.

use super::cell::Cell;
use super::grid::{CellGrid, Settings};
use super::limits::{cell_count, check_size};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// How many of a run's low bits hold its kind of cell.
const KIND_BITS: u32 = 3;
const KIND_MASK: u32 = (1 << KIND_BITS) - 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredGrid {
    size: [u32; 3],
    settings: Settings,
    /// Each run of like cells: its length less one, above its kind. MessagePack holds a run of up to 16 in one byte.
    runs: Vec<u32>,
}

impl StoredGrid {
    fn unpack(self) -> Result<CellGrid, String> {
        check_size(self.size)?;
        let length = |run: u32| (run >> KIND_BITS) + 1;
        let expected = cell_count(self.size);
        let found: u64 = self.runs.iter().map(|&run| u64::from(length(run))).sum();
        if found != expected as u64 {
            return Err(format!("the grid has {found} cells, but its size calls for {expected}"));
        }
        let mut cells = Vec::with_capacity(expected);
        for run in self.runs {
            let kind = run & KIND_MASK;
            let cell =
                Cell::ALL.get(kind as usize).ok_or_else(|| format!("the grid has a cell of unknown kind {kind}"))?;
            cells.resize(cells.len() + length(run) as usize, *cell);
        }
        let grid = CellGrid::from_cells(self.size, self.settings, &cells);
        grid.check()?;
        Ok(grid)
    }
}

impl Serialize for CellGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut runs: Vec<u32> = Vec::new();
        for index in 0..cell_count(self.size) {
            let kind = self.pages.get(index) as u32;
            match runs.last_mut() {
                Some(run) if *run & KIND_MASK == kind => *run += 1 << KIND_BITS,
                _ => runs.push(kind),
            }
        }
        StoredGrid { size: self.wanted_size, settings: self.settings, runs }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for CellGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredGrid::deserialize(deserializer)?.unpack().map_err(D::Error::custom)
    }
}
