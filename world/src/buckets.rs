//! A spatial index that its clones share, so that a change copies only the part that it touches.

use glam::{IVec2, Vec2};
use std::sync::Arc;

/// The buckets along one side of a page, and the pages along one side of the table.
const PAGE: i32 = 8;
/// The buckets along one side of the table. Cells that are this far apart share a bucket.
const SIDE: i32 = PAGE * PAGE;

type Page<T> = [Option<Arc<T>>; (PAGE * PAGE) as usize];

/// The lowest and the highest corner of a box on the ground plane.
pub(crate) type Rect = [Vec2; 2];

/// Whether two boxes overlap or touch.
#[inline]
pub(crate) fn touches([min, max]: Rect, [low, high]: Rect) -> bool {
    (min.cmple(high) & low.cmple(max)).all()
}

/// The box on the ground plane round some points.
#[inline]
pub(crate) fn bounds_of(points: impl IntoIterator<Item = Vec2>) -> Rect {
    points.into_iter().fold([Vec2::MAX, Vec2::MIN], |[min, max], point| [min.min(point), max.max(point)])
}

/// A box that is larger by `margin` on every side.
pub(crate) fn grown([min, max]: Rect, margin: f32) -> Rect {
    [min - margin, max + margin]
}

/// A list for each cell of an endless grid. The grid wraps round, so a list can hold items of far cells too.
#[derive(Clone, Debug)]
pub(crate) struct Buckets<T>(Option<Arc<Page<Page<Vec<T>>>>>);

impl<T> Default for Buckets<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// The number of a cell's page, and of its bucket in that page.
#[inline]
fn address(cell: IVec2) -> [usize; 2] {
    let cell = cell & (SIDE - 1);
    [cell / PAGE, cell % PAGE].map(|part| (part.y * PAGE + part.x) as usize)
}

/// The cells from `low` to `high`, but no more than reach each bucket once.
pub(crate) fn cells_between(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    let high = high.min(low.saturating_add(IVec2::splat(SIDE - 1)));
    (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| IVec2::new(x, y)))
}

fn page_mut<T: Clone>(page: &mut Option<Arc<Page<T>>>) -> &mut Page<T> {
    Arc::make_mut(page.get_or_insert_with(|| Arc::new(std::array::from_fn(|_| None))))
}

impl<T: Clone> Buckets<T> {
    #[inline]
    pub fn get(&self, cell: IVec2) -> &[T] {
        let [page, bucket] = address(cell);
        let found = self.0.as_ref().and_then(|table| table[page].as_ref()?[bucket].as_ref());
        found.map_or(&[], |bucket| bucket)
    }

    pub fn get_mut(&mut self, cell: IVec2) -> &mut Vec<T> {
        let [page, bucket] = address(cell);
        let table = page_mut(&mut self.0);
        Arc::make_mut(page_mut(&mut table[page])[bucket].get_or_insert_default())
    }

    /// Every item, bucket by bucket.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        let pages = self.0.iter().flat_map(|table| table.iter().flatten());
        pages.flat_map(|page| page.iter().flatten()).flat_map(|bucket| bucket.iter())
    }
}

/// Items by the boxes that they cover.
#[derive(Clone, Debug)]
pub(crate) struct SpatialMap<T> {
    cells_per_metre: f32,
    buckets: Buckets<(Rect, T)>,
    /// The items that would fill too many buckets. Every query looks at these.
    large: Arc<Vec<(Rect, T)>>,
    len: usize,
}

impl<T: Clone + PartialEq> SpatialMap<T> {
    /// An empty map whose cells are this many metres wide.
    pub fn new(cell: f32) -> Self {
        Self { cells_per_metre: cell.recip(), buckets: Buckets::default(), large: Arc::default(), len: 0 }
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn insert(&mut self, bounds: Rect, item: T) {
        self.len += 1;
        self.for_each_list(bounds, |list| list.push((bounds, item.clone())));
    }

    /// Removes an item that was inserted with these bounds.
    pub fn remove(&mut self, bounds: Rect, item: &T) {
        self.len -= 1;
        self.for_each_list(bounds, |list| {
            if let Some(at) = list.iter().position(|(its_bounds, other)| *its_bounds == bounds && other == item) {
                list.swap_remove(at);
            }
        });
    }

    /// Each item whose box touches `area`, once. Their order depends on the order in which they came and went.
    #[inline]
    pub fn within(&self, area: Rect) -> impl Iterator<Item = &T> {
        self.entries_within(area).map(|(_, item)| item)
    }

    /// As [`within`](Self::within), with each item's box.
    #[inline]
    pub fn entries_within(&self, area: Rect) -> impl Iterator<Item = &(Rect, T)> {
        let [low, high] = area.map(|corner| self.cell(corner));
        let in_cell = move |cell: IVec2| {
            // An item that spans cells is given only in the first that it shares with the area.
            let is_first = move |bounds: Rect| address(self.cell(bounds[0]).max(low)) == address(cell);
            self.buckets.get(cell).iter().filter(move |(bounds, _)| touches(*bounds, area) && is_first(*bounds))
        };
        let large = self.large.iter().filter(move |(bounds, _)| touches(*bounds, area));
        cells_between(low, high).flat_map(in_cell).chain(large)
    }

    #[inline]
    fn cell(&self, point: Vec2) -> IVec2 {
        // The offset makes every cell's number positive, so that cutting off the fraction rounds down.
        (point.as_dvec2() * f64::from(self.cells_per_metre) + f64::from(1 << 24)).as_ivec2()
    }

    fn for_each_list(&mut self, bounds: Rect, mut change: impl FnMut(&mut Vec<(Rect, T)>)) {
        let [low, high] = bounds.map(|corner| self.cell(corner));
        if (high - low).max_element() >= PAGE {
            return change(Arc::make_mut(&mut self.large));
        }
        for cell in cells_between(low, high) {
            change(self.buckets.get_mut(cell));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn query_gives_each_touching_item_once_however_far_or_large() {
        let mut rng = Rng::new(1, "buckets", "boxes");
        let mut draw = |largest: f32| {
            let min = Vec2::new(rng.between(-700.0, 700.0), rng.between(-700.0, 700.0));
            [min, min + Vec2::new(rng.unit(), rng.unit()) * largest]
        };
        let boxes: Vec<Rect> = (0..600).map(|at| draw([3.0, 50.0, 900.0][at % 3])).collect();
        let mut map = SpatialMap::new(8.0);
        for (at, bounds) in boxes.iter().enumerate() {
            map.insert(*bounds, at);
        }
        let before = map.clone();
        for at in (0..600).step_by(2) {
            map.remove(boxes[at], &at);
        }
        for round in 0..90 {
            let area = draw([1.0, 100.0, 2000.0][round % 3]);
            for (map, step) in [(&before, 1), (&map, 2)] {
                let mut found: Vec<usize> = map.within(area).copied().collect();
                found.sort_unstable();
                let expected = (step - 1..600).step_by(step).filter(|&at| touches(boxes[at], area));
                assert_eq!(found, expected.collect::<Vec<_>>());
            }
        }
    }
}
