//! Tests of the cell grid, and the grids that they share.

mod grid;
mod sight;
mod text_file;
mod triangles;

use super::{Cell, CellGrid};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn parsed(text: &str) -> CellGrid {
    CellGrid::parse("test.grid", text).unwrap()
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// A grid of 7 by 5 cells on 3 floors, with any cells and measures.
fn any_grid() -> impl Strategy<Value = CellGrid> {
    let cells = prop::collection::vec(prop::sample::select(&Cell::ALL[..]), 7 * 5 * 3);
    (cells, 0.1..3.0_f32, 0.5..4.0_f32).prop_map(|(cells, cell_size, floor_height)| {
        let mut grid = CellGrid::new(7, 5, Cell::Floor).floors(3).cell_size(cell_size).floor_height(floor_height);
        for ((place, _), cell) in grid.clone().cells().zip(cells) {
            grid.set(place, cell).unwrap();
        }
        grid
    })
}
