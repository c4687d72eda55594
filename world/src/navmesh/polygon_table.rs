//! Finding the few things that lie in a polygon, quickly enough to ask for each polygon that a search enters.

use super::point::PolygonId;
use std::ops::Range;

/// The polygon of each item in a list.
#[derive(Clone, Debug, Default)]
pub(super) struct PolygonTable {
    /// Each item's polygon and number, in order.
    entries: Vec<(PolygonId, u32)>,
    /// A bit for each hash of a polygon, which is set if some polygon with that hash has an item.
    filter: Vec<u64>,
}

impl PolygonTable {
    pub fn new(polygons: impl Iterator<Item = PolygonId>) -> Self {
        let mut entries: Vec<(PolygonId, u32)> = polygons.zip(0..).collect();
        entries.sort_unstable();
        let words = if entries.is_empty() { 0 } else { entries.len().max(16).next_power_of_two() };
        let mut filter = vec![0; words];
        for ((tile, polygon), _) in &entries {
            let hash = tile.mixed_with(*polygon);
            filter[(hash >> 6) as usize & (words - 1)] |= 1 << (hash & 63);
        }
        Self { entries, filter }
    }

    /// Whether a polygon may have an item. This is wrong for about one in 64 of those that have none.
    #[inline]
    pub fn may_have(&self, (tile, polygon): PolygonId) -> bool {
        if self.filter.is_empty() {
            return false;
        }
        let hash = tile.mixed_with(polygon);
        self.filter[(hash >> 6) as usize & (self.filter.len() - 1)] >> (hash & 63) & 1 == 1
    }

    /// The places in the table of a polygon's items.
    #[inline]
    pub fn places(&self, polygon: PolygonId) -> Range<usize> {
        if !self.may_have(polygon) {
            return 0..0;
        }
        let first = self.entries.partition_point(|(other, _)| *other < polygon);
        first..first + self.entries[first..].iter().take_while(|(other, _)| *other == polygon).count()
    }

    /// The number of the item at a place in the table.
    #[inline]
    pub fn item(&self, place: usize) -> u32 {
        self.entries[place].1
    }

    /// The numbers of a polygon's items.
    pub fn items(&self, polygon: PolygonId) -> impl Iterator<Item = u32> {
        self.places(polygon).map(|place| self.item(place))
    }
}
