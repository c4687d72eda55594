//! Casting rays through a grid: floor by floor, and on each floor from one grid line to the next.
//!
//! A ray that grazes a wall's side or corner is stopped, so none slips between two walls, and a diagonal between the
//! centres of cells gives the same answer from both ends. A point on the ground belongs to the floor that stands on
//! that ground, so it is seen from above and hidden from below.

use super::cell::Cell;
use super::grid::CellGrid;
use super::limits::MAX_SIDE;
use crate::ray::Ray;
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use std::ops::RangeInclusive;

/// How near to a grid line a point must be to touch it. Cells. It covers the rounding of `f32` in the widest grid.
const TOUCH: f64 = 5e-4;
/// How far under the ground a point may be and still be on it. Floors.
const ON_GROUND: f64 = 1e-4;

/// A ray whose coordinates count cells and floors, while distances along it are still in metres.
struct GridRay {
    origin: DVec3,
    per_metre: DVec3,
}

impl GridRay {
    fn at(&self, distance: f64) -> DVec3 {
        self.origin + self.per_metre * distance
    }
}

impl CellGrid {
    /// The distance to the first wall or ground along `ray`, if there is one within `range` metres. A ray that has no
    /// direction or isn't finite meets nothing.
    pub(crate) fn cast(&self, ray: Ray, range: f32) -> Option<f32> {
        let hit = self.first_hit(ray.origin.as_dvec3(), ray.direction.as_dvec3(), range.into())?;
        Some(hit as f32)
    }

    /// Whether no wall or ground lies between two points.
    pub(crate) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let offset = to.as_dvec3() - from.as_dvec3();
        self.first_hit(from.as_dvec3(), offset, offset.length()).is_none()
    }

    fn first_hit(&self, origin: DVec3, direction: DVec3, range: f64) -> Option<f64> {
        let direction = direction.try_normalize()?;
        if !origin.is_finite() || range.is_nan() || range <= 0.0 {
            return None;
        }
        let range = range.min(f32::MAX.into());
        let extent = self.cell_extent().as_dvec3();
        let ray = GridRay { origin: origin / extent, per_metre: direction / extent };
        let [mut start, leave] = self.stretch_over_grid(&ray, range)?;

        let floor_at = |distance| whole(ray.at(distance).y + ON_GROUND).min(self.size[2] as i32);
        let mut floor = floor_at(start);
        let last_floor = floor_at(leave);
        while floor != last_floor {
            let next_floor = floor + (last_floor - floor).signum();
            let ground = floor.max(next_floor);
            let end = ((f64::from(ground) - ray.origin.y) / ray.per_metre.y).max(start).min(leave);
            if let Some(hit) = self.first_wall(&ray, floor, start, end) {
                return Some(hit);
            }
            if self.has_ground(ray.at(end).xz(), ground) {
                return Some(end);
            }
            floor = next_floor;
            start = end;
        }
        self.first_wall(&ray, floor, start, leave)
    }

    /// The distances between which a ray is within a cell of the grid, as seen from above.
    fn stretch_over_grid(&self, ray: &GridRay, range: f64) -> Option<[f64; 2]> {
        let mut enter = 0.0_f64;
        let mut leave = range;
        for axis in 0..2 {
            let origin = ray.origin.xz()[axis];
            let per_metre = ray.per_metre.xz()[axis];
            let [low, high] = [-1.0, f64::from(self.size[axis]) + 1.0];
            if per_metre != 0.0 {
                let [one, other] = [low, high].map(|side| (side - origin) / per_metre);
                enter = enter.max(one.min(other));
                leave = leave.min(one.max(other));
            } else if !(low..=high).contains(&origin) {
                return None;
            }
        }
        (enter <= leave).then_some([enter, leave])
    }

    /// The distance to the first wall of one floor, between two distances along a ray.
    fn first_wall(&self, ray: &GridRay, floor: i32, start: f64, end: f64) -> Option<f64> {
        if !self.contains([0, 0, floor]) {
            return None;
        }
        let is_wall = |x, y| self.get([x, y, floor]) == Cell::Wall;
        let mut columns = AxisWalk::new(ray.origin.x, ray.per_metre.x, start, end);
        let mut rows = AxisWalk::new(ray.origin.z, ray.per_metre.z, start, end);
        if columns.first_cells().any(|x| rows.first_cells().any(|y| is_wall(x, y))) {
            return Some(start);
        }
        while columns.lines_left > 0 || rows.lines_left > 0 {
            let distance = columns.next_line.min(rows.next_line);
            let is_hit = if rows.lines_left == 0 || (columns.lines_left > 0 && columns.next_line < rows.next_line) {
                let x = columns.cross_line();
                rows.cells_at(distance).any(|y| is_wall(x, y))
            } else {
                let y = rows.cross_line();
                columns.cells_at(distance).any(|x| is_wall(x, y))
            };
            if is_hit {
                return Some(distance.max(start).min(end));
            }
        }
        None
    }

    /// Whether a point, counted in cells, touches the ground of a floor.
    fn has_ground(&self, point: DVec2, floor: i32) -> bool {
        touched(point.x).any(|x| touched(point.y).any(|y| self.get([x, y, floor]) != Cell::Nothing))
    }
}

/// A ray's progress across the columns or across the rows.
struct AxisWalk {
    origin: f64,
    per_metre: f64,
    /// The column or row that the ray is in.
    cell: i32,
    /// What is added to `cell` at each line: 1, -1, or 0 if the ray crosses none.
    step: i32,
    lines_left: i32,
    /// The distance to the next line, which is infinite if none is left.
    next_line: f64,
}

impl AxisWalk {
    fn new(origin: f64, per_metre: f64, start: f64, end: f64) -> Self {
        let step = i32::from(per_metre > 0.0) - i32::from(per_metre < 0.0);
        // Both ends are drawn in a little, so that a ray may start or end on the side of a wall.
        let inset = f64::from(step) * TOUCH;
        let cell = whole(origin + per_metre * start + inset);
        let last_cell = whole(origin + per_metre * end - inset);
        let lines_left = ((last_cell - cell) * step).max(0);
        let mut walk = Self { origin, per_metre, cell, step, lines_left, next_line: f64::INFINITY };
        walk.find_next_line();
        walk
    }

    /// The cell that the walk starts in, or the cells on both sides of a line that it runs along.
    fn first_cells(&self) -> RangeInclusive<i32> {
        if self.step == 0 { touched(self.origin) } else { self.cell..=self.cell }
    }

    fn cells_at(&self, distance: f64) -> RangeInclusive<i32> {
        touched(self.origin + self.per_metre * distance)
    }

    /// Steps into the next cell, and returns it.
    fn cross_line(&mut self) -> i32 {
        self.cell += self.step;
        self.lines_left -= 1;
        self.find_next_line();
        self.cell
    }

    fn find_next_line(&mut self) {
        let line = f64::from(self.cell + self.step.max(0));
        self.next_line = if self.lines_left > 0 { (line - self.origin) / self.per_metre } else { f64::INFINITY };
    }
}

/// The column or row that a coordinate is in, or both of them if it is on the line between two.
fn touched(coordinate: f64) -> RangeInclusive<i32> {
    whole(coordinate - TOUCH)..=whole(coordinate + TOUCH)
}

/// Rounds down to a column, row or floor that is at most one outside the largest grid, which bounds every walk.
fn whole(coordinate: f64) -> i32 {
    (coordinate.clamp(-1.0, MAX_SIDE.into()) + 1.0) as i32 - 1
}
