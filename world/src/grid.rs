use glam::{UVec2, Vec2};

/// Items bucketed by their place on the ground plane. What lies outside goes into the edge cells.
///
/// Cells are stored row by row in one array, so a query reads one slice for each row.
#[derive(Clone, Debug)]
pub(crate) struct Grid<T> {
    origin: Vec2,
    cells_per_metre: f32,
    size: UVec2,
    /// Cell `i` holds `items[starts[i]..starts[i + 1]]`.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self { origin: Vec2::ZERO, cells_per_metre: 1.0, size: UVec2::ONE, starts: vec![0; 2], items: Vec::new() }
    }
}

impl<T: Copy + Default> Grid<T> {
    /// Refills the grid, reusing its memory. Each item comes with the corners of its bounding box.
    pub fn rebuild(&mut self, [min, max]: [Vec2; 2], cell: f32, items: impl Iterator<Item = ([Vec2; 2], T)> + Clone) {
        self.origin = min;
        self.cells_per_metre = cell.recip();
        self.size = ((max - min) * self.cells_per_metre).as_uvec2() + 1;
        self.starts.clear();
        self.starts.resize(self.size.element_product() as usize + 2, 0);

        // A counting sort. Counts are kept two places up, so that filling leaves each start in place.
        items.clone().for_each(|(area, _)| self.cells(area).for_each(|cell| self.starts[cell + 2] += 1));
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.items.resize(total as usize, T::default());
        for (area, item) in items {
            for cell in self.cells(area) {
                self.items[self.starts[cell + 1] as usize] = item;
                self.starts[cell + 1] += 1;
            }
        }
    }

    /// The items of every cell that the box touches. An item that spans cells comes once for each.
    pub fn within(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = &T> {
        let low = self.cell(min);
        let high = self.cell(max).max(low);
        (low.y..high.y + 1).flat_map(move |y| {
            let row = (y * self.size.x) as usize;
            &self.items[self.starts[row + low.x as usize] as usize..self.starts[row + high.x as usize + 1] as usize]
        })
    }

    fn cell(&self, point: Vec2) -> UVec2 {
        ((point - self.origin) * self.cells_per_metre).as_uvec2().min(self.size - 1)
    }

    fn cells(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = usize> + use<T> {
        let (low, high, width) = (self.cell(min), self.cell(max), self.size.x);
        (low.y..high.y + 1).flat_map(move |y| (low.x..high.x + 1).map(move |x| (y * width + x) as usize))
    }
}

/// The cell width that gives a box about `cells` cells, and no more than that along one side.
pub(crate) fn cell_width([min, max]: [Vec2; 2], cells: usize) -> f32 {
    let (extent, cells) = (max - min, cells.max(1) as f32);
    (extent.element_product() / cells).sqrt().max(extent.max_element() / cells).max(0.01)
}
