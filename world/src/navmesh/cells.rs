//! The ground of a grid of cells.
//!
//! It keeps an agent's radius from every cell that can't be walked on, along each axis. That needs no voxels, and is
//! exact: a corridor of one cell is open to any agent that is narrower than the cell.

use super::area::Area;
use super::mesh::NavMesh;
use super::tiles::{Ground, TileSource};
use crate::body::Size;
use crate::buckets::{Rect, grown};
use crate::cells::{Cell, CellGrid, CellPos};
use crate::obstacle::Obstacle;
use glam::{Vec2, Vec3, Vec3Swizzles};
use std::ops::RangeInclusive;

/// A tile is at least this many cells wide.
const TILE_CELLS: f32 = 8.0;
/// Lines that are closer than this share of a cell count as one.
const SAME_LINE: f32 = 1e-3;

/// A strip of a tile along one axis, within which it makes no difference where an agent stands.
struct Strip {
    from: f32,
    to: f32,
    /// The cell under the agent's centre.
    cell: i32,
    /// The cells that the agent touches.
    touched: RangeInclusive<i32>,
}

struct BareCells<'a>(&'a CellGrid, f32);

impl TileSource for BareCells<'_> {
    fn add_ground(&self, ground: &mut Ground) {
        ground.add_cells(self.0, self.1);
    }

    fn obstacles(&self, _: Rect) -> Vec<(Rect, &Obstacle)> {
        Vec::new()
    }
}

impl NavMesh {
    /// The mesh of a grid for agents of a radius. Its doors aren't cut out.
    pub(crate) fn of_cells(cells: &CellGrid, agent_radius: f32) -> Self {
        let height = Size::STANDING.height.min(0.9 * cells.storey_height());
        let mut mesh = Self::in_squares(TILE_CELLS * cells.metres_per_cell(), agent_radius, height);
        mesh.update(&BareCells(cells, agent_radius), &[cells.bounds().map(Vec3::xz)], &[]);
        mesh
    }
}

/// The area in which one cell makes a difference to the ground.
pub(crate) fn ground_round(cells: &CellGrid, place: CellPos, agent_radius: f32) -> Rect {
    grown([cells.centre(place).xz(); 2], cells.metres_per_cell() * (0.5 + SAME_LINE) + agent_radius)
}

impl Ground {
    /// Adds the ground that the cells of every floor give.
    pub(crate) fn add_cells(&mut self, cells: &CellGrid, agent_radius: f32) {
        let [min, max] = self.area();
        let [columns, rows] = [0, 1].map(|axis| strips(min[axis], max[axis], cells.metres_per_cell(), agent_radius));
        let all_touched = |strips: &[Strip]| *strips[0].touched.start()..=*strips[strips.len() - 1].touched.end();
        let [xs, ys] = [&columns, &rows].map(|strips| all_touched(strips));
        let width = xs.clone().count();
        for floor in 0..cells.size()[2] as i32 {
            let near: Vec<Cell> = ys.clone().flat_map(|y| xs.clone().map(move |x| cells.get([x, y, floor]))).collect();
            if !near.iter().any(|cell| cell.is_walkable()) {
                continue;
            }
            let cell = |x: i32, y: i32| near[(y - ys.start()) as usize * width + (x - xs.start()) as usize];
            let area = |column: &Strip, row: &Strip| {
                let has_room = row.touched.clone().all(|y| column.touched.clone().all(|x| cell(x, y).is_walkable()));
                has_room.then(|| if cell(column.cell, row.cell) == Cell::Water { Area::WATER } else { Area::GROUND })
            };
            let mut areas = Vec::with_capacity(rows.len() * columns.len());
            for row in &rows {
                areas.extend(columns.iter().map(|column| area(column, row)));
            }
            self.add_rectangles(areas, &columns, &rows, floor as f32 * cells.storey_height());
        }
    }

    /// Covers the places that have an area, which are given row by row, with rectangles as wide and then as long as
    /// they go.
    fn add_rectangles(&mut self, mut areas: Vec<Option<Area>>, columns: &[Strip], rows: &[Strip], height: f32) {
        let width = columns.len();
        for first in 0..areas.len() {
            let Some(area) = areas[first] else { continue };
            let column = first % width;
            let row = first / width;
            let across = areas[first..(row + 1) * width].iter().take_while(|it| **it == Some(area)).count();
            let mut down = 0;
            while let Some(run) = areas.get_mut(first + down * width..first + down * width + across)
                && run.iter().all(|it| *it == Some(area))
            {
                run.fill(None);
                down += 1;
            }
            let min = Vec2::new(columns[column].from, rows[row].from);
            let max = Vec2::new(columns[column + across - 1].to, rows[row + down - 1].to);
            self.add_rectangle([min, max], height, area);
        }
    }
}

/// Cuts a stretch of an axis at the cells' edges, and a radius to either side of those.
fn strips(from: f32, to: f32, cell: f32, radius: f32) -> Vec<Strip> {
    let index = |at: f32| (at / cell).floor() as i32;
    let edges = (index(from - radius)..=index(to + radius) + 1).map(|edge| edge as f32 * cell);
    let mut lines: Vec<f32> = edges.flat_map(|edge| [edge - radius, edge, edge + radius]).collect();
    let gap = SAME_LINE * cell;
    lines.retain(|line| from + gap < *line && *line < to - gap);
    lines.extend([from, to]);
    lines.sort_unstable_by(f32::total_cmp);
    lines.dedup_by(|next, last| *next - *last < gap);
    let strip = |ends: &[f32]| {
        let middle = ends[0].midpoint(ends[1]);
        Strip {
            from: ends[0],
            to: ends[1],
            cell: index(middle),
            touched: index(middle - radius)..=index(middle + radius),
        }
    };
    lines.windows(2).map(strip).collect()
}
