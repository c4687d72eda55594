//! The index of the bodies that aren't dormant, which is filled anew in each frame.

use crate::grid::{Grid, GridShape};
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// A body's position and slot.
pub(super) type Entry = (Vec3, u32);

/// A grid that wraps round where a large level has few active bodies, so that its cost follows their number.
#[derive(Clone, Debug)]
pub(super) struct ActiveIndex {
    grid: Grid<Entry>,
    /// The cells as they would be without wrapping.
    shape: GridShape,
    /// The columns and rows that are stored, and the bits of a cell's place that choose among them.
    size: UVec2,
    mask: UVec2,
    /// The entries to come, each after the number of its cell. The list is kept so that no frame allocates.
    waiting: Vec<(u32, Entry)>,
}

impl Default for ActiveIndex {
    fn default() -> Self {
        let shape = GridShape::over([Vec2::ZERO; 2], 1.0);
        Self { grid: Grid::default(), shape, size: UVec2::ONE, mask: UVec2::MAX, waiting: Vec::new() }
    }
}

impl ActiveIndex {
    /// Places cells of this width over a box, for about `count` bodies.
    pub fn lay_out(&mut self, bounds: [Vec2; 2], cell: f32, count: usize) {
        self.shape = GridShape::over(bounds, cell);
        let is_sparse = self.shape.size.as_u64vec2().element_product() > 4 * count as u64 + 64;
        let side = ((2 * count as u32).isqrt() + 1).next_power_of_two();
        self.size = if is_sparse { self.shape.size.min(UVec2::splat(side)) } else { self.shape.size };
        self.mask = if is_sparse { UVec2::splat(side - 1) } else { UVec2::MAX };
        self.grid.resize(self.size);
        self.waiting.clear();
    }

    #[inline]
    pub fn add(&mut self, entry: Entry) {
        let cell = self.shape.cell(entry.0.xz()) & self.mask;
        self.waiting.push((cell.y * self.size.x + cell.x, entry));
    }

    /// Replaces the entries with those that have been added since the cells were laid out.
    pub fn finish(&mut self) {
        self.grid.fill(self.waiting.iter().copied());
    }

    /// Slices that hold each entry inside a box once, along with some that are outside it.
    #[inline]
    pub fn rows(&self, [min, max]: [Vec2; 2]) -> impl Iterator<Item = &[Entry]> {
        let low = self.shape.cell(min);
        let span = (self.shape.cell(max).max(low) - low).min(self.size - 1);
        let first = low.x & self.mask.x;
        let last = first + span.x;
        let rows = span.y + 1;
        // A box that reaches past the last column goes on at the first, and its rows are gone through twice.
        let passes = if last < self.size.x { 1 } else { 2 };
        (0..rows * passes).map(move |at| {
            let (row, columns) =
                if at < rows { (at, [first, last.min(self.size.x - 1)]) } else { (at - rows, [0, last - self.size.x]) };
            self.grid.row((low.y + row) & self.mask.y, columns)
        })
    }
}
