//! Tests of rays through a grid.

use super::*;
use crate::ray::Ray;
use glam::{DVec3, Vec3};

fn eye(grid: &CellGrid, place: [i32; 3]) -> Vec3 {
    grid.centre(place) + Vec3::Y * 1.65
}

/// Whether two points see each other, which must be the same from both ends.
fn sees(grid: &CellGrid, one: impl Into<Vec3>, other: impl Into<Vec3>) -> bool {
    let [one, other] = [one.into(), other.into()];
    assert_eq!(grid.is_clear(one, other), grid.is_clear(other, one), "{one} and {other}");
    grid.is_clear(one, other)
}

#[test]
fn only_walls_stop_a_level_ray() {
    let grid = parsed(".+~_#.");
    let east = |x, y, range| grid.cast(Ray::new([x, y, 0.5], [7.0, 0.0, 0.0]), range);
    assert_eq!(east(0.5, 1.0, 10.0), Some(3.5));
    assert_eq!(east(0.5, 1.0, 3.0), None);
    assert_eq!(east(4.5, 1.0, 10.0), Some(0.0));
    assert_eq!(east(0.5, 3.1, 10.0), None);
    assert_eq!(east(-1e6, 1.0, f32::INFINITY), Some(1_000_004.0));
    assert!(sees(&grid, [0.5, 1.0, 0.5], [4.0, 1.0, 0.5]));
}

#[test]
fn no_ray_slips_between_walls_that_touch_at_a_corner() {
    for cell_size in [0.1, 0.7, 1.0, 33.3] {
        for (text, from, to) in [(".#\n#.", [0, 0, 0], [1, 1, 0]), ("#.\n.#", [1, 0, 0], [0, 1, 0])] {
            let grid = parsed(text).cell_size(cell_size);
            assert!(!sees(&grid, eye(&grid, from), eye(&grid, to)));
            assert!(!sees(&grid, [cell_size, 1.0, -1.0], [cell_size, 1.0, 99.0]));
            assert!(!sees(&grid, [-1.0, 1.0, cell_size], [99.0, 1.0, cell_size]));
        }
    }
}

#[test]
fn floors_hide_each_other_except_through_a_hole() {
    let grid = parsed("....\nfloor\n.._.");
    assert!(!sees(&grid, eye(&grid, [0, 0, 0]), eye(&grid, [1, 0, 1])));
    assert!(!sees(&grid, eye(&grid, [0, 0, 0]), grid.centre([1, 0, 1])));
    assert!(sees(&grid, eye(&grid, [1, 0, 0]), eye(&grid, [3, 0, 1])));
    assert_eq!(grid.cast(Ray::new([2.5, 5.0, 0.5], Vec3::NEG_Y), 9.0), Some(5.0));
}

#[test]
fn a_ray_may_start_or_end_on_the_ground_even_above_a_wall() {
    for floor_height in [2.3, 2.7, 3.0, 3.1] {
        let grid = parsed("...\nfloor\n...\nfloor\n###\nfloor\n...").floor_height(floor_height);
        for floor in [0, 1, 3] {
            let feet = grid.centre([2, 0, floor]);
            let eye = eye(&grid, [0, 0, floor]);
            assert!(sees(&grid, eye, feet));
            assert!(sees(&grid, grid.centre([0, 0, floor]), feet));
            assert_eq!(grid.cast(Ray::through(eye, feet), eye.distance(feet)), None);
        }
    }
}

#[test]
fn rays_of_extreme_numbers_end_and_stay_within_their_range() {
    let grid = parsed(".#\n#_\nfloor\n_.\n.#");
    let numbers = [0.0, 1e-40, 1.5, -1e30, f32::MAX, f32::NEG_INFINITY, f32::NAN];
    let points: Vec<_> = (0..343).map(|at| Vec3::from([at % 7, at / 7 % 7, at / 49].map(|at| numbers[at]))).collect();
    for &one in &points {
        for &other in &points {
            grid.is_clear(one, other);
            assert!(grid.cast(Ray::new(one, other), f32::INFINITY).is_none_or(|hit| hit >= 0.0 && hit.is_finite()));
        }
        assert!(grid.is_clear(one, one));
        assert_eq!(grid.cast(Ray::new(one, Vec3::X), f32::NAN), None);
    }
}

/// Tests a ray against every cell's box, grown by `margin` metres. Ground is a box with no height.
fn slow_cast(grid: &CellGrid, ray: Ray, margin: f64) -> f64 {
    let origin = ray.origin.as_dvec3();
    let direction = ray.direction.as_dvec3().normalize();
    let extent = Vec3::new(grid.metres_per_cell(), grid.storey_height(), grid.metres_per_cell()).as_dvec3();
    let solids = grid.cells().filter(|&(_, cell)| cell != Cell::Nothing);
    let hits = solids.filter_map(|(place, cell)| {
        let low = DVec3::new(place.x.into(), place.floor.into(), place.y.into()) * extent;
        let high = low + extent * DVec3::new(1.0, f64::from(cell == Cell::Wall), 1.0);
        let margin = DVec3::new(margin, margin.max(0.0), margin);
        let [one, other] = [low - margin, high + margin].map(|corner| (corner - origin) / direction);
        let enter = one.min(other).max_element().max(0.0);
        (enter <= one.max(other).min_element()).then_some(enter)
    });
    hits.fold(f64::INFINITY, f64::min)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn cast_agrees_with_testing_every_cell(
        grid in any_grid(),
        rays in prop::collection::vec(([-0.5..1.5_f32, -0.5..1.5, -0.5..1.5], [0.0..1.0_f32, 0.0..1.0, 0.0..1.0]), 50),
        range in 0.1..30.0_f32,
    ) {
        for (from, to) in rays {
            let [from, to] = [from, to].map(|share| Vec3::from(share) * grid.bounds()[1]);
            let ray = Ray::through(from, to);
            // A ray that grazes a cell may go either way, so larger and smaller boxes bound the answer.
            let [nearest, furthest] = [2e-3, -2e-3].map(|margin| slow_cast(&grid, ray, margin).min(range.into()));
            let found = f64::from(grid.cast(ray, range).unwrap_or(range));
            prop_assert!(nearest - 1e-4 <= found && found <= furthest + 1e-4, "{ray:?}: {nearest} {found} {furthest}");
            prop_assert_eq!(grid.is_clear(from, to), grid.cast(ray, from.distance(to)).is_none());
        }
    }
}
