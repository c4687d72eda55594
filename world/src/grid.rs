//! A uniform grid: the spatial index of bodies and polygons.

use glam::{UVec2, Vec2};

/// Items bucketed by their place on the ground plane. What lies outside goes into the edge cells.
///
/// Cells are stored row by row in one array, so a query reads one slice for each row.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    shape: GridShape,
    /// Cell `i` holds `items[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

/// Where a grid's cells are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridShape {
    origin: Vec2,
    cells_per_metre: f32,
    pub size: UVec2,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self {
            shape: GridShape { origin: Vec2::ZERO, cells_per_metre: 1.0, size: UVec2::ONE },
            starts: vec![0; 2],
            items: Vec::new(),
        }
    }
}

impl<T: Copy + Default> Grid<T> {
    /// Refills the grid, reusing its memory. Each item comes with the corners of its bounding box.
    pub fn rebuild(&mut self, bounds: [Vec2; 2], cell: f32, items: impl Iterator<Item = ([Vec2; 2], T)> + Clone) {
        self.lay_out(bounds, cell);
        let shape = self.shape;
        self.fill(items.flat_map(move |(area, item)| shape.cells(area).map(move |cell| (cell, item))));
    }

    /// Places the grid's cells over a box, ready to be [filled](Self::fill). `cell` is a cell's width.
    pub fn lay_out(&mut self, bounds: [Vec2; 2], cell: f32) -> GridShape {
        self.shape = GridShape::over(bounds, cell);
        self.shape
    }

    /// Gives the grid this many columns and rows, for a caller that numbers the cells itself.
    pub fn resize(&mut self, size: UVec2) {
        self.shape.size = size;
    }

    /// Replaces the items with these, each of which comes with its cell's number.
    pub fn fill(&mut self, items: impl Iterator<Item = (u32, T)> + Clone) {
        self.starts.clear();
        self.starts.resize(self.shape.size.element_product() as usize + 2, 0);

        // The loops use `for_each` because it is much quicker than `for` on the nested iterators that come here.
        // A counting sort. Counts are kept two places up, so that filling leaves each start in place.
        items.clone().for_each(|(cell, _)| self.starts[cell as usize + 2] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.items.resize(total as usize, T::default());
        items.for_each(|(cell, item)| {
            let end = &mut self.starts[cell as usize + 1];
            self.items[*end as usize] = item;
            *end += 1;
        });
    }

    /// The items of every cell that the box touches. An item that spans cells comes once for each.
    #[inline]
    pub fn within(&self, area: [Vec2; 2]) -> impl Iterator<Item = &T> {
        self.rows(area).flatten()
    }

    /// The items that [`within`](Self::within) gives, as a slice for each row.
    #[inline]
    pub fn rows(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = &[T]> {
        let low = self.shape.cell(min);
        let high = self.shape.cell(max).max(low);
        (low.y..high.y + 1).map(move |y| self.row(y, [low.x, high.x]))
    }

    /// The items in one row, from its `first` column to its `last`.
    #[inline]
    pub fn row(&self, y: u32, [first, last]: [u32; 2]) -> &[T] {
        let row = (y * self.shape.size.x) as usize;
        &self.items[self.starts[row + first as usize] as usize..self.starts[row + last as usize + 1] as usize]
    }
}

impl GridShape {
    /// Cells of this width over a box.
    pub fn over([min, max]: [Vec2; 2], cell: f32) -> Self {
        let cells_per_metre = cell.recip();
        Self { origin: min, cells_per_metre, size: ((max - min) * cells_per_metre).as_uvec2() + 1 }
    }

    /// The number of the cell that holds a point.
    #[inline]
    pub fn number(self, point: Vec2) -> u32 {
        let cell = self.cell(point);
        cell.y * self.size.x + cell.x
    }

    #[inline]
    pub fn cell(self, point: Vec2) -> UVec2 {
        ((point - self.origin) * self.cells_per_metre).as_uvec2().min(self.size - 1)
    }

    /// The numbers of the cells that a box touches.
    fn cells(self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = u32> + Clone {
        let low = self.cell(min);
        let high = self.cell(max);
        (low.y..high.y + 1).flat_map(move |y| y * self.size.x + low.x..y * self.size.x + high.x + 1)
    }
}

/// The cell width that gives a box about `cells` cells, and no more than that along one side.
pub(crate) fn cell_width([min, max]: [Vec2; 2], cells: usize) -> f32 {
    let extent = max - min;
    let cells = cells.max(1) as f32;
    (extent.element_product() / cells).sqrt().max(extent.max_element() / cells).max(0.01)
}
