//! Tests of a grid's cells, limits, coordinates and stored form.

use super::*;
use crate::cells::CellPos;
use glam::{Vec2, Vec3};
use serde_json::json;

#[test]
fn changing_a_clone_leaves_the_original_alone() {
    let original = CellGrid::new(4096, 4096, Cell::Floor).floors(4);
    let mut copy = original.clone();
    for place in [[0, 0, 0], [4095, 63, 0], [0, 64, 0], [4095, 4095, 3]] {
        let before = original.get(place);
        copy.set(place, Cell::Wall).unwrap();
        assert_eq!([original.get(place), copy.get(place)], [before, Cell::Wall]);
        assert_ne!(copy, original);
        copy.set(place, before).unwrap();
        assert_eq!(copy, original);
    }
}

#[test]
fn new_floors_are_empty_even_where_one_was_removed() {
    let mut grid = CellGrid::new(2, 1, Cell::Water).floors(2);
    grid.set([1, 0, 1], Cell::Wall).unwrap();
    let cells: Vec<_> = grid.floors(1).floors(2).cells().map(|(place, cell)| format!("{place} {cell:?}")).collect();
    assert_eq!(cells, ["(0, 0) Water", "(1, 0) Water", "(0, 0) on floor 1 Nothing", "(1, 0) on floor 1 Nothing"]);
}

#[test]
fn a_cell_outside_the_grid_is_nothing_and_cannot_be_set() {
    let mut grid = CellGrid::new(3, 2, Cell::Floor);
    for place in [[-1, 0, 0], [3, 0, 0], [0, 2, 0], [0, 0, 1], [i32::MIN, i32::MAX, -1]] {
        assert_eq!(grid.get(place), Cell::Nothing);
        assert!(grid.set(place, Cell::Wall).is_err());
    }
    let error = grid.set((3, 4), Cell::Wall).unwrap_err();
    assert_eq!(error.cause, "cell (3, 4) is outside the grid, which has 3 by 2 cells and 1 floor");
}

#[test]
fn a_setting_out_of_range_is_named_and_nothing_panics() {
    let small = || CellGrid::new(4, 4, Cell::Wall);
    for (grid, expected) in [
        (CellGrid::new(u32::MAX, u32::MAX, Cell::Floor).floors(u32::MAX), "width is 4294967295"),
        (CellGrid::new(4, 0, Cell::Floor), "height is 0"),
        (small().floors(0), "0 floors"),
        (small().floors(65), "65 floors"),
        (CellGrid::new(4096, 4096, Cell::Floor).floors(5), "limit of 67108864 cells"),
        (small().cell_size(0.0), "`cell_size` is 0"),
        (small().cell_size(f32::NAN), "`cell_size` is NaN"),
        (small().floor_height(0.0), "`floor_height` is 0"),
        (small().floors(2).floor_height(6e5), "`floor_height` is 600000"),
        (small().cell_size(0.5).agent_radius(2.1), "`agent_radius` is 2.1, but must be from 0 to 2 m"),
        (small().game_units([f32::INFINITY, 0.0], [1.0, 1.0]), "`game_origin`"),
        (small().game_units([0.0, 0.0], [32.0, 0.0]), "`game_cell`"),
    ] {
        let cause = grid.check().unwrap_err();
        assert!(cause.contains(expected), "{cause}");
        grid.is_clear(Vec3::splat(-1.0), Vec3::splat(9.0));
    }
    assert_eq!(small().cell_size(0.1).floors(65).floors(64).check(), Ok(()));
}

#[test]
fn feet_just_under_a_floor_are_on_it() {
    let grid = CellGrid::new(8, 6, Cell::Floor).floors(2).cell_size(2.0);
    assert_eq!(grid.bounds(), [Vec3::ZERO, Vec3::new(16.0, 6.0, 12.0)]);
    assert_eq!(grid.centre([3, 4, 1]), Vec3::new(7.0, 3.0, 9.0));
    assert_eq!(grid.cell_at(Vec3::new(7.0, 2.95, 9.0)), CellPos::from([3, 4, 1]));
    assert_eq!(grid.cell_at(Vec3::new(-0.1, 2.5, 9.0)), CellPos::from([-1, 4]));
    assert!(!grid.contains(grid.cell_at(Vec3::NAN)));
}

#[test]
fn game_units_shift_scale_and_flip() {
    let metres = CellGrid::new(8, 8, Cell::Floor).cell_size(2.0);
    assert_eq!(metres.to_game(Vec3::new(3.0, 9.0, 5.0)), Vec2::new(3.0, 5.0));
    let pixels = metres.game_units([100.0, 200.0], [32.0, -16.0]);
    assert_eq!(pixels.to_world([148.0, 160.0], 1), Vec3::new(3.0, 3.0, 5.0));
    assert_eq!(pixels.to_game(Vec3::new(3.0, 3.0, 5.0)), Vec2::new(148.0, 160.0));
    assert_eq!(pixels.direction_to_game(Vec3::ONE), Vec2::new(16.0, -8.0));
}

#[test]
fn a_large_plain_grid_is_stored_in_a_few_bytes() {
    let mut grid = CellGrid::new(1000, 700, Cell::Floor).floors(2);
    grid.set([500, 300], Cell::Door).unwrap();
    let bytes = rmp_serde::to_vec(&grid).unwrap();
    assert!(bytes.len() < 64, "{}", bytes.len());
    assert_eq!(rmp_serde::from_slice::<CellGrid>(&bytes).unwrap(), grid);
}

#[test]
fn a_damaged_stored_grid_is_refused() {
    for (field, value, expected) in [
        ("/size/0", json!(u32::MAX), "width"),
        ("/runs", json!([]), "has 0 cells"),
        ("/runs", json!([u32::MAX, u32::MAX]), "calls for 2"),
        ("/runs/0", json!(7), "unknown kind 7"),
        ("/settings/cell_size", json!(-1), "`cell_size`"),
    ] {
        let mut stored = serde_json::to_value(parsed(".#")).unwrap();
        *stored.pointer_mut(field).unwrap() = value;
        let error = serde_json::from_value::<CellGrid>(stored).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_grid_comes_back_from_bytes_and_from_text(grid in any_grid()) {
        for grid in [grid.clone(), grid.game_units([-0.1, 7.0], [32.0, -32.0])] {
            prop_assert_eq!(&rmp_serde::from_slice::<CellGrid>(&rmp_serde::to_vec(&grid).unwrap()).unwrap(), &grid);
            prop_assert_eq!(&parsed(&grid.to_text()), &grid);
        }
    }
}
