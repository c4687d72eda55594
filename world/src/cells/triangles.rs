//! A grid as triangles, for drawing.

use super::cell::Cell;
use super::grid::CellGrid;
use crate::geometry::Geometry;
use glam::Vec3;

impl CellGrid {
    /// The ground facing up, and the walls as closed blocks. Water has the material `water`.
    pub(crate) fn geometry(&self, name: &str) -> Geometry {
        let extent = self.cell_extent();
        let corner = |[x, y]: [usize; 2], floor: i32| Vec3::new(x as f32, floor as f32, y as f32) * extent;
        let mut geometry = Geometry::new(name);
        for floor in 0..self.size[2] as i32 {
            for Rectangle { cell, min, max } in self.rectangles(floor) {
                let low = corner(min, floor);
                let high = corner(max, floor + 1);
                geometry = geometry.material(if cell == Cell::Water { "water" } else { "" });
                geometry = match cell {
                    Cell::Wall => geometry.block(low, high),
                    _ => geometry.floor(low, high.x - low.x, high.z - low.z),
                };
            }
        }
        geometry
    }

    /// Covers a floor with rectangles that are each as wide as they can be, and then as deep. Doors count as floor.
    fn rectangles(&self, floor: i32) -> Vec<Rectangle> {
        let [width, height, _] = self.size.map(|count| count as usize);
        let first = floor as usize * width * height;
        let drawn_as = |cell| if cell == Cell::Door { Cell::Floor } else { cell };
        let mut uncovered: Vec<Cell> = (0..width * height).map(|at| drawn_as(self.pages.get(first + at))).collect();
        let mut rectangles = Vec::new();
        for at in 0..uncovered.len() {
            let cell = uncovered[at];
            if cell == Cell::Nothing {
                continue;
            }
            let [x, y] = [at % width, at / width];
            let across = uncovered[at..at + width - x].iter().take_while(|&&other| other == cell).count();
            let mut down = 0;
            for row in uncovered[at..].chunks_mut(width) {
                if row[..across].iter().any(|&other| other != cell) {
                    break;
                }
                row[..across].fill(Cell::Nothing);
                down += 1;
            }
            rectangles.push(Rectangle { cell, min: [x, y], max: [x + across, y + down] });
        }
        // Each change of material is stored with its name, so the rectangles of one kind are kept together.
        rectangles.sort_by_key(|rectangle| rectangle.cell as u8);
        rectangles
    }
}

/// Cells of one kind, between two corners of the grid's lines.
struct Rectangle {
    cell: Cell,
    min: [usize; 2],
    max: [usize; 2],
}
