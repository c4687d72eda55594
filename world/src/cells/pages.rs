//! A long list of cells whose copies share every page that neither has changed.

use super::cell::Cell;
use std::sync::Arc;

/// How many cells a page holds. With `GROUP`, it is chosen so that a change to a shared grid of 4,096 by 4,096 cells
/// copies one page and two lists of 64 pointers.
const PAGE: usize = 4096;
/// How many pages a group holds.
const GROUP: usize = 64;

type Page = [Cell; PAGE];
type Group = [Arc<Page>; GROUP];

/// Cells by their index. The room past the last cell holds [`Cell::Nothing`], so equal lists have equal pages.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Pages {
    groups: Arc<[Arc<Group>]>,
}

impl Pages {
    pub fn filled(len: usize, fill: Cell) -> Self {
        let page = Arc::new([fill; PAGE]);
        Self::from_pages(len, |_| Some(page.clone()))
    }

    pub fn from_cells(cells: &[Cell]) -> Self {
        let mut previous = Arc::new([Cell::Nothing; PAGE]);
        Self::from_pages(cells.len(), |number| {
            let part = &cells[number * PAGE..cells.len().min((number + 1) * PAGE)];
            // A page that repeats the one before it is shared, so that an empty floor takes almost no memory.
            if previous[..part.len()] != *part {
                Arc::make_mut(&mut previous)[..part.len()].copy_from_slice(part);
            }
            Some(previous.clone())
        })
    }

    /// The same cells, cut short or continued with [`Cell::Nothing`].
    pub fn resized(&self, len: usize) -> Self {
        Self::from_pages(len, |number| Some(self.groups.get(number / GROUP)?[number % GROUP].clone()))
    }

    /// Asks `page` for each page that `len` cells need. `None` stands for a page of [`Cell::Nothing`].
    fn from_pages(len: usize, mut page: impl FnMut(usize) -> Option<Arc<Page>>) -> Self {
        let blank = Arc::new([Cell::Nothing; PAGE]);
        let mut trimmed = |number: usize| {
            let used = len.saturating_sub(number * PAGE);
            if used == 0 {
                return blank.clone();
            }
            let mut page = page(number).unwrap_or_else(|| blank.clone());
            if used < PAGE {
                Arc::make_mut(&mut page)[used..].fill(Cell::Nothing);
            }
            page
        };
        let group = |group| Arc::new(std::array::from_fn(|slot| trimmed(group * GROUP + slot)));
        Self { groups: (0..len.div_ceil(PAGE * GROUP)).map(group).collect() }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Cell {
        self.groups[index / (PAGE * GROUP)][index / PAGE % GROUP][index % PAGE]
    }

    pub fn set(&mut self, index: usize, cell: Cell) {
        if self.get(index) == cell {
            return;
        }
        let group = &mut Arc::make_mut(&mut self.groups)[index / (PAGE * GROUP)];
        let page = &mut Arc::make_mut(group)[index / PAGE % GROUP];
        Arc::make_mut(page)[index % PAGE] = cell;
    }
}
