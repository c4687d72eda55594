//! The links of a mesh, with their ends moved onto it.

use super::area::Area;
use super::landmarks::Shortcuts;
use super::point::NavPoint;
use super::polygon_table::PolygonTable;
use crate::name::Name;
use std::sync::OnceLock;

/// One direction of a [`Link`](crate::Link) or of a door.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PlacedLink {
    pub(super) name: Name,
    pub(super) from: NavPoint,
    pub(super) to: NavPoint,
    /// The cost of taking it. It is never less than the straight distance, so that stays a lower bound for searches.
    pub(super) cost: f64,
    pub(super) area: Area,
    /// The flags of the areas at its start and at its end.
    pub(super) end_areas: [u16; 2],
    pub(super) is_door: bool,
}

#[derive(Debug, Default)]
pub(super) struct PlacedLinks {
    /// They are in order of name.
    links: Vec<PlacedLink>,
    /// The links by the polygons that they start in, and by those that they end in.
    pub by_end: [PolygonTable; 2],
    /// What the links mean for the landmarks' bounds. It is worked out for the first search that needs it.
    pub shortcuts: OnceLock<Option<Shortcuts>>,
}

impl PlacedLink {
    /// Whether the `allowed` areas include its own, and that of the ground at one end: 0 for its start, 1 for its end.
    pub(super) fn is_allowed(&self, end: usize, allowed: u16) -> bool {
        (self.area.flag() | self.end_areas[end]) & !allowed == 0
    }

    pub(super) fn end(&self, end: usize) -> NavPoint {
        [self.from, self.to][end]
    }
}

impl PlacedLinks {
    pub fn new(mut links: Vec<PlacedLink>) -> Self {
        links.sort_by(|a, b| a.name.cmp(&b.name));
        let by_end = [0, 1].map(|end| PolygonTable::new(links.iter().map(|link| link.end(end).polygon_id())));
        Self { links, by_end, shortcuts: OnceLock::new() }
    }

    #[inline]
    pub fn all(&self) -> &[PlacedLink] {
        &self.links
    }

    /// The one or two directions of the link with this name.
    pub fn named(&self, name: &Name) -> &[PlacedLink] {
        let rest = &self.links[self.links.partition_point(|link| link.name < *name)..];
        &rest[..rest.iter().take_while(|link| link.name == *name).count()]
    }
}
